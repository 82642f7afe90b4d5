// The walls and components that one ball touches, or nearly does.
#pragma once
#include "laws/surface.h"

#define MOST_SURFACES 6

// A surface, and what it does to the ball in this step. A push is the change of speed that it makes along the
// normal (x) and the tangent (y), and half of what rolling resistance makes at the rim (z).
typedef struct Hold {
  Surface surface;
  float3 lastPush, push;
  float2 impulse;  // N s: all that the ball got from it
  uint hits;
} Hold;

typedef struct Touching {
  Hold holds[MOST_SURFACES];
  uint count;
} Touching;

// Whether the nearest point of `other` lies on or behind the plane of `surface`. A ball cannot reach such a
// point, however sunk it is. The end of the next piece of a flat floor is one.
INLINE bool hides(const Surface* surface, const Surface* other, float radius) {
  return (radius + other->gap) * inner(surface->normal, other->normal) >= 0.999999f * (radius + surface->gap) &&
         other->gap >= surface->gap;
}

// Past MOST_SURFACES the furthest is left out, and counted.
static void addSurface(SolverContext* solver, Touching* touching, Surface surface, float radius) {
  for (uint k = 0; k < touching->count; ++k) {
    if (hides(&touching->holds[k].surface, &surface, radius)) return;
  }
  uint count = 0, furthest = 0;
  for (uint k = 0; k < touching->count; ++k) {
    if (hides(&surface, &touching->holds[k].surface, radius)) continue;
    touching->holds[count] = touching->holds[k];
    if (touching->holds[count].surface.gap > touching->holds[furthest].surface.gap) furthest = count;
    count++;
  }
  if (count < MOST_SURFACES) {
    touching->holds[count++] = (Hold){surface};
  } else {
    solver->counters.crowded += max(surface.gap, touching->holds[furthest].surface.gap) < 0;
    if (surface.gap < touching->holds[furthest].surface.gap) touching->holds[furthest] = (Hold){surface};
  }
  touching->count = count;
}
