// An event as a folder of NumPy files, in Opticks' 2020 layout.
#pragma once

#include <array>
#include <filesystem>
#include <list>

#include "io/files.hpp"
#include "rays/event_index.hpp"

namespace balls {

/// A step point of a ball that made light.
struct Nopstep {
  layout::float4 position;           ///< and time
  layout::float4 direction;          ///< and 1
  layout::float4 polarisation;       ///< and kinetic energy
  std::array<std::uint32_t, 4> ids;  ///< event, track, particle and point
};

/// All that an event has, with its notes.
std::vector<std::filesystem::path> eventFiles(const std::filesystem::path& folder);

/// Makes the folder, and throws Error unless `bytes` can be written there.
void prepareEventFolder(const std::filesystem::path& folder, std::uint64_t bytes);

/// Writes one event or several. No earlier file is replaced before commit().
class EventWriter {
 public:
  EventWriter(std::uint32_t hitMask, std::uint32_t bounces) : hitMask_(hitMask), bounces_(bounces) {}

  void write(const std::filesystem::path& folder, const Event& event,
             std::span<const layout::Genstep> gensteps, std::span<const Nopstep> nopsteps);
  void writeText(const std::filesystem::path& path, std::string_view text) {
    files_.emplace_back(path).write(text);
  }
  void commit();

 private:
  std::uint32_t hitMask_;
  std::uint32_t bounces_;
  std::list<AtomicFile> files_;
};

/// From the folder's ph.npy.
HistoryCounts readHistories(const std::filesystem::path& folder);

}  // namespace balls
