// The acceleration that forces give at one instant. An impact takes no time, and so has no part in it.
#pragma once

#include "engine/measure/queries.hpp"

namespace balls {

/// In m/s².
glm::dvec2 accelerationOf(const FrameState& frame, const PickedBall& ball);
/// Of the centres of mass of these components. One that is no body gets NaN.
std::vector<glm::dvec2> accelerationsOfBodies(const FrameState& frame,
                                              std::span<const std::size_t> components);

}  // namespace balls
