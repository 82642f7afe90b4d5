#include "library/program.hpp"

#include <dlfcn.h>

namespace balls {

std::filesystem::path companionProgram() {
  static const char inThisLibrary = 0;
  std::error_code ignored;
  if (Dl_info library{}; dladdr(&inThisLibrary, &library) != 0) {
    const std::filesystem::path folder = std::filesystem::canonical(library.dli_fname, ignored).parent_path();
    // From Python's package, from lib/, from lib/ARCHITECTURE/, and in a build's folder.
    for (const char* place : {"bin/balls", "../bin/balls", "../../bin/balls", "../balls"}) {
      if (!folder.empty() && is_regular_file(folder / place, ignored)) return folder / place;
    }
  }
  return "balls";
}

}  // namespace balls
