#include "laws/chosen.h"
#ifdef COMPONENTS
#include "components/meet.h"
#else
#define COMPONENT_PARAMETERS const uint unused
#endif

static void meetWalls(SolverContext* solver, uint i, float impulses[WALL_COUNT]) {
  const Step* step = solver->step;
  const float radius = ballOf(solver, i).radius;
#pragma unroll
  for (int wall = 0; wall < WALL_COUNT; ++wall) {
    const float gap = wallGap(step, solver->positions[i], radius, wall);
    if (!hasWall(step, wall) || gap >= step->reach) continue;
    const Surface surface = {
        wallNormal(wall), wallNormal(wall),        (float2)(0), gap, 0, step->restitution,
        step->friction,   FIRST_OBSTACLE_ID + wall};
    impulses[wall] += meetSurface(solver, i, surface);
  }
#if LAW != LAW_SURVEY
  // However wrong a fixed step is, no centre leaves the world.
  if (step->walls & WALLS_X)
    solver->positions[i].x = clamp(solver->positions[i].x, -WALL_TICKS, WALL_TICKS - 1);
  if (step->walls & WALLS_Y)
    solver->positions[i].y = clamp(solver->positions[i].y, -WALL_TICKS, WALL_TICKS - 1);
#endif
}

// Within +-clear of the centre even the largest ball is out of the walls' reach.
static bool isClear(int2 at, int2 clear) {
  return at.x >= -clear.x - 1 && at.x <= clear.x && at.y >= -clear.y - 1 && at.y <= clear.y;
}

// Applies the law between each ball and the components and walls that it is near. A work-item owns its balls,
// and its element of `wallImpulses`.
KERNEL collideWalls(SOLVER_PARAMETERS, STRAY_PARAMETERS, global float4* wallImpulses, const int2 clear,
                    COMPONENT_PARAMETERS JOURNAL_PARAMETERS) {
  if (isHalted(status, &step)) return;
  SolverContext solver = BEGIN_SOLVER;
  OPEN_JOURNAL(solver);
  float impulses[WALL_COUNT] = {0};
  FOR_EACH (i, step.count) {
    const int2 start = positions[i];
#ifdef COMPONENTS
    // A wall's rebound is part of the next step's path. If it is a long one, it is traced at once.
    const Components components = BEGIN_COMPONENTS;
    int2 at = start;
    for (int round = 0; round < 3; ++round) {
      const uint2 near = vload2(0, primitiveStarts + squareOf(&step, at, squares.x, squares.y));
      if (near.x < near.y && !isRemoved(&solver, i)) {
        meetComponents(&solver, &components, near, i, previousPositions[i], round > 0);
        at = positions[i];
      }
      if (LAW == LAW_ELASTIC || LAW == LAW_CONTACT) previousPositions[i] = at;
      if (isClear(at, clear) || isRemoved(&solver, i)) break;
      meetWalls(&solver, i, impulses);
      const float rebound = separationSquared(&step, at, positions[i]);
      at = positions[i];
      if (LAW == LAW_RELAX || rebound < square(ballOf(&solver, i).radius)) break;
    }
#else
    if (isClear(start, clear)) continue;
    meetWalls(&solver, i, impulses);
    const int2 at = positions[i];
#endif
    if (sortedPositions && (at.x != start.x || at.y != start.y))
      checkStray(flagsOf(status, &step), strayOf(&step, sortedPositions[i], at, strayLimit.rise), strayLimit);
  }
  const float4 own = (float4)(impulses[0], impulses[1], impulses[2], impulses[3]);
  if (wallImpulses && any(own != 0)) wallImpulses[get_global_id(0)] += own;
  reportCounters(status, solver.counters);
}
