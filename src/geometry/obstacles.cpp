#include "geometry/obstacles.hpp"

#include "geometry/ticks.hpp"

namespace balls {

Obstacles::Obstacles(const Settings& settings, std::span<const Component> components, double maxRadius)
    : settings_(settings), maxRadius_(maxRadius), edges_{primitivesOf(components)} {
  for (const Component& component : components) {
    const auto index = static_cast<std::uint32_t>(bodies_.size());
    const Outline outline = component.outline();
    const double extent = Outline{.points = outline.points, .radius = outline.radius}.extent();
    bodies_.push_back(
        {outline, component.origin(), rotated({1, 0}, component.angle), component.isBarrier(), extent});
    const bool isFilled = (component.interface() != nullptr && component.enabled) ||
                          (component.isBarrier() && outline.fill == Fill::solid && outline.isPolygon());
    if (!isFilled && (!component.isBarrier() || outline.fill != Fill::interior)) continue;
    if (!outline.points.empty()) bodies_.back().polygon.emplace(outline);
    std::vector<layout::Primitive>& discs = (isFilled ? filled_ : interiors_).primitives;
    for (const glm::dvec2 offset : outline.copies.offsets())
      discs.push_back({toFloat2(offset), toFloat2(offset), static_cast<float>(extent),
                       layout::GEOMETRY_SOLID_CIRCLE, index});
  }
  std::vector<Component> listed(components.begin(), components.end());
  for (Component& own : listed) {
    if (own.body() != nullptr) own.motion = {};
  }
  for (Layer* layer : {&edges_, &filled_, &interiors_}) {
    if (layer->primitives.empty()) continue;
    // A wide margin makes the squares large, so that no disc is listed in very many.
    const double margin = layer == &edges_
                              ? maxRadius
                              : std::sqrt(settings.area() / static_cast<double>(layer->primitives.size()));
    const auto squares = std::clamp<std::size_t>(256 * layer->primitives.size(), 1 << 12, 1 << 20);
    layer->grid = gridOfPrimitives(settings, listed, layer->primitives, margin, static_cast<double>(squares));
  }
}

void Obstacles::moveTo(std::span<const Component> standing) {
  for (std::size_t index = 0; index < bodies_.size(); ++index) {
    bodies_[index].origin = standing[index].origin();
    bodies_[index].turn = rotated({1, 0}, standing[index].angle);
  }
}

glm::dvec2 Obstacles::inFrame(std::size_t component, glm::dvec2 point, glm::dvec2 near) const {
  const glm::dvec2 heading = bodies_[component].turn;
  near = heading.x * near + heading.y * glm::dvec2(-near.y, near.x);
  point = near + settings_.shortestWay(point - bodies_[component].origin - near);
  return {heading.x * point.x + heading.y * point.y, heading.x * point.y - heading.y * point.x};
}

template <typename Test>
std::optional<std::size_t> Obstacles::find(const Layer& layer, glm::dvec2 point, const Test& test) const {
  if (layer.primitives.empty()) return {};
  for (const std::uint32_t& entry : layer.grid.near(point / settings_.size)) {
    std::span<const std::uint32_t> indices(&entry, 1);
    if (entry >= IS_GROUP) {
      const layout::PrimitiveGroup& group = layer.grid.groups[entry - IS_GROUP];
      const glm::dvec2 middle(group.low.x + 0.5 * group.squares.x / group.squaresPerMetre.x,
                              group.low.y + 0.5 * group.squares.y / group.squaresPerMetre.y);
      indices = layer.grid.near(group, inFrame(group.component, point, middle));
    }
    for (const std::uint32_t index : indices) {
      const layout::Primitive& primitive = layer.primitives[index];
      if (test(primitive, inFrame(primitive.component, point, middleOf(primitive))))
        return primitive.component;
    }
  }
  return {};
}

std::optional<std::size_t> Obstacles::enclosing(const Layer& areas, glm::dvec2 point,
                                                bool barriersOnly) const {
  return find(areas, point, [&](const layout::Primitive& disc, glm::dvec2 at) {
    const Body& body = bodies_[disc.component];
    at -= toDvec2(disc.a);
    if ((barriersOnly && !body.isBarrier) || glm::dot(at, at) > body.extent * body.extent) return false;
    return body.polygon ? body.polygon->holds(at) : body.outline.encloses(at);
  });
}

std::optional<std::size_t> Obstacles::touched(glm::dvec2 centre, double radius, bool barriersOnly) const {
  const auto edge = find(edges_, centre, [&](const layout::Primitive& own, glm::dvec2 at) {
    const Body& body = bodies_[own.component];
    if (body.outline.isArc() && (body.isBarrier || !barriersOnly))
      return body.outline.distanceTo(at - toDvec2(own.a)) - own.size < radius;
    const bool isHollow = body.outline.points.empty() && body.outline.fill != Fill::solid;
    if (barriersOnly && (!body.isBarrier || (isHollow && !body.outline.isCircle()))) return false;
    const double gap = distanceToSegment(at, toDvec2(own.a), toDvec2(own.b)) - own.size;
    return (isHollow && body.outline.isCircle() ? std::abs(gap) : gap) < radius;
  });
  return edge ? edge : enclosing(filled_, centre, barriersOnly);
}

// NOLINTNEXTLINE(misc-no-recursion): each call halves the way
bool Obstacles::isInSight(glm::dvec2 from, glm::dvec2 to, double finest) const {
  if (edges_.primitives.empty()) return true;
  const glm::dvec2 middle = (from + to) / 2.0;
  const double reach = glm::distance(from, middle);
  if (reach <= maxRadius_ && !touched(settings_.wrapped(middle), reach, true)) return true;
  if (touched(settings_.wrapped(middle), finest, true)) return false;
  return reach > finest && isInSight(from, middle, finest) && isInSight(middle, to, finest);
}

bool Obstacles::hasRoom(glm::dvec2 centre, double radius) const {
  return !touched(centre, radius, true) &&
         (interiors_.primitives.empty() || enclosing(interiors_, centre, false));
}

}  // namespace balls
