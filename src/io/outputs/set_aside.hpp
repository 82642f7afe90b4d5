// An earlier file that an output must not replace is kept beside it, as x-001.csv for x.csv.
#pragma once

#include "io/files.hpp"

namespace balls {

using Warn = std::function<void(const std::string& warning)>;

/// Beside the file itself, if `path` is a link to it.
inline std::filesystem::path nameAside(const std::filesystem::path& path) {
  std::error_code ignored;
  std::filesystem::path file = is_symlink(path, ignored) ? followLinks(path) : path;
  const std::string ending = file.extension().string();
  return unusedFileName(file.replace_extension().string(), ending);
}

/// Throws WriteError.
inline void moveAside(const std::filesystem::path& path, const std::filesystem::path& aside) {
  std::error_code failure;
  rename(path, aside, failure);
  if (failure) throw WriteError("cannot move the earlier {} aside: {}", path.string(), failure.message());
}

}  // namespace balls
