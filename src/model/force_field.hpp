#pragma once

#include "model/settings.hpp"

namespace balls {

/// A ball of diameter d, at the speed v through the wind, feels the force d (linear + quadratic v) v.
struct AirDrag {
  double linear = 0;
  double quadratic = 0;
  glm::dvec2 wind{0};

  Fields fields();
  bool operator==(const AirDrag&) const = default;
};

/// Uniform forces on the balls and the bodies whose centres lie in a region. Fields that overlap add up.
struct ForceField {
  std::string name{};
  std::optional<Region> region{};
  glm::dvec2 acceleration{0};
  glm::dvec2 electric{0};
  double magnetic = 0;  ///< out of the screen
  std::optional<AirDrag> drag{};
  bool enabled = true;

  Fields fields();
  void check(const Keys& keys) const;

  /// The part of the world that it covers.
  [[nodiscard]] Region regionIn(const Settings& world) const {
    return region.value_or(Region{{0, 0}, world.size});
  }
  /// Whether it reaches from edge to edge along an axis.
  [[nodiscard]] bool spans(const Settings& world, int axis) const {
    return !region || (region->low[axis] <= 0 && region->high[axis] >= world.size[axis]);
  }
  /// Whether it can give energy that its potential does not account for: by a wind, or to a ball that comes
  /// back round it or round the world.
  [[nodiscard]] bool canSupplyEnergy(const Settings& world) const;
  bool operator==(const ForceField&) const = default;
};

}  // namespace balls
