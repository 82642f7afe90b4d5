#pragma once

#include <algorithm>
#include <cmath>
#include <glm/vec2.hpp>
#include <glm/vec4.hpp>

namespace balls {

/// In nominal pixels: a panel at the right, and the plots below the stage.
struct LessonLayout {
  static constexpr float side = 240, plots = 170;

  /// Text grows with the window, so that a class can read it from a projector of any resolution. It goes in
  /// steps, since each new size rasterises the fonts again.
  static float magnification(glm::vec2 window) {
    return std::clamp(std::floor(std::min(window.x / 90, window.y / 51)) / 10, 0.7F, 4.5F);
  }
  /// At the left, the bottom, the right and the top.
  static glm::vec4 covered(bool hasPlots) { return {0, hasPlots ? plots : 0, side, 0}; }
};

}  // namespace balls
