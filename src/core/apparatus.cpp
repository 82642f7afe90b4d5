#include "core/apparatus.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

namespace balls {

std::vector<glm::dvec2> Component::copies() const {
  std::vector<glm::dvec2> offsets;
  for (unsigned row = 0; row < repeat.y; ++row) {
    const double shift = stagger && row % 2 == 1 ? 0.5 : 0;
    for (unsigned column = 0; column < repeat.x; ++column)
      offsets.push_back(spacing * glm::dvec2(column + shift, row));
  }
  return offsets;
}

double Component::extent() const {
  double shape = radius;
  for (const glm::dvec2 point : points) shape = std::max(shape, glm::length(point) + thickness / 2);
  return shape + glm::length(spacing * glm::dvec2(repeat.x - (stagger ? 0.5 : 1), repeat.y - 1));
}

Ball Emitter::ballOfRadius(double ballRadius) const {
  return {.radius = static_cast<float>(ballRadius),
          .mass = static_cast<float>(mass.value_or(density * discArea(ballRadius))),
          .colour = colour};
}

glm::dvec2 rotated(glm::dvec2 point, double degrees) {
  const double angle = degrees * std::numbers::pi / 180;
  return std::cos(angle) * point + std::sin(angle) * glm::dvec2(-point.y, point.x);
}

double distanceToSegment(glm::dvec2 point, glm::dvec2 a, glm::dvec2 b) {
  const double along = a == b ? 0 : std::clamp(glm::dot(point - a, b - a) / glm::dot(b - a, b - a), 0.0, 1.0);
  return glm::distance(point, a + along * (b - a));
}

}  // namespace balls
