// What can be read of a mechanism.
#pragma once

#include <map>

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
  double ofHeight = 0;                 ///< J: of their weights alone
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

/// Of the links that reach components: in all, and by the index of each.
LinkReading readCables(const FrameState& frame);
std::map<std::size_t, LinkReading> readEachCable(const FrameState& frame);
/// The straight parts of their ways, as pairs of points. One that has broken is left out.
std::map<std::size_t, Points> spansOfCables(const FrameState& frame);
/// Likewise their ends, as they would go on from here.
std::map<std::size_t, LinkEnds> presentCables(const FrameState& frame);

/// Throws Error, with the file and line, if a body lies inside something.
void requireBodiesApart(const FrameState& frame);

}  // namespace balls
