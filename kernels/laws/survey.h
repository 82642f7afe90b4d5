// Changes nothing: counts the overlaps, and adds up their sum (as `virial`) and the worst.
#pragma once
#include "laws/surface.h"

IN_CONTEXT void noteOverlap(SolverContext* solver, float overlap) {
  solver->counters.held++;
  countVirial(solver, overlap);
  solver->counters.worst = max(solver->counters.worst, overlap);
}

IN_CONTEXT void meetBall(SolverContext* solver, uint i, uint j) {
  const float a = ballOf(solver, i).radius, b = ballOf(solver, j).radius;
  const float depth = (a + b) * coreOf(solver, i, j) -
                      length(separation(solver->step, solver->positions[i], solver->positions[j]));
  if (depth <= 0) return;
  solver->counters.hits++;
  noteOverlap(solver, depth / (2 * min(a, b)));
}

IN_CONTEXT float meetSurface(SolverContext* solver, uint i, Surface surface) {
  if (surface.gap < 0) {
    solver->counters.wallHits++;
    noteOverlap(solver, -surface.gap / (2 * ballOf(solver, i).radius));
  }
  return 0;
}
