#include "distant/targets.h"

// Sums the pull of every ball on every other. A work-item owns its balls, and only reads the others.
KERNEL sumDirectly(DISTANT_PARAMETERS) {
  local uint scratch[FORCE_LOADS];
  if (hasCollisionsLeft(status, &step)) return;
  ForceLoad load = {0};
  FOR_EACH (row, (step.count + LANES - 1) / LANES) {
    const uint first = row * LANES;
    uint slots[LANES];
    for (uint n = 0; n < LANES; ++n) slots[n] = min(first + n, step.count - 1);
    const Targets own = targetsIn(slots, THE_BALLS, law);
    Pull pull = {0};
#pragma unroll 4
    for (uint j = 0; j < step.count; ++j) {
      const int2 at = positions[j];
      const float source = step.mayRemove && ids[j] == NO_BALL ? 0 : SOURCE_OF(j);
      addSource(&pull, ACROSS(own, at, law), UP(own, at, law),
                LANE_NUMBERS == (int)(j - first) ? (Lanes)(0) : (Lanes)(source),
                own.core + law.core * properties[j & step.propertyMask].radius);
    }
    applyPull(&pull, slots, min((uint)LANES, step.count - first), THE_BALLS, status, law, isFirst, &load);
  }
  REPORT_LOAD(load, scratch);
}
