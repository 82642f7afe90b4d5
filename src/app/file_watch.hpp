#pragma once

#include <filesystem>
#include <vector>

#include "core/stopwatch.hpp"

namespace balls {

/// Notices when files change.
class FileWatch {
 public:
  explicit FileWatch(std::vector<std::filesystem::path> files = {});

  /// True once after a change, when the files have been still for a moment: an editor may save in several
  /// steps.
  bool changed();

 private:
  using Stamps = std::vector<std::pair<std::filesystem::file_time_type, std::uintmax_t>>;

  [[nodiscard]] Stamps stamps() const;

  std::vector<std::filesystem::path> files_;
  Stamps reported_;
  Stamps seen_;
  Stopwatch sinceLook_;
};

}  // namespace balls
