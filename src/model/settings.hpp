#pragma once

#include "model/field.hpp"

namespace balls {

enum class Boundary { walls, periodic, periodicX, periodicY };

inline Boundary boundaryOf(bool periodicX, bool periodicY) {
  if (periodicX == periodicY) return periodicX ? Boundary::periodic : Boundary::walls;
  return periodicX ? Boundary::periodicX : Boundary::periodicY;
}

enum class Partition { automatic, pairs, grid };
enum class Resize { balls, world, space };

/// Equal discs pack no closer than this.
inline constexpr double maxPacking = 0.9069;

/// A heat bath that every ball is in.
struct Thermostat {
  double temperature = 1;
  double rate = 1;

  Fields fields();
  bool operator==(const Thermostat&) const = default;
};

/// The speeds at which the world's walls run along themselves: the first two up, and the others to the right.
struct WallBelts {
  double left = 0, right = 0, floor = 0, ceiling = 0;

  Fields fields();
  [[nodiscard]] double fastest() const {
    return std::max({std::abs(left), std::abs(right), std::abs(floor), std::abs(ceiling)});
  }
  bool operator==(const WallBelts&) const = default;
};

/// The world and its laws. Each key is also a flag.
struct Settings {
  glm::dvec2 size{16, 9};
  Boundary boundary = Boundary::walls;
  double gravity = 0;  ///< downward
  double restitution = 1;
  double friction = 0;
  double rollingResistance = 0;
  std::optional<Thermostat> thermostat{};
  std::optional<double> dt{};
  std::uint64_t seed = 1;
  Partition partition = Partition::automatic;
  std::optional<double> packing{};
  Resize resize = Resize::balls;
  double gravityAcross = 0;  ///< towards +x
  std::optional<double> staticFriction{};
  bool sleep = true;
  double gravitation = 0;  ///< G
  double coulomb = 0;
  std::optional<double> stiffness{};  ///< N/m, of every resting contact of a ball
  std::optional<WallBelts> belt{};

  Fields fields();

  /// Axis 0 is x and 1 is y.
  [[nodiscard]] bool isPeriodic(int axis) const {
    return boundary == Boundary::periodic ||
           boundary == (axis == 0 ? Boundary::periodicX : Boundary::periodicY);
  }
  /// The same offset, by the shortest way round any periodic axis.
  [[nodiscard]] glm::dvec2 shortestWay(glm::dvec2 offset) const {
    for (int axis = 0; axis < 2; ++axis) {
      if (isPeriodic(axis)) offset[axis] = std::remainder(offset[axis], size[axis]);
    }
    return offset;
  }
  /// The image of a point that lies in the world.
  [[nodiscard]] glm::dvec2 wrapped(glm::dvec2 point) const {
    return size / 2.0 + shortestWay(point - size / 2.0);
  }
  [[nodiscard]] glm::dvec2 gravityVector() const { return {gravityAcross, -gravity}; }
  /// The size of gravityVector().
  /// Against gravity, or along y if there is none.
  [[nodiscard]] glm::dvec2 upwards() const {
    return gravityMagnitude() > 0 ? -gravityVector() / gravityMagnitude() : glm::dvec2(0, 1);
  }
  [[nodiscard]] double gravityMagnitude() const { return std::hypot(gravityAcross, gravity); }
  /// Those of the walls that there are.
  [[nodiscard]] WallBelts belts() const {
    WallBelts own = belt.value_or(WallBelts());
    if (isPeriodic(0)) own.left = own.right = 0;
    if (isPeriodic(1)) own.floor = own.ceiling = 0;
    return own;
  }
  /// Whether these laws can give the balls energy that no potential accounts for, as an endless fall does.
  [[nodiscard]] bool canSupplyEnergy() const {
    return (gravity != 0 && isPeriodic(1)) || (gravityAcross != 0 && isPeriodic(0)) || belts().fastest() > 0;
  }
  [[nodiscard]] double area() const { return size.x * size.y; }
  bool operator==(const Settings&) const = default;
};

}  // namespace balls
