// The container of the Glotzer group's GSD format: frames of named arrays, found through an index.
#pragma once

#include <array>
#include <istream>

#include "core/arrays.hpp"
#include "io/outputs/growing_file.hpp"

namespace balls {

struct GsdHeader {
  static constexpr std::uint64_t mark = 0x65DF65DF65DF65DF;
  std::uint64_t magic = mark;
  std::uint64_t indexAt = 0, indexRoom = 0;
  std::uint64_t namesAt = 0, namesRoom = 0;  ///< in units of 64 bytes
  std::uint32_t schemaVersion = 0, version = 2 << 16;
  std::array<char, 64> application{}, schema{};
  std::array<char, 80> reserved{};
};

struct GsdEntry {
  std::uint64_t frame = 0, rows = 0;
  std::uint64_t at = 0;  ///< 0 ends the index
  std::uint32_t columns = 0;
  std::uint16_t name = 0;
  std::uint8_t type = 0, flags = 0;
};

/// Writes version 2. The file appears with its first frame, and is whole after each.
class GsdFileWriter {
 public:
  /// With a mark it carries on, as a GrowingFile does.
  GsdFileWriter(const std::filesystem::path& path, std::string_view application, std::string_view schema,
                std::uint32_t schemaVersion, const FileMark& from = {});

  /// Only one frame after the first may bring new names.
  void addFrame(const Arrays& chunks);
  void commit() { file_->commit(); }
  [[nodiscard]] FileMark mark() const;

 private:
  void carryOn(const std::filesystem::path& path, const FileMark& from);

  std::optional<GrowingFile> file_;
  GsdHeader header_;
  std::vector<std::string> names_;
  std::vector<GsdEntry> index_;
};

/// Reads versions 1 and 2, and of a long file only what is asked for. Throws Error if it is damaged.
class GsdFileReader {
 public:
  explicit GsdFileReader(std::istream& stream);

  [[nodiscard]] std::string schema() const;
  [[nodiscard]] std::size_t frames() const { return index_.empty() ? 0 : index_.back().frame + 1; }
  /// Null if the frame has no such array.
  [[nodiscard]] const GsdEntry* find(std::size_t frame, std::string_view name) const;
  /// Those of a frame's arrays that are not empty.
  [[nodiscard]] std::vector<std::string> namesIn(std::size_t frame) const;
  /// Row by row, whatever their type.
  std::vector<double> numbers(const GsdEntry& entry);
  /// The arrays of a frame, as they are stored.
  Arrays chunks(std::size_t frame);

 private:
  friend class GsdFileWriter;

  std::string bytesAt(std::uint64_t at, std::uint64_t count, std::uint64_t each);

  std::istream* stream_;
  std::uint64_t size_;
  GsdHeader header_;
  std::vector<std::string> names_;
  std::vector<GsdEntry> index_;
};

}  // namespace balls
