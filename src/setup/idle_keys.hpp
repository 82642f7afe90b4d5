// Keys that can be read, but that the rest of the scene leaves without any effect.
#pragma once

#include "model/scene.hpp"

namespace balls {

/// Throws Error if `next` has more of them than `old`. A stored scene that has some must still open, and be
/// edited.
void requireNoNewIdleKeys(const Scene& old, const Scene& next);

}  // namespace balls
