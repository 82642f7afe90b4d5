// An impact on a body or a tied ball depends on all that is joined to it. The laws therefore only note such a
// blow, and the mechanism deals it: see bodies/blows.h. A ball that awaits one can have no other in that
// step.
#pragma once

#include "laws/surface.h"

INLINE uint marksOf(const SolverContext* solver, uint i) {
  return WITH_MATERIALS && solver->materialIds ? solver->materialIds[i] : 0;
}

// A tied ball may have many blows from free ones.
INLINE bool isAwaitedPair(const SolverContext* solver, uint i, uint j) {
  const uint a = marksOf(solver, i), b = marksOf(solver, j);
  return (a | b) & IS_TIED && (a & b & IS_TIED ? a | b : a & IS_TIED ? b : a) & IS_AWAITED;
}

// Returns false if there is no room.
INLINE bool listBlow(SolverContext* solver, Blow blow) {
#if WITH_MATERIALS
  const uint place = atomic_inc(&flagsOf(solver->status, solver->step)->blows);
  solver->counters.crowded += place >= BLOW_ROOM(solver->step->count);
  if (place >= BLOW_ROOM(solver->step->count)) return false;
  solver->blows[place] = blow;
  solver->blows[place].ids =
      (uint2)(blow.boundary == 0 ? solver->ids[blow.slots.x] : NO_BALL, solver->ids[blow.slots.y]);
#endif
  return true;
}

// Returns whether the impact of two balls is the mechanism's. `normal` points at the second.
INLINE bool deferImpact(SolverContext* solver, uint i, uint j, float2 normal, float since,
                        Material material) {
  const uint a = marksOf(solver, i), b = marksOf(solver, j);
  if (!((a | b) & IS_TIED)) return false;
  const float squared = inner(normal, normal);
  const float2 unit = squared > 0 ? normal * rsqrt(squared) : (float2)(0, 1);
  if (!listBlow(solver, (Blow){.slots = (uint2)(i, j),
                               .normal = unit,
                               .toCentre = unit,
                               .since = since,
                               .restitution = material.restitution,
                               .friction = material.friction}))
    return false;
  if (!(a & IS_TIED) || b & IS_TIED) solver->materialIds[i] = a | IS_AWAITED;
  if (!(b & IS_TIED) || a & IS_TIED) solver->materialIds[j] = b | IS_AWAITED;
  return true;
}

INLINE bool isForMechanism(const SolverContext* solver, uint i, const Surface* surface) {
  return WITH_MATERIALS && (surface->isBody || marksOf(solver, i) & IS_TIED);
}

// For a surface of which that is so. A scattering kernel gives the `change` of velocity that it wants, and a
// solid none. Returns whether the blow will be dealt in this step; if not, the next step finds it again.
INLINE bool deferBounce(SolverContext* solver, uint i, const Surface* surface, float since, float2 change) {
#if WITH_MATERIALS
  if (!solver->blows || solver->materialIds[i] & IS_AWAITED) return false;
  solver->counters.late += since > 0.999f * solver->step->h;  // it was there already, for want of room
  const float extra = sqrt(inner(change, change));
  if (!listBlow(solver, (Blow){.slots = (uint2)(i),
                               .normal = extra > 0 ? change / extra : surface->normal,
                               .toCentre = surface->normal,
                               .carried = surface->velocity + tangentOf(surface->normal) * beltOf(surface),
                               .boundary = surface->boundary ? surface->boundary
                                                             : (int)(surface->id - FIRST_OBSTACLE_ID) + 1,
                               .since = since,
                               .restitution = surface->material.restitution,
                               .friction = extra > 0 ? 0 : surface->material.friction,
                               .extra = extra}))
    return false;
  solver->materialIds[i] |= IS_AWAITED;
#endif
  return true;
}
