// Sums the attraction of a ball's neighbours. Each pair is taken from both ends, which costs less than the
// cells or the atomics that would let one end write to the other.
#include "forces/attracted.h"
#include "forces/forces.h"

// A work-item owns a ball, and only reads the others' positions.
// Without lists it searches the bins, as far as any ball has strayed.
KERNEL applyForces(STEP_AND_SOLVER_ARRAYS, global EpochStatus* status, GRID_PARAMETERS, NEIGHBOUR_PARAMETERS,
                   global const Interaction* interactions, global const PotentialPiece* pieces,
                   const uint isFirst) {
  local CounterSums sums;
  if (hasCollisionsLeft(status, &step)) return;
  const Grid grid = BEGIN_GRID;

  CollisionCounters counters = {0};
  FOR_EACH (i, step.count) {
    if (step.mayRemove && ids[i] == NO_BALL) continue;
    const BallProperties shape = properties[i & step.propertyMask];
    Attracted ball = {
        &step,        positions,
        ids,          properties,
        materialIds,  interactions + (materialIds ? withoutMarks(materialIds[i]) : 0) * MATERIAL_COLUMNS,
        pieces,       i,
        positions[i], shape.radius};
    const uint count = isLiquid(&step, materialIds, i) ? 0
                       : neighbours                    ? neighbourCounts[i]
                                                       : TOO_MANY_NEIGHBOURS;
    if (count != TOO_MANY_NEIGHBOURS) {
      addListed(&ball, hood, neighbours, count);
    } else {
      WITH_RUNS_AROUND(&step, &grid, ball.position, ball.radius, cutoffTowards(hood, ball.radius, level),
                       search.displacement, addRun(&ball, slots))
    }
    const Force pull = {(float2)(totalOf(ball.forceX), totalOf(ball.forceY)) * (1 / shape.mass),
                        0.5f * totalOf(ball.energy), 0.5f * totalOf(ball.virial)};
    addForce(&step, FORCE_ARRAYS, i, pull, isFirst);
    counters.virial += (long)(pull.virial * step.h * step.virialScale);
  }
  if (step.virialScale > 0) reportGroupCounters(status, &step, counters, &sums);
}
