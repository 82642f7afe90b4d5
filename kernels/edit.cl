// Finding and changing single balls. A work-item owns its balls.
#include "balls.h"

// Run twice. The first run finds the least gap between the point and a ball, 0 if it is inside one;
// the second finds the lowest id at that gap. Non-negative floats sort like their bits.
KERNEL findNearest(const Step step, BALL_BUFFERS, const int2 point, const float within, const uint secondRun,
                   global uint* gapAndId) {
  FOR_EACH (i, step.count) {
    const float radius = shapes[i & step.shapeMask].radius;
    const float gap = max(0.0f, length(separation(&step, point, positions[i])) - radius);
    if (gap > within) continue;
    if (!secondRun) {
      atomic_min(&gapAndId[0], as_uint(gap));
    } else if (as_uint(gap) == gapAndId[0]) {
      atomic_min(&gapAndId[1], ids[i]);
    }
  }
}

KERNEL findSlot(const uint count, global const uint* ids, const uint id, global uint* slot) {
  FOR_EACH (i, count) {
    if (ids[i] == id) *slot = i;
  }
}

KERNEL removeFromId(const uint count, global uint* ids, const uint firstId) {
  FOR_EACH (i, count) {
    if (ids[i] >= firstId) ids[i] = NO_BALL;
  }
}
