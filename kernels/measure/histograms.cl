#include "balls.h"
#include "layouts/readings.h"

// Counts the balls by speed, by height and by the logarithm of their mass, from `lows` up in steps of 1 /
// `scales`. Each histogram has one more bin, for what lies beyond. A work-group counts in its own memory
// first.
KERNEL countHistograms(STEP_AND_BALLS, const float4 lows, const float4 scales, global uint* counts) {
  local uint own[HISTOGRAM_COUNT * (HISTOGRAM_BINS + 1)];
  const uint size = HISTOGRAM_COUNT * (HISTOGRAM_BINS + 1);
  for (uint k = get_local_id(0); k < size; k += GROUP_SIZE) own[k] = 0;
  SYNC_GROUP();
  FOR_EACH (i, step.count) {
    if (ids[i] == NO_BALL) continue;
    const float4 values = (float4)(length(velocities[i]), placeOf(&step, positions[i]).y,
                                   log(properties[i & step.propertyMask].mass), 0);
    const uint4 bins = convert_uint4(fmin(fmax((values - lows) * scales, 0.0f), (float)HISTOGRAM_BINS));
    atomic_inc(&own[HISTOGRAM_SPEED * (HISTOGRAM_BINS + 1) + bins.x]);
    atomic_inc(&own[HISTOGRAM_HEIGHT * (HISTOGRAM_BINS + 1) + bins.y]);
    atomic_inc(&own[HISTOGRAM_MASS * (HISTOGRAM_BINS + 1) + bins.z]);
  }
  SYNC_GROUP();
  for (uint k = get_local_id(0); k < size; k += GROUP_SIZE) {
    if (own[k]) atomic_add(&counts[k], own[k]);
  }
}
