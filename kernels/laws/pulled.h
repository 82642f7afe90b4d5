// What attraction and links change about an impact. Without PULLS nothing is left of this.
#pragma once
#include "solver_context.h"

#ifdef PULLS
// A free ball flies with the velocity of the middle of the step. This is what its pull had added to that at a
// touch so long before the end. An impact that is worked out with it keeps Verlet's energy, in a uniform
// pull.
INLINE float2 pulledBy(const SolverContext* solver, uint i, float since) {
  return solver->pulls[i].acceleration * (0.5f * solver->step->h - since);
}

// Such a ball does not give way to an impact. Its pin would only take back what it got, with no bounce.
INLINE bool standsFirm(const SolverContext* solver, uint i, uint other) {
  return solver->kinds && solver->kinds[i] & ~solver->kinds[other] & IS_PINNED;
}

#define WITH_PULL(velocity, solver, i, since) ((velocity) + pulledBy(solver, i, since))
#else
#define standsFirm(solver, i, other) false
#define WITH_PULL(velocity, solver, i, since) (velocity)
#endif
