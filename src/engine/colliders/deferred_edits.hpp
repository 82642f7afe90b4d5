#pragma once

#include "engine/frame_state.hpp"

namespace balls {

/// Between two epochs: takes away the components that have broken, and has balls grow and split as rules have
/// decided. Returns whether anything has changed.
bool applyDeferredEdits(System& system);

}  // namespace balls
