// What can be read of a mechanism.
#pragma once

#include "engine/bodies/step_bounds.hpp"
#include "engine/frame_state.hpp"
#include "model/joint.hpp"
#include "model/matter/link.hpp"
#include "model/measurements.hpp"

namespace balls {

/// Over the bodies and the pistons.
struct BodySums {
  double kinetic = 0, rotational = 0;  ///< J. The second is part of the first
  double potential = 0;                ///< J: of their weights, their own forces and their springs
  glm::dvec2 momentum{0};
  MechanismLoad load{};
  std::uint64_t hash = 0;  ///< of their bits
};

BodySums sumBodies(const FrameState& frame, double energyOfBalls = 0);

/// The names of the two parts with the greatest force between them. Some must be in touch.
std::string mostPressedPair(const FrameState& frame);

struct JointReading {
  glm::dvec2 place{0};
  double travel = 0, speed = 0;  ///< in degrees and rad/s, or in m and m/s along a slider
  glm::dvec2 force{0};           ///< N, on the first component
  double torque = 0;             ///< N m: likewise, of its motor, spring, stops or weld
  bool isBroken = false;
};

std::vector<JointReading> readJoints(const FrameState& frame);
/// Joints that would go on from here as these will, once the components are where they now stand.
std::vector<Joint> presentJoints(const FrameState& frame);

/// Over the links that reach components: one, or all if that is NO_BALL.
LinkReading readCables(const FrameState& frame, std::uint32_t link);
/// The straight parts of such a link's way, as pairs of points. Empty if it has broken.
Points spansOf(const FrameState& frame, std::size_t link);
/// Such a link as it would go on from here, or none.
std::optional<Link> presentCable(const FrameState& frame, std::size_t link);

/// Throws Error, with the file and line, if a body lies inside something.
void requireBodiesApart(const FrameState& frame);

}  // namespace balls
