// Components taken apart into edges and round shapes, and a grid that says which of those a ball may meet.
#pragma once

#include <set>
#include <span>

#include "layouts/components.h"
#include "model/component.hpp"
#include "model/settings.hpp"

namespace balls {

/// A user's shape gets the geometry GEOMETRY_USER, whichever it is.
std::vector<layout::Primitive> primitivesOf(std::span<const Component> components);

/// In its component's frame. In a periodic world it meets the image of a ball that is nearest to this point.
glm::dvec2 middleOf(const layout::Primitive& primitive);

/// An edge that goes all round a periodic world is made longer, so that no ball meets its ends.
layout::Primitive withoutSeam(const Settings& settings, const Component& component, layout::Primitive edge);

struct PrimitiveGrid {
  layout::uint2 squares{1, 1};
  std::vector<std::uint32_t> starts{};  ///< into `listed`: of each square, and the end; then each group's
  std::vector<std::uint32_t> listed{};  ///< primitives and, in the world's squares, groups: see IS_GROUP
  std::vector<layout::PrimitiveGroup> groups{};

  [[nodiscard]] std::span<const std::uint32_t> near(glm::dvec2 fractionOfWorld) const;
  [[nodiscard]] std::span<const std::uint32_t> near(const layout::PrimitiveGroup& group,
                                                    glm::dvec2 pointInFrame) const;
};

/// Lists each still primitive, in order, in every square that comes within `margin` of it. Moving ones are
/// listed likewise in their group's grid, and the group wherever its motion takes it. `leaders` names, for
/// each component, the first that moves as one with it; by default none does. Those that are `held` may go
/// anywhere, and must lead themselves. The world's squares leave any other free body out.
PrimitiveGrid gridOfPrimitives(const Settings& settings, std::span<const Component> components,
                               std::span<const layout::Primitive> primitives, double margin,
                               double maxSquares = 1 << 20, std::span<const std::uint32_t> leaders = {},
                               const std::set<std::size_t>& held = {});

}  // namespace balls
