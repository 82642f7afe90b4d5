// A heap is many balls on one spot. All its pairs overlap, and to list and meet them would take one launch
// longer than a display's watchdog allows.
#pragma once

#include "engine/frame_state.hpp"
#include "model/measurements.hpp"

namespace balls {

/// If the overlaps that were `found` are those of heaps, gives their balls free places nearby.
void scatterHeaps(System& system, const Overlaps& found);

}  // namespace balls
