#pragma once

#include <set>
#include <span>
#include <vector>

#include "model/component.hpp"

namespace balls {

/// What a scene's components can do to the balls, as far as the choice of the step depends on it.
struct Drive {
  struct Press {
    double mass = 0;
    double force = 0;         ///< N: its own
    glm::dvec2 direction{0};  ///< none for a free body
    double width = 0;         ///< m, across it
    double speed = 0;

    /// In N, with its weight.
    [[nodiscard]] double load(glm::dvec2 fall) const {
      return direction == glm::dvec2(0) ? mass * glm::length(fall)
                                        : std::abs(force + mass * glm::dot(fall, direction));
    }
  };

  double topSpeed = 0;      ///< m/s, of any point of any of them
  double drivenSpeed = 0;   ///< m/s, of those whose motion is given
  double heldSpeed = 0;     ///< m/s, of those that a hand moves
  double beltSpeed = 0;     ///< m/s: the greatest
  double topFrequency = 0;  ///< turns or cycles a second
  double hottest = 0;       ///< J: the highest temperature of a thermal wall, or the thermostat
  bool isUnknown = false;   ///< a user's scattering kernel, or a rule, may do anything
  bool hasGates = false;    ///< lines that balls pass, or may pass: monitors, drains and doors
  bool hasMotors = false;
  std::size_t bodies = 0, pistons = 0;  ///< that give way. The second are among the first
  double freeMass = 0;                  ///< kg: of the others
  double exposure = 0;                  ///< m/kg: the most rim that one which gives way has for its mass
  std::vector<Press> presses{};         ///< each piston, and the body that presses hardest

  /// Whether they can give the balls energy.
  [[nodiscard]] bool canSupply() const {
    return topFrequency > 0 || heldSpeed > 0 || beltSpeed > 0 || hottest > 0 || isUnknown || hasMotors;
  }

  /// Whether any of them goes on whatever balls of this mass in all do against it.
  [[nodiscard]] bool isRelentless(double ballMass) const;
};

/// With the bodies at rest.
Drive driveOf(std::span<const Component> components);

/// In m: the radii of the hollow circles, and of the arcs that gently bent edges stand for.
std::set<double> bowlRadiiOf(std::span<const Component> components);

}  // namespace balls
