// The degrees of freedom that pins and rods take from linked balls.
#pragma once
#include "layouts/matter.h"

#define NODE_PARAMETERS \
  global const Node *nodes, global const uint *nodeIds, global const float *bound, const uint nodeCount

// Adds to `sum` for each linked ball `i` that passes the test.
#define ADD_BOUND_FREEDOMS(sum, test)                                      \
  FOR_EACH (k, nodeCount) {                                                \
    const uint i = nodes[k].slot;                                          \
    if (i < step.count && ids[i] == nodeIds[k] && (test)) sum += bound[k]; \
  }
