// The balls that a work-item finds the pull on.
#pragma once
#include "distant/pull.h"
#include "forces/forces.h"

#define DISTANT_PARAMETERS \
  STEP_AND_BALLS, global EpochStatus *status, LOAD_PARAMETERS, const DistantLaw law, const uint isFirst

typedef struct Targets {
  IntLanes x, y;  // in ticks
  Lanes core;
} Targets;

// Towards a point, in units.
#define ACROSS(targets, point, law) (asLanes((point).x - (targets).x) * (law).unitsPerTick.x)
#define UP(targets, point, law) (asLanes((point).y - (targets).y) * (law).unitsPerTick.y)

INLINE Targets targetsIn(const uint* slots, STEP_AND_BALLS, DistantLaw law) {
  int x[LANES], y[LANES];
  float cores[LANES];
  for (uint n = 0; n < LANES; ++n) {
    x[n] = positions[slots[n]].x;
    y[n] = positions[slots[n]].y;
    cores[n] = law.core * properties[slots[n] & step.propertyMask].radius;
  }
  return (Targets){loadLanes(x), loadLanes(y), loadLanes(cores)};
}

// To the first `count` of the slots. Each ball has half of its pairs' energy.
INLINE void applyPull(const Pull* pull, const uint* slots, uint count, STEP_AND_BALLS,
                      global EpochStatus* status, DistantLaw law, uint isFirst, ForceLoad* load) {
  float x[LANES], y[LANES], potential[LANES], tide[LANES];
  storeLanes(pull->x, x);
  storeLanes(pull->y, y);
  storeLanes(pull->potential, potential);
  storeLanes(pull->tide, tide);
  for (uint n = 0; n < count; ++n) {
    const uint i = slots[n];
    if (step.mayRemove && ids[i] == NO_BALL) continue;
    const float source = SOURCE_OF(i);
    const float scale = source / properties[i & step.propertyMask].mass * law.coupling * law.unitsPerMetre;
    const float2 acceleration = (float2)(x[n], y[n]) * scale;
    addForce(&step, FORCE_ARRAYS, i, (Force){acceleration, -0.5f * source * (law.coupling * potential[n])},
             isFirst);
    load->orbiting = max(load->orbiting, fabs(scale) * tide[n] * law.unitsPerMetre);
    load->pulled = max(load->pulled, sqrt(inner(acceleration, acceleration)));
  }
}

#define THE_BALLS step BALL_ARRAYS(AS_BALL_ARGUMENT)
