// Finding and changing single balls. A work-item owns its balls.
#include "balls.h"
#include "components/neutron.h"

// Run twice. The first run finds the least gap between the point and a ball, 0 if it is inside one;
// the second finds the lowest id at that gap. Non-negative floats sort like their bits.
KERNEL findNearest(STEP_AND_BALLS, const int2 point, const float within, const uint secondRun,
                   global uint* gapAndId) {
  FOR_EACH (i, step.count) {
    const float radius = properties[i & step.propertyMask].radius;
    const float gap = max(0.0f, length(separation(&step, point, positions[i])) - radius);
    if (gap > within || ids[i] == NO_BALL) continue;
    if (!secondRun) {
      atomic_min(&gapAndId[0], as_uint(gap));
    } else if (as_uint(gap) == gapAndId[0]) {
      atomic_min(&gapAndId[1], ids[i]);
    }
  }
}

KERNEL findSlot(STEP_AND_BALLS, const uint id, global uint* slot) {
  FOR_EACH (i, step.count) {
    if (ids[i] == id) *slot = i;
  }
}

KERNEL removeFromId(STEP_AND_BALLS, const uint firstId) {
  FOR_EACH (i, step.count) {
    if (ids[i] >= firstId) ids[i] = NO_BALL;
  }
}

// Lists the discs (x, y, radius) that reach into a rectangle, in no fixed order. `found` counts them all,
// even those that there is no room to list.
KERNEL findWithin(STEP_AND_BALLS, const int2 centre, const float2 halfSize, global uint* found,
                  const uint room, global float4* discs) {
  FOR_EACH (i, step.count) {
    const float2 offset = separation(&step, centre, positions[i]);
    const float radius = properties[i & step.propertyMask].radius;
    if (ids[i] == NO_BALL || fabs(offset.x) > halfSize.x + radius || fabs(offset.y) > halfSize.y + radius)
      continue;
    const uint index = atomic_inc(found);
    if (index < room) discs[index] = (float4)(offset, radius, 0);
  }
}

KERNEL applyBrush(STEP_AND_BALLS, const Brush brush) {
  FOR_EACH (i, step.count) {
    const float2 inward = separation(&step, positions[i], brush.centre);
    const float distance = length(inward);
    if (distance > brush.radius) continue;
    const float turns =
        philox((uint4)(ids[i], step.stamp, as_uint(velocities[i].x), 1), step.seed).x * 0x1p-31f;
    velocities[i] = velocities[i] * brush.scale + inward * (brush.pull / max(distance, 0.2f * brush.radius)) +
                    brush.jiggle * (float2)(cospi(turns), sinpi(turns));
    if (brush.erase) ids[i] = NO_BALL;
  }
}
