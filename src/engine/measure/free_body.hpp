// The forces on single bodies and balls, each by itself, as a free-body diagram has them.
#pragma once

#include "engine/measure/queries.hpp"

namespace balls {

struct BodyForce {
  /// The last is whatever cannot be told apart: many balls, attraction, or fields and forces at a distance.
  enum class Kind { weight, normal, friction, tension, joint, other };

  Kind kind = Kind::weight;
  glm::dvec2 point{0}, force{0};
  double torque = 0;  ///< N m: of a joint, about its point
};

/// At this instant, for each of these components. A contact's two points count as one.
std::vector<std::vector<BodyForce>> forcesOnBodies(const FrameState& frame,
                                                   std::span<const std::size_t> components);
inline std::vector<BodyForce> forcesOnBody(const FrameState& frame, std::size_t component) {
  return forcesOnBodies(frame, {&component, 1}).front();
}

/// Likewise for balls, in order of id. Only one that has a single contact has its normal force and its
/// friction apart.
std::vector<std::vector<BodyForce>> forcesOnBalls(const FrameState& frame, std::span<const PickedBall> balls);

}  // namespace balls
