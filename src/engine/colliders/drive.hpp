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
    double force = 0;  ///< N, along its direction, with its weight
    double width = 0;  ///< m, across it
    double speed = 0;
    double travel = 0;  ///< m
  };

  double topSpeed = 0;      ///< m/s, of any point of any of them
  double heldSpeed = 0;     ///< m/s, of those that a hand moves
  double topFrequency = 0;  ///< turns or cycles a second
  double hottest = 0;       ///< J: the highest temperature of a thermal wall, or the thermostat
  bool isUnknown = false;   ///< a user's scattering kernel, or a rule, may do anything
  bool hasGates = false;    ///< lines that balls pass, or may pass: monitors, drains and doors
  std::vector<Press> pistons{};

  /// Whether they can give the balls energy.
  [[nodiscard]] bool canSupply() const {
    return topSpeed > 0 || hottest > 0 || isUnknown || !pistons.empty();
  }
  /// In J: of the pistons' motion and their loads.
  [[nodiscard]] double energy() const;
  /// Whether any of them goes on whatever balls of this mass in all do against it.
  [[nodiscard]] bool isRelentless(double ballMass) const;
};

/// With the pistons at rest and weightless.
Drive driveOf(std::span<const Component> components);

/// In m: the radii of the hollow circles, and of the arcs that gently bent edges stand for.
std::set<double> bowlRadiiOf(std::span<const Component> components);

/// In m, across its direction.
double widthOfPiston(const Component& piston);

}  // namespace balls
