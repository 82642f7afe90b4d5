#pragma once

#include "compute/kernel.hpp"
#include "layouts/forces.h"
#include "layouts/status.h"
#include "layouts/step.h"

namespace balls {

/// What the kernels of one step's forces share.
struct ForceLaunch {
  const layout::Step& step;
  const Buffer<layout::EpochStatus>& status;
  /// LOAD_PARAMETERS of kernels/forces/load.h.
  std::tuple<BufferRef, layout::ForceLoad> load;
  /// Whether no kernel has given every ball a force yet. See addForce().
  std::uint32_t isFirst = 1;
};

}  // namespace balls
