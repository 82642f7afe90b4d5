// What the forces on two balls change about an impact.
#pragma once
#include "solver_context.h"

// A free ball flies with the velocity of the middle of the step. This is what its force had added to that at
// a touch so long before the end. An impact that is worked out with it keeps Verlet's energy, in a uniform
// field.
INLINE float2 gainFromForce(const SolverContext* solver, uint i, float since) {
  return solver->forces[i].acceleration * (0.5f * solver->step->h - since);
}

INLINE float2 withForce(float2 velocity, const SolverContext* solver, uint i, float since) {
  return HAS_FORCES(solver) ? velocity + gainFromForce(solver, i, since) : velocity;
}
