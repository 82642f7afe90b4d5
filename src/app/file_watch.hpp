#pragma once

#include <filesystem>
#include <utility>
#include <vector>

#include "core/stopwatch.hpp"

namespace balls {

/// Notices when files change.
class FileWatch {
 public:
  explicit FileWatch(std::vector<std::filesystem::path> files = {}) : files_(std::move(files)) {}

  /// True once after a change, when the files have been still for a moment: an editor may save in steps.
  bool changed() {
    if (sinceLook_.seconds() < 0.15) return false;
    sinceLook_ = {};
    const Stamps now = stamps();
    return std::exchange(seen_, now) == now && std::exchange(reported_, now) != now;
  }

 private:
  using Stamps = std::vector<std::pair<std::filesystem::file_time_type, std::uintmax_t>>;

  [[nodiscard]] Stamps stamps() const {
    Stamps all;
    std::error_code ignored;
    for (const auto& file : files_)
      all.emplace_back(last_write_time(file, ignored), file_size(file, ignored));
    return all;
  }

  std::vector<std::filesystem::path> files_;
  Stamps reported_ = stamps();
  Stamps seen_ = reported_;
  Stopwatch sinceLook_;
};

}  // namespace balls
