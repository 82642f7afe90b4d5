// Measures overlaps, and moves balls apart, outside the steps.
#pragma once

#include "engine/frame_state.hpp"
#include "model/measurements.hpp"

namespace balls {

/// `displacement` is how far any ball is from where it was sorted.
Overlaps measureOverlaps(const System& system, double displacement);

/// Until the worst overlap, in diameters, is within `tolerance`, or gets no better.
void moveApart(System& system, double tolerance);

}  // namespace balls
