#include "laws/reactions.h"
#ifdef COMPONENTS
#include "components/trace.h"
#else
#define COMPONENT_PARAMETERS const uint unused
typedef int Near;
#endif

// The contact law collects a ball's surfaces, and meets them together. The others meet each at once.
#if LAW == LAW_CONTACT
#define MEET(surface) addSurface(solver, &touching, surface, radius)

INLINE void meetTouching(SolverContext* solver, const Components* components, uint i,
                         const Touching* touching, Hold* holds, uint count) {
  for (uint k = 0; k < count; ++k) holds[k] = (Hold){touching->surfaces[k]};
  meetHolds(solver, i, holds, count);
  for (uint k = 0; k < count; ++k) {
    passOn(solver, components, &holds[k].surface, holds[k].change * ballOf(solver, i).mass, holds[k].hits);
    solver->counters.wallHits += holds[k].hits;
  }
}
#else
#define MEET(surface) passOn(solver, components, &surface, surface.normal* meetSurface(solver, i, surface), 0)
#endif

// Applies the law where the ball is at the end of the step.
INLINE void meetAllSurfaces(SolverContext* solver, const Components* components, Near near, uint i) {
  const Step* step = solver->step;
  const float radius = ballOf(solver, i).radius;
#if LAW == LAW_CONTACT
  const float reach = KEPT_GAP * radius;
  Touching touching;
  touching.count = 0;
#else
  const float reach = 0;
#endif
#if defined(COMPONENTS) && LAW != LAW_ELASTIC
  for (Surface surface; hasNear(step, components, &near);) {
    if (findSurface(solver, components, nextNear(components, &near), i, reach, &surface)) MEET(surface);
  }
#endif
#pragma unroll
  for (int wall = 0; wall < WALL_COUNT; ++wall) {
    const Surface surface = surfaceOfWall(step, wall, wallGap(step, solver->positions[i], radius, wall));
    if (hasWall(step, wall) && surface.gap < reach) MEET(surface);
  }
#if LAW == LAW_CONTACT
  // Nearly every ball has one surface, or two in a corner.
  if (touching.count == 1) {
    Hold one[1];
    meetTouching(solver, components, i, &touching, one, 1);
  } else if (touching.count == 2) {
    Hold two[2];
    meetTouching(solver, components, i, &touching, two, 2);
  } else if (touching.count > 0 || solver->contactStates[i].logged) {
    Hold holds[MOST_SURFACES];
    meetTouching(solver, components, i, &touching, holds, touching.count);
  }
#endif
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
  FOR_EACH (i, step.count) {
    const int2 start = positions[i];
#ifdef COMPONENTS
    const Components components = BEGIN_COMPONENTS;
    Near near = nearOf(&step, &components, squares, start);
    const bool isNear = hasNear(&step, &components, &near);
#if LAW == LAW_ELASTIC || LAW == LAW_CONTACT
    if (isNear && !isRemoved(&solver, i)) tracePath(&solver, &components, near, i, previousPositions[i]);
    // What the law shifts a ball by is part of its next path.
    previousPositions[i] = isNear ? positions[i] : start;
#endif
    if ((!isNear && isClear(start, clear)) || isRemoved(&solver, i)) continue;
    meetAllSurfaces(&solver, &components, near, i);
#else
    if (isClear(start, clear)) continue;
    meetAllSurfaces(&solver, 0, 0, i);
#endif
    const int2 at = positions[i];
#if defined(COMPONENTS) && (LAW == LAW_ELASTIC || LAW == LAW_CONTACT)
    if (!isNear) previousPositions[i] = at;
#endif
    if (sortedPositions && (at.x != start.x || at.y != start.y))
      checkStray(flagsOf(status, &step), strayOf(&step, sortedPositions[i], at, strayLimit.rise), strayLimit);
  }
  if (wallImpulses && any(solver.wallImpulses != 0)) wallImpulses[get_global_id(0)] += solver.wallImpulses;
  reportCounters(status, solver.counters);
}
