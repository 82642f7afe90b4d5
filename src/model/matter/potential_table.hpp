// From a pair's table of r and U to the curve that the device follows, and what that asks of the step.
#pragma once

#include <span>
#include <vector>

#include "layouts/matter.h"
#include "model/plane.hpp"

namespace balls {

/// Cubics through the points, less the last U. Their slopes agree where they meet, and the last is 0, so the
/// force is continuous everywhere. Below the first r it stays as it is there.
std::vector<layout::PotentialPiece> piecesOf(std::vector<glm::dvec2> points);

/// How stiff a tabulated potential is, as far up as balls get.
class Steepness {
 public:
  explicit Steepness(std::span<const layout::PotentialPiece> pieces);

  /// In N/m: that of a spring which needs as short a step as two balls do that meet with this energy, in J.
  [[nodiscard]] double at(double energy) const;
  /// Likewise, wherever they are.
  [[nodiscard]] double greatest() const;

  bool operator==(const Steepness&) const = default;

 private:
  struct Stretch {
    float climb;             // J: that a pair needs to get there
    float force, curvature;  // the greatest, in N and N/m

    bool operator==(const Stretch&) const = default;
  };

  std::vector<Stretch> stretches_;
  double span_ = 0;         // J: from the least U to the greatest
  double leastEnergy_ = 0;  // J: that even cold balls are taken to have
};

}  // namespace balls
