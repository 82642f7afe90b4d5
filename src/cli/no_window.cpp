// Stands in for window.cpp and record.cpp in a build without OpenGL.
#include "cli/commands.hpp"

namespace balls {

int windowCommand(const Request& /*request*/) {
  throw Error("this build cannot draw. Use `balls run`, or build again with -DBALLS_WINDOW=ON");
}

int recordCommand(const Request& request) {
  return windowCommand(request);
}

}  // namespace balls
