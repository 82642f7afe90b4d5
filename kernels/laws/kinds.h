// Balls of several kinds. The laws read the restitution and the friction from the step, so a work-item writes
// those of each pair into its own copy before it meets them. Without KINDS nothing is left of this.
#pragma once
#include "solver_context.h"

// In sums of the radii. Lennard-Jones balls that come closer, at 43 epsilon, are said to overlap.
#define SOFT_CORE 0.8f

#ifdef KINDS
INLINE uint kindOfBall(const SolverContext* solver, uint i) {
  return solver->kinds ? kindWithoutPin(solver->kinds[i]) : 0;
}

INLINE global const Interaction* interactionOf(const SolverContext* solver, uint i, uint j) {
  return solver->interactions + kindOfBall(solver, i) * KIND_COLUMNS + kindOfBall(solver, j);
}

INLINE bool isHardPair(const SolverContext* solver, uint i, uint j) {
  return interactionOf(solver, i, j)->attraction != ATTRACTION_LENNARD_JONES;
}

// The restitution, the friction and the rolling resistance.
INLINE float3 substanceOf(const Step* step, global const Interaction* interaction) {
  return (float3)(min(interaction->restitution, step->mostRestitution), interaction->friction,
                  interaction->rollingResistance);
}

INLINE void adopt(SolverContext* solver, global const Interaction* interaction) {
  Step* own = (Step*)solver->step;
  const float3 substance = substanceOf(own, interaction);
  own->restitution = substance.x;
  own->friction = substance.y;
  own->rollingResistance = substance.z;
}

// False if the two have no hard core.
INLINE bool adoptPair(SolverContext* solver, uint i, uint j) {
  adopt(solver, interactionOf(solver, i, j));
  return isHardPair(solver, i, j);
}

INLINE void adoptWalls(SolverContext* solver, uint i) {
  ((Step*)solver->step)->kind = kindOfBall(solver, i);
  adopt(solver, solver->interactions + solver->step->kind * KIND_COLUMNS + WALL_KIND);
}
#else
#define isHardPair(solver, i, j) true
#define adoptPair(solver, i, j) true
#define adoptWalls(solver, i)
#endif
