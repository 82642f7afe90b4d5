#include "laws/chosen.h"

// Applies the law between each ball and the walls that it is near. A work-item owns its balls.
KERNEL collideWalls(SWEEP_PARAMETERS, global Tally* tallies, const int2 clear) {
  if (halts[step.index]) return;
  Sweep sweep = BEGIN_SWEEP;
  FOR_EACH (i, step.count) {
    // Within +-clear of the centre even the largest ball is out of the walls' reach.
    const int2 at = positions[i];
    if (at.x >= -clear.x && at.x <= clear.x && at.y >= -clear.y && at.y <= clear.y) continue;

    const float radius = shapeOf(&sweep, i).radius;
#pragma unroll
    for (int wall = 0; wall < WALL_COUNT; ++wall) {
      const float gap = wallGap(&step, positions[i], radius, wall);
      if (hasWall(&step, wall) && gap < step.reach) meetWall(&sweep, i, wall, gap);
    }
#if LAW != LAW_SURVEY
    // However wrong a fixed step is, no centre leaves the world.
    if (step.walls & WALLS_X) positions[i].x = clamp(positions[i].x, -WALL_TICKS, WALL_TICKS - 1);
    if (step.walls & WALLS_Y) positions[i].y = clamp(positions[i].y, -WALL_TICKS, WALL_TICKS - 1);
#endif
  }
  addTally(&tallies[get_global_id(0)], &sweep.tally);
}
