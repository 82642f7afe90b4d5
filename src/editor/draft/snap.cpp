#include "editor/draft/snap.hpp"

#include "core/quantity_text.hpp"

namespace balls {

double Snap::length(double metres) const {
  return step > 0 ? rounded(std::round(metres / step) * step, 12) : metres;
}

double Snap::angle(double degrees) const {
  const double round = 15 * std::round(degrees / 15);
  return angles && std::abs(degrees - round) < 3 ? round : degrees;
}

glm::dvec2 Snap::point(glm::dvec2 point) const {
  for (const glm::dvec2 corner : corners) {
    if (glm::distance(corner, point) < reach) return corner;
  }
  return {length(point.x), length(point.y)};
}

glm::dvec2 Snap::end(glm::dvec2 start, glm::dvec2 point) const {
  const glm::dvec2 snapped = this->point(point);
  const double direction = angle(directionOf(point - start));
  if (!angles || std::remainder(direction, 15) != 0 || std::ranges::count(corners, snapped) > 0)
    return snapped;
  return tidied(start + rotated({length(glm::distance(start, point)), 0}, direction));
}

std::string sizeText(glm::dvec2 size) {
  return fmt::format("{:.4g} × {}", size.x, quantityText(size.y, "m", 4));
}

std::string lineText(glm::dvec2 way) {
  return fmt::format(
      "{}, {}", quantityText(glm::length(way), "m", 4),
      quantityText(std::abs(std::remainder(std::round(directionOf(way) * 10) / 10, 180)), "°", 4));
}

}  // namespace balls
