#include "edits/maxwell.h"
#include "status.h"

// Takes a share off each velocity, or adds a random one with kT = `heat`. It comes last in a step, as one
// more impact. A work-item owns its balls.
KERNEL thermostat(STEP_AND_BALLS, global EpochStatus* status, const float slowing, const float heat) {
  if (isWithoutLists(status, &step)) return;
  FOR_EACH (i, step.count) {
    if (ids[i] == NO_BALL) continue;
    const float2 kick =
        thermalVelocity(&step, ids[i], (uint2)(0, 2), heat, properties[i & step.propertyMask].mass);
    const float2 velocity = velocities[i] + (kick - slowing * velocities[i]);
    velocities[i] = velocity;
    checkSpeed(status, &step, velocity);
  }
}
