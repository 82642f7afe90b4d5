// A step keeps only the pressure that attraction makes. This finds the rest of its stress.
#define WITH_SHEAR
#include "forces/attracted.h"

// Each ball gets its half of its pairs' (xx - yy) / 2 and xy. A work-item owns a ball, and only reads others.
KERNEL findShears(STEP_AND_SOLVER_ARRAYS, GRID_PARAMETERS, NEIGHBOUR_PARAMETERS,
                  global const Interaction* interactions, global const PotentialPiece* pieces,
                  global float2* shears) {
  const Grid grid = BEGIN_GRID;
  FOR_EACH (i, step.count) {
    if (ids[i] == NO_BALL) continue;
    Attracted ball = {
        .step = &step,
        .positions = positions,
        .ids = ids,
        .properties = properties,
        .materialIds = materialIds,
        .row = interactions + (materialIds ? withoutMarks(materialIds[i]) : 0) * MATERIAL_COLUMNS,
        .pieces = pieces,
        .i = i,
        .position = positions[i],
        .radius = properties[i & step.propertyMask].radius};
    WITH_RUNS_AROUND(&step, &grid, ball.position, ball.radius, cutoffTowards(hood, ball.radius, level),
                     search.displacement, addRun(&ball, slots))
    shears[i] = (float2)(0.25f * totalOf(ball.stretch), 0.5f * totalOf(ball.shear));
  }
}
