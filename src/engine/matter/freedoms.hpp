#pragma once

#include <span>
#include <vector>

#include "layouts/matter.h"

namespace balls {

/// For each of the first `balls` nodes, how many of its two degrees of freedom pins and rods take away. The
/// other nodes are anchors. Balls that rods join share the loss equally, and keep at least the freedoms of
/// one rigid body.
std::vector<float> boundFreedoms(std::span<const layout::Constraint> constraints,
                                 std::span<const layout::LinkRule> rules, std::size_t balls);

}  // namespace balls
