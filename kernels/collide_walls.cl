#include "laws/chosen.h"
#ifdef COMPONENTS
#include "components/meet.h"
#else
#define COMPONENT_PARAMETERS const uint unused
#endif

static void meetWalls(Sweep* sweep, uint i) {
  const Step* step = sweep->step;
  const float radius = shapeOf(sweep, i).radius;
#pragma unroll
  for (int wall = 0; wall < WALL_COUNT; ++wall) {
    const float gap = wallGap(step, sweep->positions[i], radius, wall);
    if (!hasWall(step, wall) || gap >= step->reach) continue;
    const Surface surface = {
        wallNormal(wall), wallNormal(wall),        (float2)(0), gap, 0, step->restitution,
        step->friction,   FIRST_OBSTACLE_ID + wall};
    sweep->tally.wallImpulse[wall] += meetSurface(sweep, i, surface);
  }
#if LAW != LAW_SURVEY
  // However wrong a fixed step is, no centre leaves the world.
  if (step->walls & WALLS_X)
    sweep->positions[i].x = clamp(sweep->positions[i].x, -WALL_TICKS, WALL_TICKS - 1);
  if (step->walls & WALLS_Y)
    sweep->positions[i].y = clamp(sweep->positions[i].y, -WALL_TICKS, WALL_TICKS - 1);
#endif
}

// Within +-clear of the centre even the largest ball is out of the walls' reach.
static bool isClear(int2 at, int2 clear) {
  return at.x >= -clear.x - 1 && at.x <= clear.x && at.y >= -clear.y - 1 && at.y <= clear.y;
}

// Applies the law between each ball and the components and walls that it is near. A work-item owns its balls.
KERNEL collideWalls(SWEEP_PARAMETERS, global Tally* tallies, const int2 clear,
                    COMPONENT_PARAMETERS JOURNAL_PARAMETERS) {
  if (halts[step.index]) return;
  Sweep sweep = BEGIN_SWEEP;
  OPEN_JOURNAL(sweep);
  FOR_EACH (i, step.count) {
#ifdef COMPONENTS
    // A wall's rebound is part of the next step's path. If it is a long one, it is traced at once.
    const Components components = BEGIN_COMPONENTS;
    for (int round = 0; round < 3; ++round) {
      const uint2 near = vload2(0, pieceStarts + squareOf(&step, positions[i], squares.x, squares.y));
      if (near.x < near.y && !isRemoved(&sweep, i))
        meetComponents(&sweep, &components, near, i, anchors[i], round > 0);
      const int2 at = positions[i];
      if (LAW == LAW_ELASTIC || LAW == LAW_CONTACT) anchors[i] = at;
      if (isClear(at, clear) || isRemoved(&sweep, i)) break;
      meetWalls(&sweep, i);
      if (LAW == LAW_RELAX || length(separation(&step, at, positions[i])) < shapeOf(&sweep, i).radius) break;
    }
#else
    if (!isClear(positions[i], clear)) meetWalls(&sweep, i);
#endif
  }
  addTally(&tallies[get_global_id(0)], &sweep.tally);
}
