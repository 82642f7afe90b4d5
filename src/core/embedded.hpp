// The kernels, shaders and assets that the build puts into the executable.
#pragma once

#include <span>
#include <string_view>

namespace balls {

struct EmbeddedFile {
  std::string_view path;  ///< from the root of the source tree, such as "kernels/move.cl"
  std::string_view contents;
};

std::span<const EmbeddedFile> embeddedFiles();

/// Empty if there is no such file.
inline std::string_view embeddedFile(std::string_view path) {
  for (const EmbeddedFile& file : embeddedFiles()) {
    if (file.path == path) return file.contents;
  }
  return {};
}

}  // namespace balls
