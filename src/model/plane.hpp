// Ranges, rectangles and turns.
#pragma once

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <limits>
#include <numbers>
#include <vector>

namespace balls {

inline constexpr double never = std::numeric_limits<double>::infinity();

/// Whether two times differ by rounding alone, so that no step could lie between them.
inline bool isAbout(double time, double other) {
  return std::abs(time - other) < 1e-13 * std::abs(other);
}

struct Range {
  double low = 0;
  double high = 0;

  Range operator*(double factor) const { return {low * factor, high * factor}; }
  bool operator==(const Range&) const = default;
};

struct Region {
  glm::dvec2 low{0};
  glm::dvec2 high{0};

  /// To grow by with().
  static Region none() { return {glm::dvec2(never), glm::dvec2(-never)}; }
  static Region around(const std::vector<glm::dvec2>& points) {
    Region all = none();
    for (const glm::dvec2 point : points) all = all.with(point);
    return all;
  }

  [[nodiscard]] Region with(glm::dvec2 point) const { return {glm::min(low, point), glm::max(high, point)}; }
  [[nodiscard]] Region grown(double margin) const { return {low - margin, high + margin}; }
  [[nodiscard]] bool holds(glm::dvec2 point) const { return with(point) == *this; }
  /// Anticlockwise from the lower left.
  [[nodiscard]] std::vector<glm::dvec2> corners() const {
    return {low, {high.x, low.y}, high, {low.x, high.y}};
  }
  [[nodiscard]] glm::dvec2 size() const { return high - low; }
  [[nodiscard]] glm::dvec2 centre() const { return (low + high) / 2.0; }
  bool operator==(const Region&) const = default;
};

/// `point` turned anticlockwise.
inline glm::dvec2 rotated(glm::dvec2 point, double degrees) {
  const double angle = degrees * std::numbers::pi / 180;
  return std::cos(angle) * point + std::sin(angle) * glm::dvec2(-point.y, point.x);
}

inline double cross(glm::dvec2 a, glm::dvec2 b) {
  return a.x * b.y - a.y * b.x;
}

/// In degrees, anticlockwise from +x.
inline double directionOf(glm::dvec2 way) {
  return std::atan2(way.y, way.x) * 180 / std::numbers::pi;
}

inline double distanceToSegment(glm::dvec2 point, glm::dvec2 a, glm::dvec2 b) {
  const double along = a == b ? 0 : std::clamp(glm::dot(point - a, b - a) / glm::dot(b - a, b - a), 0.0, 1.0);
  return glm::distance(point, a + along * (b - a));
}

}  // namespace balls
