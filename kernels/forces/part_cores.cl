// Parts balls that have no hard core and start too close, where the search for touching pairs would miss
// them.
#include "broadphase/neighbours.h"

// Right after a sort. A work-item owns its balls' shifts, and only reads the positions. `worst` gets the bits
// of the deepest overlap, as a share of its core.
KERNEL findCoreShifts(STEP_AND_BALLS, GRID_PARAMETERS, global const Interaction* interactions,
                      const float widestCore, const float longestShift, global float2* shifts,
                      global uint* worst) {
  const Grid grid = BEGIN_GRID;
  float deepest = 0;
  FOR_EACH (i, step.count) {
    if (ids[i] == NO_BALL) continue;
    global const Interaction* ofBall =
        interactions + (materialIds ? withoutMarks(materialIds[i]) : 0) * MATERIAL_COLUMNS;
    float2 shift = 0;
    WITH_RUNS_AROUND(&step, &grid, positions[i], 0, 0, widestCore, {
      for (uint j = slots.x; j < slots.y; ++j) {
        if (j == i || ids[j] == NO_BALL) continue;
        global const Interaction* with = ofBall + (materialIds ? withoutMarks(materialIds[j]) : 0);
        const float2 apart = separation(&step, positions[i], positions[j]);
        const float core = with->core * with->sigma;
        const float distance = length(apart);
        if (!(distance < core)) continue;
        deepest = max(deepest, 1 - distance / core);
        // Balls at one point have no line of centres. The golden angle sends each its own way.
        const float angle = 2.3999632f * (ids[i] & 0xFFFF);
        const float2 normal = distance > 1e-3f * core ? apart / distance : (float2)(cos(angle), sin(angle));
        // Each goes half of the way, and a little further, which ends the rounds sooner.
        shift -= normal * (0.5f * (1.02f * core - distance));
      }
    })
    shifts[i] = shift * (longestShift / max(length(shift), longestShift));
  }
  if (deepest > 0) atomic_max(worst, as_uint(deepest));
}

KERNEL applyCoreShifts(STEP_AND_BALLS, global const float2* shifts) {
  FOR_EACH (i, step.count) {
    if (ids[i] != NO_BALL) positions[i] = shifted(&step, positions[i], shifts[i]);
  }
}
