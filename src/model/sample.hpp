#pragma once

#include <algorithm>

#include "model/measurements.hpp"

namespace balls {

/// One point of a series in time: the state at its end, and the rates over the stretch that led to it.
struct Sample {
  double time = 0;
  Measurements now;
  double seconds = 0;  ///< the length of the stretch
  double pressure = 0;
  std::array<double, 4> wallPressures{};   ///< left, right, floor, ceiling
  double collisionRate = 0;                ///< for each ball, per second
  std::array<glm::dvec2, 4> wallForces{};  ///< N: on each, along x and y
};

/// If the averages were reset in between, the stretch begins there. A sample within a step may have counted a
/// collision that the run itself then did not.
inline Sample sampleBetween(Measurements before, const Measurements& now, double time) {
  if (now.averagedTime < before.averagedTime || now.steps < before.steps) before = {};
  before.collisions = std::min(before.collisions, now.collisions);
  Sample sample{time, now, now.averagedTime - before.averagedTime};
  if (sample.seconds <= 0) return sample;
  const auto since = [&](double earlier, double later) {
    return (later * now.averagedTime - earlier * before.averagedTime) / sample.seconds;
  };
  sample.pressure = since(before.pressure, now.pressure);
  for (std::size_t wall = 0; wall < now.wallForces.size(); ++wall) {
    const double length = now.wallLengths.at(wall);
    sample.wallPressures.at(wall) =
        length > 0 ? since(before.wallForces.at(wall), now.wallForces.at(wall)) / length : 0;
    const double outward =
                     since(before.wallForces.at(wall), now.wallForces.at(wall)) * (wall % 2 == 0 ? -1 : 1),
                 along = since(before.wallDrags.at(wall), now.wallDrags.at(wall));
    sample.wallForces.at(wall) = wall < 2 ? glm::dvec2(outward, along) : glm::dvec2(along, outward);
  }
  if (now.balls > 0) {
    sample.collisionRate = 2 * static_cast<double>(now.collisions - before.collisions) /
                           (static_cast<double>(now.balls) * sample.seconds);
  }
  return sample;
}

}  // namespace balls
