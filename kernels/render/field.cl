#include "balls.h"

// Sums (vx, vy, energy, 1) over each square of a coarse grid, in fixed point so that the order does not
// matter. A work-item owns its balls, and shares the sums through atomics.
KERNEL sumField(STEP_AND_BALLS, const uint2 size, const float perSpeed, const float perEnergy,
                global int* sums) {
  FOR_EACH (i, step.count) {
    if (ids[i] == NO_BALL) continue;
    global int* sum = sums + 4 * squareOf(&step, positions[i], size.x, size.y);
    const float2 velocity = velocities[i];
    atomic_add(sum, roundTicks(velocity.x * perSpeed));
    atomic_add(sum + 1, roundTicks(velocity.y * perSpeed));
    atomic_add(sum + 2, roundTicks(0.5f * properties[i & step.propertyMask].mass * inner(velocity, velocity) *
                                   perEnergy));
    atomic_inc(sum + 3);
  }
}
