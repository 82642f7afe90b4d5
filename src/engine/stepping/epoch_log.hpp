#pragma once

#include "engine/broadphase/bins.hpp"
#include "engine/stepping/epoch_report.hpp"

namespace balls {

/// Where the kernels of an epoch leave their flags and counts, for each other and for the host.
struct EpochLog {
  explicit EpochLog(Device& device) : status(device, 1) {}

  [[nodiscard]] EpochReport report() const { return restored.plus(lastRead); }
  void clear() {
    status.clear();
    lastRead = {};
    restored = {};
  }
  void transfer(const Archive& archive, std::uint32_t nextId) {
    EpochReport soFar = report();
    soFar.transfer(archive);
    if (!archive.isRestoring()) return;
    Archive::require(soFar.maxLogged <= 64.0 * nextId, "epoch_most_logged");
    restored = soFar;
  }

  StatusBuffer status;
  layout::EpochStatus lastRead{};
  EpochReport restored;                  ///< of the steps of this epoch that came before a snapshot
  Buffer<std::uint32_t> leftovers;       ///< two slots and a time for each place: see kernels/cells/agenda.h
  std::uint64_t warySteps = 0;           ///< until this step, grains get the cell of leftovers unasked
  std::size_t batchSteps = EPOCH_STEPS;  ///< that are queued at once. Those after a halt are wasted
};

}  // namespace balls
