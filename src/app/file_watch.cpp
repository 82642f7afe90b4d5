#include "app/file_watch.hpp"

#include <utility>

namespace balls {

FileWatch::FileWatch(std::vector<std::filesystem::path> files)
    : files_(std::move(files)), reported_(stamps()), seen_(reported_) {}

FileWatch::Stamps FileWatch::stamps() const {
  Stamps result;
  std::error_code ignored;
  for (const auto& file : files_)
    result.emplace_back(last_write_time(file, ignored), file_size(file, ignored));
  return result;
}

bool FileWatch::changed() {
  if (sinceLook_.seconds() < 0.15) return false;
  sinceLook_ = {};
  const Stamps now = stamps();
  return std::exchange(seen_, now) == now && std::exchange(reported_, now) != now;
}

}  // namespace balls
