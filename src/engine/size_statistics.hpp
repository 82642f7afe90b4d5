#pragma once

#include <limits>
#include <map>
#include <span>
#include <vector>

#include "engine/archive.hpp"
#include "model/ball.hpp"

namespace balls {

/// The sizes and masses of all the balls that a simulation has been given. Removed balls stay in it, which
/// only errs on the safe side.
struct SizeStatistics {
  struct SizeClass {
    std::uint64_t count = 0;
    float maxRadius = 0;
  };

  std::map<std::uint32_t, SizeClass> classes;  ///< eight to each doubling of the radius
  std::uint64_t count = 0;
  float minRadius = std::numeric_limits<float>::max();
  float maxRadius = 0;
  float minMass = std::numeric_limits<float>::max();
  float maxMass = 0;
  float maxMassPerDiameter = 0;
  double radiusSum = 0;
  double areaSum = 0;
  double massSum = 0;

  void add(std::span<const Ball> balls);
  /// For a ball that has been counted, and has changed.
  void replace(layout::BallProperties before, layout::BallProperties after);
  void transfer(const Archive& archive);

  [[nodiscard]] bool isUniform() const {
    return count == 0 || (minRadius == maxRadius && minMass == maxMass);
  }
  [[nodiscard]] double meanRadius() const { return count == 0 ? 1 : radiusSum / static_cast<double>(count); }

  /// The radius of the smallest ball, if the `few` smallest are left out; or a little less.
  [[nodiscard]] float minRadiusBeyond(std::uint64_t few) const;

  /// The greatest radius of the other balls, given that of one; or a little more.
  [[nodiscard]] float maxRadiusBesides(float radius) const;

  /// The levels of the grid, finest first. A few large balls get their own, so as not to widen every search.
  [[nodiscard]] std::vector<SizeClass> levels() const;
};

}  // namespace balls
