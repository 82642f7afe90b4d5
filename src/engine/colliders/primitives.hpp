// Components taken apart into edges and round shapes, and a grid that says which of those a ball may meet.
#pragma once

#include <span>

#include "core/apparatus.hpp"
#include "core/settings.hpp"
#include "kernels/layout.h"

namespace balls {

/// A user's shape gets the geometry GEOMETRY_USER, whichever it is.
std::vector<layout::Primitive> primitivesOf(std::span<const Component> components);

struct PrimitiveGrid {
  layout::uint2 squares{1, 1};
  std::vector<std::uint32_t> starts;  ///< into `listed`, for each square and then the end
  std::vector<std::uint32_t> listed;

  [[nodiscard]] std::span<const std::uint32_t> near(glm::dvec2 fractionOfWorld) const;
};

/// Lists each primitive, in order, in every square that comes within `margin` of anywhere its motion takes
/// it. The more `balls`, the more squares it may have.
PrimitiveGrid gridOfPrimitives(const Settings& settings, std::span<const Component> components,
                               std::span<const layout::Primitive> primitives, double margin,
                               std::uint32_t balls = UINT32_MAX);

}  // namespace balls
