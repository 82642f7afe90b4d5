#include "core/embedded.hpp"

#include "core/error.hpp"

namespace balls {

std::string_view embeddedFile(std::string_view path) {
  for (const EmbeddedFile& file : embeddedFiles()) {
    if (file.path == path) return file.contents;
  }
  throw Error("'{}' is not built into this program", path);
}

}  // namespace balls
