#include "engine/colliders/obstacles.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace balls {

Obstacles::Obstacles(const Settings& settings, std::span<const Component> components, double maxRadius)
    : settings_(settings),
      components_(components.begin(), components.end()),
      primitives_(primitivesOf(components)) {
  for (std::size_t index = 0; index < components_.size(); ++index) {
    const Component& component = components_[index];
    turns_.push_back(rotated({1, 0}, component.angle));
    const bool isSolidPolygon = component.fill == Fill::solid && component.outline == Outline::polygon;
    const bool holdsMaterial = component.scattering == Scattering::boundary;
    if (!holdsMaterial && (!component.isBarrier() || (!isSolidPolygon && component.fill != Fill::interior)))
      continue;
    double extent = component.radius;
    for (const glm::dvec2 point : component.points) extent = std::max(extent, glm::length(point));
    for (const glm::dvec2 offset : component.copies()) {
      (isSolidPolygon || holdsMaterial ? filled_ : interiors_)
          .all.push_back({index, offset, extent * extent});
    }
  }
  if (!primitives_.empty()) grid_ = gridOfPrimitives(settings, components_, primitives_, maxRadius);
  index(filled_);
  index(interiors_);
}

void Obstacles::moveTo(std::span<const Component> standing) {
  for (std::size_t index = 0; index < components_.size(); ++index) {
    components_[index].position = standing[index].position;
    turns_[index] = rotated({1, 0}, standing[index].angle);
  }
}

void Obstacles::index(Areas& areas) const {
  const std::int64_t across = areas.across = 1 + static_cast<std::int64_t>(std::sqrt(areas.all.size()));
  areas.bySquare.resize(across * across + 1);
  const glm::dvec2 perMetre = static_cast<double>(across) / settings_.size;
  for (std::size_t k = 0; k < areas.all.size(); ++k) {
    const Area& area = areas.all[k];
    const Component& component = components_[area.component];
    const glm::dvec2 centre = component.position + rotated(area.offset, component.angle);
    const double extent = 1.001 * std::sqrt(area.extentSquared);
    const glm::dvec2 low = glm::floor((centre - extent) * perMetre);
    const glm::dvec2 high = glm::floor((centre + extent) * perMetre);
    if (component.motion != Motion::none || std::min(low.x, low.y) < -8 ||
        std::max(high.x, high.y) > static_cast<double>(across + 8) ||
        std::max(high.x - low.x, high.y - low.y) > 8) {
      areas.bySquare.back().push_back(k);
      continue;
    }
    for (auto y = static_cast<std::int64_t>(low.y); y <= static_cast<std::int64_t>(high.y); ++y) {
      for (auto x = static_cast<std::int64_t>(low.x); x <= static_cast<std::int64_t>(high.x); ++x) {
        areas.bySquare[(y + 8 * across) % across * across + (x + 8 * across) % across].push_back(k);
      }
    }
  }
}

const Obstacles::Area* Obstacles::areaAt(const Areas& areas, glm::dvec2 point, bool barriersOnly) const {
  if (areas.all.empty()) return nullptr;
  const auto across = static_cast<double>(areas.across);
  const glm::dvec2 at = glm::min(glm::floor(glm::fract(point / settings_.size) * across), across - 1);
  for (const auto* list :
       {&areas.bySquare[static_cast<std::size_t>(at.y * across + at.x)], &areas.bySquare.back()}) {
    for (const std::size_t k : *list) {
      const Area& area = areas.all[k];
      if ((!barriersOnly || components_[area.component].isBarrier()) && contains(area, point)) return &area;
    }
  }
  return nullptr;
}

glm::dvec2 Obstacles::inFrame(std::size_t component, glm::dvec2 point) const {
  point = settings_.shortestWay(point - components_[component].position);
  const glm::dvec2 heading = turns_[component];
  return {heading.x * point.x + heading.y * point.y, heading.x * point.y - heading.y * point.x};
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

bool Obstacles::touches(std::uint32_t index, glm::dvec2 centre, double radius, bool barriersOnly) const {
  const layout::Primitive& primitive = primitives_[index];
  const Component& component = components_[primitive.component];
  if (barriersOnly &&
      (!component.isBarrier() || (component.outline == Outline::user && component.fill != Fill::solid)))
    return false;
  const double gap = distanceToSegment(inFrame(primitive.component, centre), {primitive.a.x, primitive.a.y},
                                       {primitive.b.x, primitive.b.y}) -
                     primitive.size;
  const bool isRing = component.outline == Outline::circle && component.fill != Fill::solid;
  return (isRing ? std::abs(gap) : gap) < radius;
}

std::optional<std::size_t> Obstacles::touched(glm::dvec2 centre, double radius, bool barriersOnly) const {
  if (primitives_.empty()) return {};
  for (const std::uint32_t& entry : grid_.near(centre / settings_.size)) {
    std::span<const std::uint32_t> indices(&entry, 1);
    if (entry >= IS_GROUP) {
      const layout::PrimitiveGroup& group = grid_.groups[entry - IS_GROUP];
      indices = grid_.near(group, inFrame(group.component, centre));
    }
    for (const std::uint32_t index : indices) {
      if (touches(index, centre, radius, barriersOnly)) return primitives_[index].component;
    }
  }
  const Area* solid = areaAt(filled_, centre, barriersOnly);
  return solid == nullptr ? std::nullopt : std::optional(solid->component);
}

bool Obstacles::hasRoom(glm::dvec2 centre, double radius) const {
  return !touched(centre, radius, true) &&
         (interiors_.all.empty() || areaAt(interiors_, centre, false) != nullptr);
}

std::optional<std::size_t> Obstacles::componentAt(glm::dvec2 point, double margin) const {
  return touched(point, margin, false);
}

}  // namespace balls
