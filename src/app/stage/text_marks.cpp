#include "app/stage/marks.hpp"

namespace balls {

void drawTexts(const Canvas& /*canvas*/, const Stage& /*stage*/) {}

}  // namespace balls
