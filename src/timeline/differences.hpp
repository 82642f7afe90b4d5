// How two scenes differ, as entries of a timeline. The view is left aside.
#pragma once

#include "model/scene.hpp"

namespace balls {

/// Parts go by their places in their lists, which may grow or shrink at the end.
Cue difference(Scene before, Scene after);

/// For scenes that differ only in that the second has more parts, anywhere in its lists.
Cue insertions(const Scene& before, const Scene& after);

}  // namespace balls
