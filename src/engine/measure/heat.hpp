#pragma once

#include <algorithm>
#include <glm/geometric.hpp>

namespace balls {

/// The travel of some balls, from which every temperature is worked out.
struct Heat {
  double kinetic = 0;  ///< J
  glm::dvec2 momentum{0};
  double mass = 0;
  double balls = 0;
  double bound = 0;      ///< the degrees of freedom that pins and rods take
  glm::dvec2 drifts{1};  ///< 1 for an axis along which their common drift is no heat, and otherwise 0

  /// A work-group's sums.
  void add(const auto& part) {
    kinetic += part.kinetic;
    momentum += glm::dvec2(part.momentum.x, part.momentum.y);
    mass += part.mass;
    balls += part.count;
    bound += part.bound;
  }

  [[nodiscard]] double energy() const {
    return mass > 0 ? std::max(0.0, kinetic - glm::dot(momentum * drifts, momentum) / (2 * mass)) : 0;
  }
  [[nodiscard]] double freedoms() const { return std::max(0.0, 2 * balls - bound - drifts.x - drifts.y); }
  /// In J.
  [[nodiscard]] double temperature() const { return freedoms() > 0.01 ? 2 * energy() / freedoms() : 0; }
  /// In J: what their flight adds to the pressure times the area. It is N kT for free balls.
  [[nodiscard]] double flux() const { return temperature() * (2 * balls - bound) / 2; }
};

}  // namespace balls
