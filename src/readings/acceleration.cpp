#include "readings/acceleration.hpp"

#include "engine/colliders/components.hpp"
#include "engine/forces/fields.hpp"
#include "engine/measure/free_body.hpp"
#include "geometry/pieces.hpp"

namespace balls {

// What is left of forces that cancel is noise.
static glm::dvec2 beyondNoise(glm::dvec2 acceleration, const Settings& world) {
  return glm::length(acceleration) > 3e-4 * world.gravityMagnitude() ? acceleration : glm::dvec2(0);
}

glm::dvec2 accelerationOf(const FrameState& frame, const PickedBall& ball) {
  const glm::dvec2 turning = ball.pressed > 0 ? glm::dvec2(0) : magneticForceOn(frame, ball);
  return beyondNoise(
      frame.settings().gravityVector() + (glm::dvec2(ball.resultant) + turning) / double{ball.mass},
      frame.settings());
}

std::vector<glm::dvec2> accelerationsOfBodies(const FrameState& frame,
                                              std::span<const std::size_t> components) {
  std::vector<glm::dvec2> all;
  for (const std::vector<BodyForce>& forces : forcesOnBodies(frame, components)) {
    const Component& own = frame.components().list()[components[all.size()]];
    glm::dvec2 sum(0);
    for (const BodyForce& each : forces) sum += each.force;
    all.push_back(own.body() != nullptr ? beyondNoise(sum / bulkOf(own).mass, frame.settings())
                                        : glm::dvec2(NAN));
  }
  return all;
}

}  // namespace balls
