#include "engine/colliders/primitives.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <numeric>

#include "engine/ticks.hpp"

namespace balls {
namespace {

std::uint32_t roundGeometry(const Component& component) {
  if (component.outline == Outline::user) return layout::GEOMETRY_USER;
  if (component.fill == Fill::flat || component.atCentre) return layout::GEOMETRY_FLAT_CIRCLE;
  return component.fill == Fill::solid ? layout::GEOMETRY_SOLID_CIRCLE : layout::GEOMETRY_INTERIOR_CIRCLE;
}

// The points whose distance from a segment lies between two bounds: all that a primitive can ever cover.
struct Band {
  glm::dvec2 a;
  glm::dvec2 b;
  double inner;
  double outer;
};

Band sweptBand(const Component& component, const layout::Primitive& primitive) {
  const glm::dvec2 a = rotated({primitive.a.x, primitive.a.y}, component.angle);
  const glm::dvec2 b = rotated({primitive.b.x, primitive.b.y}, component.angle);
  const bool hollow = primitive.geometry == layout::GEOMETRY_FLAT_CIRCLE ||
                      primitive.geometry == layout::GEOMETRY_INTERIOR_CIRCLE;
  if (component.motion == Motion::rotate) {
    const double nearest = distanceToSegment({0, 0}, a, b);
    return {component.position, component.position,
            hollow ? std::abs(nearest - primitive.size) : nearest - primitive.size,
            std::max(glm::length(a), glm::length(b)) + primitive.size};
  }
  Range travel;
  if (component.motion == Motion::oscillate) travel = {-1, 1};
  if (component.motion == Motion::piston) travel = component.stroke;
  const glm::dvec2 middle = component.position + component.axis * (travel.low + travel.high) / 2.0;
  const double sway = glm::length(component.axis) * (travel.high - travel.low) / 2;
  return {middle + a, middle + b, hollow ? primitive.size - sway : 0, primitive.size + sway};
}

}  // namespace

std::vector<layout::Primitive> primitivesOf(std::span<const Component> components) {
  std::vector<layout::Primitive> primitives;
  for (std::uint32_t index = 0; index < components.size(); ++index) {
    const Component& component = components[index];
    const std::vector<glm::dvec2>& points = component.points;
    for (const glm::dvec2 offset : component.copies()) {
      if (points.empty()) {
        primitives.push_back({toFloat2(offset), toFloat2(offset), static_cast<float>(component.radius),
                              roundGeometry(component), index});
        continue;
      }
      const auto size = static_cast<float>(component.atCentre ? 0 : component.thickness / 2);
      for (std::size_t k = 0; k < points.size() - (component.outline == Outline::polygon ? 0 : 1); ++k) {
        primitives.push_back({toFloat2(offset + points[k]),
                              toFloat2(offset + points[(k + 1) % points.size()]), size,
                              layout::GEOMETRY_SEGMENT, index});
      }
    }
  }
  return primitives;
}

std::span<const std::uint32_t> PrimitiveGrid::near(glm::dvec2 fractionOfWorld) const {
  const glm::dvec2 count(squares.x, squares.y);
  const glm::uvec2 at(glm::clamp(fractionOfWorld * count, glm::dvec2(0), count - 1.0));
  const std::size_t square = std::size_t{at.y} * squares.x + at.x;
  return std::span(listed).subspan(starts[square], starts[square + 1] - starts[square]);
}

PrimitiveGrid gridOfPrimitives(const Settings& settings, std::span<const Component> components,
                               std::span<const layout::Primitive> primitives, double margin,
                               std::uint32_t balls) {
  const double mostSquares = std::clamp(balls, 1U << 16, 1U << 20);
  const double side = std::max(margin / 2, std::sqrt(settings.area() / mostSquares));
  const glm::ivec2 count(glm::clamp(settings.size / side, 1.0, mostSquares));
  const glm::dvec2 square = settings.size / glm::dvec2(count);
  const double reach = margin + glm::length(square) / 2;

  std::vector<std::pair<std::uint32_t, std::uint32_t>> entries;
  for (std::uint32_t index = 0; index < primitives.size(); ++index) {
    const Band band = sweptBand(components[primitives[index].component], primitives[index]);
    glm::dvec2 low = glm::floor((glm::min(band.a, band.b) - band.outer - margin) / square);
    glm::dvec2 high = glm::floor((glm::max(band.a, band.b) + band.outer + margin) / square);
    for (int axis = 0; axis < 2; ++axis) {
      const double beyond = settings.isPeriodic(axis) ? count[axis] : 0;
      low[axis] = std::clamp(low[axis], -beyond, count[axis] + beyond - 1);
      high[axis] = std::clamp(high[axis], -beyond, count[axis] + beyond - 1);
    }
    for (auto y = static_cast<int>(low.y); y <= high.y; ++y) {
      for (auto x = static_cast<int>(low.x); x <= high.x; ++x) {
        const double distance = distanceToSegment((glm::dvec2(x, y) + 0.5) * square, band.a, band.b);
        if (distance > band.outer + reach || distance < band.inner - reach) continue;
        entries.emplace_back((y + count.y) % count.y * count.x + (x + count.x) % count.x, index);
      }
    }
  }
  std::ranges::sort(entries);
  entries.erase(std::unique(entries.begin(), entries.end()), entries.end());

  PrimitiveGrid grid{{static_cast<std::uint32_t>(count.x), static_cast<std::uint32_t>(count.y)}};
  grid.starts.resize(std::size_t{grid.squares.x} * grid.squares.y + 1);
  for (const auto& [at, primitive] : entries) {
    grid.starts[at + 1]++;
    grid.listed.push_back(primitive);
  }
  std::partial_sum(grid.starts.begin(), grid.starts.end(), grid.starts.begin());
  return grid;
}

}  // namespace balls
