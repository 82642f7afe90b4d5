// What walls and components get back from the balls that meet them.
#pragma once
#include "laws/chosen.h"
#if LAW == LAW_CONTACT
#include "laws/surfaces.h"
#include "laws/touching.h"
#endif
#include "components/optional.h"

// `impulse` is what a ball received with its centre at `position`, and `twist` its rolling resistance.
INLINE void passOn(SolverContext* solver, const Components* components, const Surface* surface,
                   float2 impulse, int2 position, float radius, float twist, uint hits) {
  if (surface->boundary == 0) {
    const int4 isWall = (uint4)(surface->id - FIRST_OBSTACLE_ID) == (uint4)(0, 1, 2, 3);
    solver->pushes.onWalls += select((float4)(0), (float4)(inner(impulse, surface->normal)), isWall);
    if (LAW == LAW_CONTACT) solver->pushes.alongWalls -= select((float4)(0), impulse.yyxx, isWall);
    return;
  }
#ifdef COMPONENTS
  global const ComponentParameters* component = &components->table[-surface->boundary - 1];
  if (!component->atCentre) solver->pushes.onComponents += inner(impulse, surface->normal);
  if (LAW <= LAW_CONTACT && any(impulse != 0))
    pushBack(solver->step, components, -surface->boundary - 1, impulse, position,
             surface->normal * (component->atCentre ? 0 : -radius), twist);
  if (hits) atomic_add(&components->counters[component->firstCounter + COUNTER_HITS], hits);
#endif
}
