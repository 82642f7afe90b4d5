// The forces on a ball that need no contact, each by itself, for a free-body diagram. The engine keeps only
// their sum.
#pragma once

#include "engine/measure/free_body.hpp"

namespace balls {

/// In N.
struct ForcesApart {
  glm::dvec2 gravitation{0}, electric{0}, magnetic{0}, acceleration{0}, drag{0};

  [[nodiscard]] std::array<glm::dvec2, 5> all() const {
    return {gravitation, electric, magnetic, acceleration, drag};
  }
};

/// Takes these forces out of the `other` ones of forcesOnBalls(). What bodies pull with stays there, as does
/// the pull of the other balls if they are very many or the world is periodic.
std::vector<ForcesApart> takeDistantForces(const FrameState& frame, std::span<const PickedBall> balls,
                                           std::span<std::vector<BodyForce>> forces);

}  // namespace balls
