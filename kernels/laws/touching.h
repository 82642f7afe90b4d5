// The walls and components that one ball touches, or nearly does.
#pragma once
#include "laws/surface.h"

#define MOST_SURFACES 6

typedef struct Touching {
  Surface surfaces[MOST_SURFACES];
  uint count;
} Touching;

// Whether the nearest point of `other` lies on or behind the plane of `surface`. A ball cannot reach such a
// point, however sunk it is. The end of the next piece of a flat floor is one.
INLINE bool hides(const Surface* surface, const Surface* other, float radius) {
  return (radius + other->gap) * inner(surface->normal, other->normal) >=
             0.999999f * (radius + surface->gap) &&
         other->gap >= surface->gap;
}

// As addSurface, for a list that is kept in registers. A third surface makes it useless: its count stays
// at 3.
INLINE void addToTwo(Touching* touching, Surface surface, float radius) {
  Surface *first = &touching->surfaces[0], *second = &touching->surfaces[1];
  uint count = touching->count;
  if (count > 2 || (count > 0 && hides(first, &surface, radius)) ||
      (count > 1 && hides(second, &surface, radius)))
    return;
  if (count > 1 && hides(&surface, second, radius)) count--;
  if (count > 0 && hides(&surface, first, radius) && --count > 0) *first = *second;
  if (count == 0) *first = surface;
  *second = surface;
  touching->count = count + 1;
}

// Past MOST_SURFACES the furthest is left out, and counted.
INLINE void addSurface(SolverContext* solver, Touching* touching, Surface surface, float radius) {
  for (uint k = 0; k < touching->count; ++k) {
    if (hides(&touching->surfaces[k], &surface, radius)) return;
  }
  uint count = 0, furthest = 0;
  for (uint k = 0; k < touching->count; ++k) {
    if (hides(&surface, &touching->surfaces[k], radius)) continue;
    touching->surfaces[count] = touching->surfaces[k];
    if (touching->surfaces[count].gap > touching->surfaces[furthest].gap) furthest = count;
    count++;
  }
  if (count < MOST_SURFACES) {
    touching->surfaces[count++] = surface;
  } else {
    solver->counters.crowded += max(surface.gap, touching->surfaces[furthest].gap) < 0;
    if (surface.gap < touching->surfaces[furthest].gap) touching->surfaces[furthest] = surface;
  }
  touching->count = count;
}
