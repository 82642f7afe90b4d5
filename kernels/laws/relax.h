// Parts overlapping balls by moving them, with no change of velocity. Reports the worst overlap it met.
#pragma once
#include "laws/surface.h"

// Pushing further than needed spreads a crowd many times faster.
#define OVERSHOOT 1.6f

IN_CONTEXT void meetBall(SolverContext* solver, uint i, uint j) {
  const Step* step = solver->step;
  const float a = ballOf(solver, i).radius, b = ballOf(solver, j).radius, smaller = min(a, b);
  const float2 apart = separation(step, solver->positions[i], solver->positions[j]);
  const float distance = length(apart), depth = a + b - distance;
  if (depth <= (1 - coreOf(solver, i, j)) * (a + b)) return;
  solver->counters.worst = max(solver->counters.worst, depth / (2 * smaller));

  // Balls at one point have no line of centres. The golden angle sends each pair its own way.
  const float angle = 2.3999632f * ((solver->ids[i] + 7 * solver->ids[j]) & 0xFFFF);
  const float2 normal = distance > 1e-3f * smaller ? apart / distance : (float2)(cos(angle), sin(angle));
  const float push = min(OVERSHOOT * depth, depth + 0.05f * smaller) / (a * a + b * b);
  solver->positions[i] = shifted(step, solver->positions[i], normal * (-push * b * b));
  solver->positions[j] = shifted(step, solver->positions[j], normal * (push * a * a));
}

IN_CONTEXT float meetSurface(SolverContext* solver, uint i, Surface surface) {
  if (surface.gap < 0) {
    solver->counters.worst = max(solver->counters.worst, -surface.gap / (2 * ballOf(solver, i).radius));
    solver->positions[i] = shifted(solver->step, solver->positions[i], surface.normal * -surface.gap);
  }
  return 0;
}
