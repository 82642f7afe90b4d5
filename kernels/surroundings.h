// Takes a ball through the components and walls that it is near.
#pragma once
#include "hits/rules.h"
#include "laws/all_surfaces.h"
#ifdef COMPONENTS
#include "components/trace.h"
#ifdef WITH_LIQUID
#include "liquid/pinch.h"
#endif
#endif

#if defined(COMPONENTS) && (LAW == LAW_ELASTIC || LAW == LAW_CONTACT)
#define TRACES 1
#else
#define TRACES 0
#endif

// The kernel's arguments that are not the solver's or the components'.
typedef struct Bounds {
  int2 clear;  // see isClear
  uint2 squares;
  global int2* previousPositions;
  global const int2* sortedPositions;
  DisplacementLimit displacementLimit;
} Bounds;

// Whether a ball is near a component or a wall.
INLINE bool isNearSurface(const Step* step, const Components* components, Bounds bounds, int2 at,
                          Near* near) {
#ifdef COMPONENTS
  *near = nearOf(step, components, bounds.squares, at);
  if (hasNear(step, components, near)) return true;
#endif
  return !isClear(at, bounds.clear);
}

// Likewise, and one that is near no component starts its next path here.
INLINE bool lookAround(const Step* step, const Components* components, Bounds bounds, uint i, int2 at,
                       Near* near) {
  const bool isNear = isNearSurface(step, components, bounds, at, near);
#if defined(COMPONENTS) && LAW != LAW_SURVEY
  if (!hasNear(step, components, near)) bounds.previousPositions[i] = at;
#endif
  return isNear;
}

#if defined(COMPONENTS) && LAW == LAW_RELAX
// A ball that others have pushed through a surface goes back to where it last was.
INLINE void keepOnOwnSide(SolverContext* solver, const Components* components, const Near allNear, uint i,
                          int2 anchor) {
  const Step* step = solver->step;
  const float radius = ballOf(solver, i).radius,
              travel = length(separation(step, anchor, solver->positions[i]));
  for (Near near = allNear; hasNearSolid(step, components, &near);) {
    const uint index = nextNear(components, &near);
    const float3 before = gapToPiece(step, components, index, anchor, radius),
                 now = gapToPiece(step, components, index, solver->positions[i], radius);
    if (inner(before.xy, now.xy) < 0 && before.z + now.z + 2 * radius <= 1.01f * travel)
      solver->positions[i] = anchor;
  }
}
#else
#define keepOnOwnSide(solver, components, allNear, i, anchor)
#endif

INLINE void meetSurroundings(SolverContext* solver, const Components* components, Bounds bounds, uint i) {
  const Step* step = solver->step;
  const int2 start = solver->positions[i];
  Near near;
  if (!lookAround(step, components, bounds, i, start, &near) || isRemoved(solver, i)) return;
#if defined(COMPONENTS) && defined(WITH_LIQUID)
  if (step->isPressed && solver->materialIds[i] & IS_LIQUID)
    near.passes = yieldingOf(step, components, near, ballOf(solver, i).radius);
#endif

  const int2 sorted = bounds.sortedPositions ? bounds.sortedPositions[i] : start;
#if TRACES
  const bool isTraced = hasNear(step, components, &near);
  if (isTraced) {
    const bool isLoaded = LAW == LAW_CONTACT && solver->contactStates[i].load > 0;
    // What the law shifts a ball by is part of its next path.
    if (tracePath(solver, components, near, bounds.clear, i,
                  (Path){bounds.previousPositions[i], step->h, .isHeld = isLoaded},
                  bounds.previousPositions + i) ||
        isRemoved(solver, i)) {
      applySpeedUp(solver, i);
      return;
    }
  }
#else
  const bool isTraced = false;
#endif
  keepOnOwnSide(solver, components, near, i, bounds.previousPositions[i]);
  const int2 at = meetAllSurfaces(solver, components, near, bounds.clear, i);
  keepOnOwnSide(solver, components, near, i, bounds.previousPositions[i]);
  applySpeedUp(solver, i);
#if defined(COMPONENTS) && LAW != LAW_SURVEY
  if (!isTraced) bounds.previousPositions[i] = solver->positions[i];
#endif
  if (bounds.sortedPositions && (at.x != start.x || at.y != start.y))
    checkDisplacement(flagsOf(solver->status, step),
                      displacementOf(step, sorted, at, bounds.displacementLimit.rise),
                      bounds.displacementLimit);
}

// Whether a touch lies where one of its balls never was. A path that is taken back past a bounce runs through
// the surface, and may seem to graze a ball on the other side.
INLINE bool isBehindSolid(const SolverContext* solver, const Components* components, Bounds bounds,
                          uint2 pair, float since) {
#ifdef COMPONENTS
  const Step* step = solver->step;
  const float touching = ballOf(solver, pair.x).radius + ballOf(solver, pair.y).radius;
  if (separationSquared(step, solver->positions[pair.x], solver->positions[pair.y]) < square(touching))
    return false;
#pragma unroll 1
  for (int side = 0; side < 2; ++side) {
    const uint i = side ? pair.y : pair.x;
    const float radius = ballOf(solver, i).radius;
    const int2 then = shifted(step, solver->positions[i], solver->velocities[i] * -since);
    for (Near near = nearOf(step, components, bounds.squares, then); hasNearSolid(step, components, &near);)
      if (gapToPiece(step, components, nextNear(components, &near), then, radius).z < -SLOP * radius)
        return true;
  }
#endif
  return false;
}

#if TRACES
// A trace counts on a round surface to fall away as the ball flies on, but a shift need not go the way that
// it flies.
IN_CONTEXT void liftOutOfSolids(SolverContext* solver, const Components* components, const Near allNear,
                                uint i) {
  const float slop = SLOP * ballOf(solver, i).radius;
  Tracer tracer = {i, {solver->positions[i]}};
  for (Near near = allNear; hasNear(solver->step, components, &near);) {
    Surface surface;
    if (findSurface(solver, components, nextNear(components, &near), i, -slop, &surface))
      lift(solver, components, &tracer, &surface, -surface.gap);
  }
}
#endif

// For a ball that another has struck so long before the end of the step, after collideWalls. Returns whether
// anything has turned it.
INLINE bool meetSurfacesAgain(SolverContext* solver, const Components* components, Bounds bounds, uint i,
                              float since) {
  const Step* step = solver->step;
  const int2 start = solver->positions[i];
  Near near;
  if (!isNearSurface(step, components, bounds, start, &near) || isRemoved(solver, i)) return false;
  const float2 before = solver->velocities[i];

#if LAW == LAW_CONTACT
  const float radius = ballOf(solver, i).radius;
  const int2 clear = bounds.clear;
  WITH_SURFACES(0, passOnImpact(solver, components, i, &surface, since))
#else
  meetAllSurfaces(solver, components, near, bounds.clear, i);
#if TRACES
  // A shift that meets nothing but monitors stays a part of the next step's path. The walls are left out of
  // that choice, since a ball far from any component gets here only by how widely those are listed.
  const Path shift = {bounds.previousPositions[i], max(since, 1e-6f * step->h), as_uint(since) & 0xFFFFF};
  if (hasNear(step, components, &near) &&
      firstCrossing(solver, components, near, (int2)(INT_MAX), i, &shift).id) {
    if (!tracePath(solver, components, near, bounds.clear, i, shift, bounds.previousPositions + i) &&
        !isRemoved(solver, i)) {
      liftOutOfSolids(solver, components, near, i);
      bounds.previousPositions[i] = solver->positions[i];
    }
  }
#endif
#endif
  applySpeedUp(solver, i);
  return any(solver->velocities[i] != before) || any(solver->positions[i] != start);
}
