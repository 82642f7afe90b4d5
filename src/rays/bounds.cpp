#include "rays/bounds.hpp"

#include <bit>
#include <glm/geometric.hpp>

#include "geometry/ticks.hpp"

namespace balls {
namespace {

Region boxOfPrimitive(const Component& component, const layout::Primitive& primitive) {
  const auto placed = [&](layout::float2 point) {
    return component.origin() + rotated(toDvec2(point), component.angle);
  };
  const glm::dvec2 a = placed(primitive.a), b = placed(primitive.b);
  const Region start{a, a};
  if (primitive.geometry == layout::GEOMETRY_SEGMENT) return start.with(b).grown(primitive.size);
  if (primitive.geometry == layout::GEOMETRY_ARC) return start.grown(glm::distance(a, b) + primitive.size);
  // A hollow circle is solid all round it, and a user's shape may be anywhere.
  const bool isBounded = primitive.geometry == layout::GEOMETRY_SOLID_CIRCLE ||
                         primitive.geometry == layout::GEOMETRY_FLAT_CIRCLE;
  return start.grown(isBounded ? primitive.size : never);
}

}  // namespace

std::vector<layout::float4> boundsOfPrimitives(std::span<const Component> components,
                                               std::span<const layout::Primitive> primitives, double margin) {
  constexpr std::size_t fewest = 16;
  if (primitives.size() < fewest) return {};
  const std::size_t leaves = std::bit_ceil(primitives.size());
  std::vector<Region> boxes(2 * leaves, Region::none());
  for (std::size_t k = 0; k < primitives.size(); ++k)
    boxes[leaves + k] = boxOfPrimitive(components[primitives[k].component], primitives[k]).grown(margin);
  for (std::size_t k = leaves - 1; k > 0; --k)
    boxes[k] = {glm::min(boxes[2 * k].low, boxes[2 * k + 1].low),
                glm::max(boxes[2 * k].high, boxes[2 * k + 1].high)};
  std::vector<layout::float4> corners;
  corners.reserve(boxes.size());
  for (const auto& [low, high] : boxes) corners.push_back(toFloat4(low.x, low.y, high.x, high.y));
  return corners;
}

}  // namespace balls
