// The degrees of freedom that pins and rods take from linked balls.
#pragma once
#include "matter_layout.h"

#define KNOT_PARAMETERS \
  global const Knot *knots, global const uint *knotIds, global const float *bound, const uint knotCount

// Adds to `sum` for each linked ball `i` that passes the test.
#define ADD_BOUND_FREEDOMS(sum, test)                                      \
  FOR_EACH (k, knotCount) {                                                \
    const uint i = knots[k].slot;                                          \
    if (i < step.count && ids[i] == knotIds[k] && (test)) sum += bound[k]; \
  }
