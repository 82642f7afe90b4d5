#include "broadphase/list_run.h"

// Right after a sort. A work-item owns a ball and its list.
KERNEL listNeighbours(STEP_AND_BALLS, global EpochStatus* status, GRID_PARAMETERS, NEIGHBOUR_PARAMETERS) {
  if (isHalted(status, &step)) return;
  const Grid grid = BEGIN_GRID;
  FOR_EACH (i, step.count) {
    if (sortedPositions) sortedPositions[i] = positions[i];
    uint count = 0;
    const float radius = properties[i & step.propertyMask].radius;
    WITH_RUNS_AROUND(&step, &grid, positions[i], radius, cutoffTowards(hood, radius, level), hood.skin,
                     count = listRun(&step, positions, properties, 0, hood, neighbours, i, slots, count))
    neighbourCounts[i] = closeList(hood, neighbours, i, count);
  }
}
