// A pair's own `sigma` or table may give two balls a core that is wider than they are. Balls are placed by
// their radii, so they may start deep within it.
#pragma once

#include "engine/frame_state.hpp"

namespace balls {

bool hasWideCores(const FrameState& frame);

/// Moves balls apart that are within a core by more than this share of it, as far as there is room, with no
/// change of velocity.
void partWideCores(System& system, double tolerance);

}  // namespace balls
