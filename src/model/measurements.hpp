#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <optional>
#include <string>
#include <vector>

namespace balls {

/// Of some links, at one instant.
struct LinkReading {
  std::uint64_t whole = 0, broken = 0;
  double tension = 0;  ///< N: the greatest in size, negative if that is a push

  LinkReading& operator+=(const LinkReading& other) {
    whole += other.whole;
    broken += other.broken;
    if (std::abs(other.tension) > std::abs(tension)) tension = other.tension;
    return *this;
  }
};

/// Of the balls that go by one name, at one instant.
struct GroupReading {
  std::string name;
  std::uint64_t balls = 0;
  double kineticEnergy = 0;
  double temperature = 0;  ///< J, from travel, less their common drift
  glm::dvec2 centre{0};    ///< of mass
  glm::dvec2 momentum{0};
};

/// Readings from a simulation. Counts and averages cover `averagedTime`; the rest are of this instant.
struct Measurements {
  std::uint64_t balls = 0;
  std::uint64_t emitted = 0;  ///< all the balls there have ever been: those present and those removed
  std::uint64_t removed = 0;
  std::uint64_t blocked = 0;    ///< that an emitter found no room for
  double kineticEnergy = 0;     ///< J, of both travel and spin
  double rotationalEnergy = 0;  ///< J, the part of kineticEnergy that is spin
  double potentialEnergy = 0;   ///< J: of gravity, from the lower left corner, and of attraction and springs
  double heightEnergy = 0;      ///< J, the part of potentialEnergy that is of gravity
  double temperature = 0;       ///< J (k = 1), from travel, less the drift along periodic axes
  double freedoms = 0;          ///< that the temperature is shared among
  double mass = 0;              ///< kg
  glm::dvec2 momentum{0};       ///< kg m/s
  double rmsSpeed = 0;          ///< m/s
  double maxSpeed = 0;          ///< m/s
  double meanStress = 0;        ///< N/m: the supporting forces on a ball, over its diameter
  std::uint64_t stateHash = 0;
  LinkReading links{};

  double averagedTime = 0;  ///< s
  std::uint64_t steps = 0;
  std::uint64_t collisions = 0;  ///< between pairs
  std::uint64_t wallCollisions = 0;
  std::uint64_t crowdedContacts = 0;    ///< contacts that were resolved without room to remember them
  double pressure = 0;                  ///< N/m: on what holds the balls, or by the virial where nothing does
  std::array<double, 4> wallForces{};   ///< N: left, right, floor, ceiling
  std::array<double, 4> wallLengths{};  ///< m: as much of each as the balls can now reach
  double pressureError = NAN;  ///< standard errors of those two, or NaN while the run is too short to tell
  std::array<double, 4> wallForceErrors{NAN, NAN, NAN, NAN};
  std::array<double, 4> wallDrags{};  ///< N: on each wall along itself, upward or to the right
  std::array<double, 4> wallDragErrors{NAN, NAN, NAN, NAN};

  [[nodiscard]] double energy() const { return kineticEnergy + potentialEnergy; }
};

/// A ball's crossing of a monitor.
struct Pass {
  double time = 0;
  double speed = 0;
};

/// What one component has counted, of balls or of rays. Every ball has weight 1.
struct ComponentReading {
  std::uint64_t hits = 0;
  std::uint64_t absorbed = 0;
  std::uint64_t detected = 0;
  double below = 0, above = 0;      ///< the histogram's range
  std::vector<double> histogram{};  ///< the weight in each bin
  std::vector<double> errors{};     ///< the roots of the summed squares of the weights
  std::optional<Pass> pass{};       ///< the last, of those that went the same way as the first
  /// N s: from balls, bodies and links. The last part is its moment about the position
  glm::dvec3 impulse{0};
  glm::dvec2 liquidImpulse{0};  ///< N s: the part of it that liquids have given
};

/// Overlaps at one instant, walls included, in diameters of the smaller ball.
struct Overlaps {
  std::uint64_t pairs = 0;
  std::uint64_t withWalls = 0;
  double mean = 0;
  double worst = 0;
};

}  // namespace balls
