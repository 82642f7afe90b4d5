// Finds the material in which two things meet. It is the world's, unless the scene has a table of them.
#pragma once

#include "solver_context.h"

INLINE uint materialIdOf(const SolverContext* solver, uint i) {
  return WITH_MATERIALS && solver->materialIds ? withoutMarks(solver->materialIds[i]) : 0;
}

INLINE global const Interaction* interactionOf(const SolverContext* solver, uint i, uint column) {
  return solver->interactions + materialIdOf(solver, i) * MATERIAL_COLUMNS + column;
}

INLINE bool isHardPair(const SolverContext* solver, uint i, uint j) {
  return !HAS_TABLE(solver) || hasHardCore(interactionOf(solver, i, materialIdOf(solver, j))->attraction);
}

// In sums of the radii: two balls overlap if their centres are closer. See part_cores.cl for a wider core.
INLINE float coreOf(const SolverContext* solver, uint i, uint j) {
  if (isHardPair(solver, i, j)) return 1;
  global const Interaction* with = interactionOf(solver, i, materialIdOf(solver, j));
  if (with->sigma == 0) return with->core;
  return min(with->core * with->sigma / (ballOf(solver, i).radius + ballOf(solver, j).radius), 1.0f);
}

INLINE Material materialIn(const Step* step, global const Interaction* interaction) {
  return (Material){min(interaction->restitution, step->maxRestitution), interaction->friction,
                    interaction->rollingResistance, interaction->staticFriction, interaction->swelling};
}

INLINE Material materialOfPair(const SolverContext* solver, uint i, uint j) {
  if (!HAS_TABLE(solver)) return solver->step->material;
  return materialIn(solver->step, interactionOf(solver, i, materialIdOf(solver, j)));
}

INLINE Material materialOnWalls(const SolverContext* solver, uint i) {
  if (!HAS_TABLE(solver)) return solver->step->material;
  return materialIn(solver->step, interactionOf(solver, i, WALL_MATERIAL));
}
