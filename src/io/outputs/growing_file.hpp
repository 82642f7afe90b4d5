#pragma once

#include "platform/atomic_file.hpp"

namespace balls {

/// CRC-32.
std::uint32_t checksumOf(std::string_view bytes);

/// How far a file had grown, with enough of a fingerprint to know it again.
struct FileMark {
  std::uint64_t size = 0;
  std::uint32_t tailSize = 0, tailSum = 0;
  std::uint64_t indexAt = 0, indexRoom = 0;  ///< of a GSD file

  /// Whether this file has grown from there.
  [[nodiscard]] bool isIn(const std::filesystem::path& path) const;
};

/// A log or a trajectory. It appears with its first record, and a failure leaves it with whole records only.
class GrowingFile {
 public:
  /// With a mark it carries on from there, and drops what follows. Ask isIn() first.
  explicit GrowingFile(const std::filesystem::path& path, const FileMark& from = {});

  /// Returns where they start.
  std::uint64_t append(std::string_view bytes);
  /// Never those that were appended last.
  void overwrite(std::uint64_t offset, std::string_view bytes);
  void endRecord();
  /// Waits until the disk has it all.
  void commit() { file_.commit(); }

  /// At the end of the last record. A pipe or a device never gets beyond its start.
  [[nodiscard]] const FileMark& mark() const { return whole_; }

 private:
  AtomicFile file_;
  FileMark whole_, end_;
};

}  // namespace balls
