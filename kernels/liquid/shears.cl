// A step keeps only the pressure that a liquid makes. This finds the rest of its stress.
#include "liquid/pairs.h"

// Each particle gets its half of its pairs' (xx - yy) / 2 and xy. A work-item owns it, and only reads others.
KERNEL addShears(LIQUID_PARAMETERS, global float2* shears) {
  const Grid grid = BEGIN_GRID;
  FOR_EACH (i, step.count) {
    if (!IS_PARTICLE(i)) continue;
    BEGIN_PARTICLE(own, i);
    own.velocity = flows[i].velocity;
    own.pressure = flows[i].pressure;
    PushSums sums = {(Floats)(0)};
    WITH_NEIGHBOURS(own, TOO_MANY_NEIGHBOURS, addPushes(&own, &sums, others, false))
    shears[i] += (float2)(0.25f * totalOf(sums.stretch), 0.5f * totalOf(sums.shear)) * own.area;
  }
}
