#pragma once

#include "engine/frame_state.hpp"
#include "model/scene.hpp"

namespace balls {

/// A running scene as it is shown: its components where they stand, and its joints and links with them. A
/// joint that has broken names no component.
Scene standingScene(Scene scene, const FrameState& frame);

/// Lets each body start inside whatever it is near, since an edit in mid-run may have put something where it
/// starts. Otherwise the scene would not open again.
void allowOverlaps(Scene& scene);

}  // namespace balls
