#include "editor/sketch.hpp"

namespace balls {

std::span<const Tool> raceTools() {
  return {};
}

}  // namespace balls
