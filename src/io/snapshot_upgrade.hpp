#pragma once

#include "core/arrays.hpp"
#include "core/scene.hpp"

namespace balls {

/// Turns the `state_` arrays of a snapshot of format 1 into those of format 2. Throws Error if they are
/// damaged.
void upgradeSnapshot1(Arrays& state, const Scene& scene);

}  // namespace balls
