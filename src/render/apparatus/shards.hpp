#pragma once

#include "engine/frame_state.hpp"
#include "model/scene.hpp"
#include "render/apparatus/strokes.hpp"

namespace balls {

/// The flying pieces of the components that have just broken, at a simulated time. They depend on nothing
/// but that and where each component stood, and no ball meets them. `timeRate` is the scene's as it starts.
Strokes shardsOf(const FrameState& frame, const Scene& scene, const Camera& camera, double time,
                 double timeRate);

}  // namespace balls
