// The walls and components that one ball touches, or nearly does.
#pragma once
#include "laws/surface_contacts.h"

#define MAX_SURFACES 6

// The end of the next edge of a flat floor is hidden by this one.
INLINE bool hides(const Surface* surface, const Surface* other, float radius) {
  return hidesPoint((float3)(surface->normal, surface->gap), (float3)(other->normal, other->gap), radius);
}

// Gives a surface one of MAX_SURFACES contacts, and returns how many are then in use. Past that the
// furthest is left out, and counted.
INLINE uint addSurface(SolverContext* solver, SurfaceContact* contacts, uint before, const Surface surface,
                       float radius) {
  for (uint k = 0; k < before; ++k) {
    if (hides(&contacts[k].surface, &surface, radius)) return before;
  }
  uint count = 0, furthest = 0;
  for (uint k = 0; k < before; ++k) {
    if (hides(&surface, &contacts[k].surface, radius)) continue;
    contacts[count].surface = contacts[k].surface;
    if (contacts[count].surface.gap > contacts[furthest].surface.gap) furthest = count;
    count++;
  }
  if (count < MAX_SURFACES) {
    contacts[count++] = (SurfaceContact){surface};
  } else {
    solver->counters.crowded += max(surface.gap, contacts[furthest].surface.gap) < 0;
    if (surface.gap < contacts[furthest].surface.gap) contacts[furthest].surface = surface;
  }
  return count;
}

// Likewise for two surfaces that are kept in registers. A third makes them useless: the count stays at 3.
INLINE uint addToTwo(Surface* first, Surface* second, uint count, const Surface surface, float radius) {
  if (count > 2 || (count > 0 && hides(first, &surface, radius)) ||
      (count > 1 && hides(second, &surface, radius)))
    return count;
  if (count > 1 && hides(&surface, second, radius)) count--;
  if (count > 0 && hides(&surface, first, radius) && --count > 0) *first = *second;
  if (count == 0) *first = surface;
  *second = surface;
  return count + 1;
}
