#pragma once

#include "compute/kernel.hpp"
#include "engine/frame_state.hpp"
#include "engine/storage/ball_store.hpp"
#include "layouts/step.h"

namespace balls {

inline constexpr const char* queryKernels = "edits/queries.cl";

/// Runs a kernel of kernels/FILE that takes STEP_AND_BALLS, and then `arguments`.
template <typename... Arguments>
void runOnBalls(const FrameState& frame, const char* file, const char* kernel,
                const Arguments&... arguments) {
  Kernel(frame.device(), file, kernel)
      .run(frame.device().spread(frame.count(), 1024), frame.nextStep(), frame.store().buffers().arguments(),
           arguments...);
}

}  // namespace balls
