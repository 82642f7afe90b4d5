// Applies the law between a ball, where it is at the end of the step, and the components and walls there.
#pragma once
#include "laws/reactions.h"
#ifdef COMPONENTS
#include "components/find_surface.h"

#endif

// Runs the statement for each `surface` within `reach` of ball `i`.
#if defined(COMPONENTS) && LAW != LAW_ELASTIC
#define WITH_COMPONENTS(reach, statement)                                                            \
  for (Near rest = near; hasNear(solver->step, components, &rest);) {                                \
    Surface surface;                                                                                 \
    if (findSurface(solver, components, nextNear(components, &rest), i, reach, &surface)) statement; \
  }
#else
#define WITH_COMPONENTS(reach, statement)
#endif
#define WITH_SURFACES(reach, statement)                                                            \
  WITH_COMPONENTS(reach, statement)                                                                \
  if (!isClear(solver->positions[i], clear)) {                                                     \
    const Material ofWalls = materialOnWalls(solver, i);                                           \
    _Pragma("unroll") for (int wall = 0; wall < WALL_COUNT; ++wall) {                              \
      const Surface surface = surfaceOfWall(                                                       \
          solver->step, wall, wallGap(solver->step, solver->positions[i], radius, wall), ofWalls); \
      if (hasWall(solver->step, wall) && surface.gap < (reach)) statement;                         \
    }                                                                                              \
  }

// However wrong a fixed step is, no centre leaves the world.
INLINE int2 withinWalls(const Step* step, int2 position) {
  if (step->walls & WALLS_X) position.x = clamp(position.x, -WALL_TICKS, WALL_TICKS - 1);
  if (step->walls & WALLS_Y) position.y = clamp(position.y, -WALL_TICKS, WALL_TICKS - 1);
  return position;
}

#if LAW == LAW_CONTACT
INLINE int2 meetTouching(SolverContext* solver, const Components* components, uint i,
                         SurfaceContact* contacts, SurfaceCount count) {
  const float mass = ballOf(solver, i).mass;
  Body ball = meetSurfaceContacts(solver, i, contacts, count);
  ball.position = withinWalls(solver->step, ball.position);
  storeBody(solver, i, &ball);
  FOR_EACH_CONTACT (k, 0, count) {
    passOn(solver, components, &contacts[k].surface, contacts[k].change * mass, ball.position, ball.radius,
           contacts[k].push.z * mass * ball.radius, contacts[k].hits);
#ifdef BODIES
    if (contacts[k].surface.isBody)
      atomic_inc(&components->movers[components->table[-contacts[k].surface.boundary - 1].mover].touches);
#endif
    solver->counters.wallHits += contacts[k].hits;
  }
  return ball.position;
}

// For a ball that an impact has driven into a surface, no more than `straight` seconds ago. The forces that
// hold it stay as they are.
INLINE void passOnImpact(SolverContext* solver, const Components* components, uint i, const Surface* surface,
                         float straight) {
  const Step* step = solver->step;
  Body ball = loadBody(solver, i);
  const float parting = inner(ball.velocity - surface->velocity, surface->normal);
  if (!(parting < 0) || isForMechanism(solver, i, surface)) return;
  const float since = min(straight, surface->gap / parting);
  const float2 atTouch = velocityThen(solver, i, &ball, since);
  const float closing = inner(surface->velocity - atTouch, surface->normal);
  if (!(closing > minImpactSpeed(step, ball.load * ball.inverseMass, ball.radius))) return;
  const float2 change = strikeSurface(surface, &ball, atTouch);
  ball.position = withinWalls(step, shifted(step, ball.position, change * since));
  storeBody(solver, i, &ball);
  passOn(solver, components, surface, change / ball.inverseMass, ball.position, ball.radius, 0, 1);
  solver->counters.wallHits++;
  noteHit(solver, i, surface->boundary, surface->normal, closing, length(change), since);
  noteSurface(solver, i, FLAG_SURFACE_SREFLECT, surface->boundary, since);
}

// Collects the surfaces, and meets them together. Returns the ball's new position.
INLINE int2 meetAllSurfaces(SolverContext* solver, const Components* components, Near near, int2 clear,
                            uint i) {
  const float radius = ballOf(solver, i).radius;
  // Nearly every ball has one surface, or two in a corner. On a GPU its neighbours would wait if those two
  // cases had code of their own.
  Surface first = surfaceOfWall(solver->step, 0, 0, solver->step->material), second = first;
  uint count = 0;
  WITH_SURFACES(KEPT_GAP * radius, count = addToTwo(&first, &second, count, surface, radius))
  if (count == 0 && !solver->contactStates[i].logged) return solver->positions[i];
#if defined(COMPONENTS) || WITH_EXTRAS
  if (count > 2) {
    SurfaceContact all[MAX_SURFACES];
    count = 0;
    WITH_SURFACES(KEPT_GAP * radius, count = addSurface(solver, all, count, surface, radius))
    return meetTouching(solver, components, i, all, (SurfaceCount){count, count});
  }
#endif
  SurfaceContact two[2] = {{first}, {second}};
  return meetTouching(solver, components, i, two, (SurfaceCount){count, 2});
}
#else
// Meets each surface at once. Returns the ball's new position.
INLINE int2 meetAllSurfaces(SolverContext* solver, const Components* components, Near near, int2 clear,
                            uint i) {
  const float radius = ballOf(solver, i).radius;
  WITH_SURFACES(0, passOn(solver, components, &surface, surface.normal * meetSurface(solver, i, surface),
                          solver->positions[i], radius, 0, 0))
  if (LAW != LAW_SURVEY) solver->positions[i] = withinWalls(solver->step, solver->positions[i]);
  return solver->positions[i];
}
#endif
