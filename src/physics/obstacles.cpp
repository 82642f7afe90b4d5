#include "physics/obstacles.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

namespace balls {

Obstacles::Obstacles(const Settings& settings, std::span<const Component> components, double maxRadius)
    : settings_(settings), components_(components.begin(), components.end()), pieces_(piecesOf(components)) {
  for (std::size_t index = 0; index < components_.size(); ++index) {
    Component& component = components_[index];
    component.motion = Motion::none;
    turns_.push_back(rotated({1, 0}, component.angle));
    const bool isSolidPolygon = component.fill == Fill::solid && component.outline == Outline::polygon;
    const bool holdsMaterial = isSolidPolygon && component.scattering == Scattering::boundary;
    if (!holdsMaterial && (!component.isBarrier() || (!isSolidPolygon && component.fill != Fill::interior)))
      continue;
    double extent = component.radius;
    for (const glm::dvec2 point : component.points) extent = std::max(extent, glm::length(point));
    for (const glm::dvec2 offset : component.copies()) {
      (isSolidPolygon ? solidPolygons_ : interiors_).push_back({index, offset, extent * extent});
    }
  }
  if (!pieces_.empty()) grid_ = gridOfPieces(settings, components_, pieces_, maxRadius);
}

glm::dvec2 Obstacles::inFrame(std::size_t component, glm::dvec2 point) const {
  point -= components_[component].position;
  for (int axis = 0; axis < 2; ++axis) {
    if (settings_.isPeriodic(axis)) point[axis] = std::remainder(point[axis], settings_.size[axis]);
  }
  const glm::dvec2 turn = turns_[component];
  return {turn.x * point.x + turn.y * point.y, turn.x * point.y - turn.y * point.x};
}

bool Obstacles::contains(const Area& area, glm::dvec2 point) const {
  point = inFrame(area.component, point) - area.offset;
  if (glm::dot(point, point) > area.extentSquared) return false;
  // A ray from inside a polygon crosses an odd number of its edges.
  const std::vector<glm::dvec2>& corners = components_[area.component].points;
  bool inside = corners.empty();
  for (std::size_t k = 0; k < corners.size(); ++k) {
    const glm::dvec2 a = corners[k] - point;
    const glm::dvec2 b = corners[(k + 1) % corners.size()] - point;
    if ((a.y > 0) != (b.y > 0) && (a.x * b.y - a.y * b.x) / (b.y - a.y) > 0) inside = !inside;
  }
  return inside;
}

std::optional<std::size_t> Obstacles::touched(glm::dvec2 centre, double radius, bool barriersOnly) const {
  if (pieces_.empty()) return {};
  for (const std::uint32_t index : grid_.near(centre / settings_.size)) {
    const layout::Piece& piece = pieces_[index];
    const Component& component = components_[piece.component];
    if (barriersOnly &&
        (!component.isBarrier() || (component.outline == Outline::user && component.fill != Fill::solid)))
      continue;
    const double gap =
        distanceToSegment(inFrame(piece.component, centre), {piece.a.x, piece.a.y}, {piece.b.x, piece.b.y}) -
        piece.size;
    const bool isRing = component.outline == Outline::circle && component.fill != Fill::solid;
    if ((isRing ? std::abs(gap) : gap) < radius) return piece.component;
  }
  const auto solid = std::ranges::find_if(solidPolygons_, [&](const Area& area) {
    return (!barriersOnly || components_[area.component].isBarrier()) && contains(area, centre);
  });
  return solid == solidPolygons_.end() ? std::nullopt : std::optional(solid->component);
}

bool Obstacles::hasRoom(glm::dvec2 centre, double radius) const {
  return !touched(centre, radius, true) &&
         (interiors_.empty() ||
          std::ranges::any_of(interiors_, [&](const Area& area) { return contains(area, centre); }));
}

std::optional<std::size_t> Obstacles::componentAt(glm::dvec2 point, double margin) const {
  return touched(point, margin, false);
}

}  // namespace balls
