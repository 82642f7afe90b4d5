#pragma once

#include <glm/vec3.hpp>

#include "model/plane.hpp"

namespace balls {

/// In N/m: xx, yy and xy of the flux of momentum, so a compression is positive.
using Stress = glm::dvec3;

/// Of the balls whose centres lie in a region.
struct GaugeReading {
  Region region;
  double count = 0;
  double density = 0;  ///< kg/m²
  double packing = 0;
  glm::dvec2 velocity{0};  ///< of their centre of mass
  double temperature = 0;  ///< J, less that drift
  /// By flight, through resting contacts, by impacts, and by attraction and links.
  Stress kinetic{0}, contacts{0}, impacts{0}, attraction{0};

  [[nodiscard]] Stress stress() const { return kinetic + contacts + impacts + attraction; }
  [[nodiscard]] double pressure() const { return (stress().x + stress().y) / 2; }
};

struct GaugeProfile {
  GaugeReading whole{};
  std::vector<GaugeReading> bins{};  ///< from the left or from below. A gauge with no profile has none
  double seconds = 0;                ///< that they are the means of, or 0 for an instant
};

}  // namespace balls
