#pragma once

#include <span>
#include <vector>

#include "layouts/components.h"
#include "model/component.hpp"

namespace balls {

/// A tree of boxes, each as its lower left and upper right, for kernels/transport/bounds.h. Box k holds boxes
/// 2k and 2k + 1, and the second half of them are those of the primitives, grown by `margin`. It is empty if
/// there are so few that it would save no time.
std::vector<layout::float4> boundsOfPrimitives(std::span<const Component> components,
                                               std::span<const layout::Primitive> primitives, double margin);

}  // namespace balls
