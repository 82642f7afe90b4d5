#pragma once

#include <cmath>
#include <glm/common.hpp>
#include <glm/exponential.hpp>
#include <glm/trigonometric.hpp>
#include <glm/vec2.hpp>
#include <utility>

namespace balls {

/// Carries a camera after a target without its jolts. It is two lags in a row, and so a critically damped
/// spring. They are solved exactly for a target that moves evenly from one frame to the next, so the frame
/// rate hardly matters.
class Dolly {
 public:
  /// Where the camera is, so many real seconds after the last call. It stays within `slack` of the target.
  glm::dvec2 follow(glm::dvec2 target, double elapsed, glm::dvec2 slack) {
    constexpr double lag = 0.16;  // s, of each
    const glm::dvec2 way = target - std::exchange(target_, target);
    if (elapsed > 0) {
      const glm::dvec2 steady = -way * (lag / elapsed), first = first_ - steady,
                       second = second_ - 2.0 * steady;
      const double left = std::exp(-elapsed / lag);
      first_ = steady + first * left;
      second_ = 2.0 * steady + (second + first * (elapsed / lag)) * left;
    }
    return target + slack * glm::tanh(second_ / slack);
  }

 private:
  glm::dvec2 target_{0};
  glm::dvec2 first_{0}, second_{0};  // from the target
};

}  // namespace balls
