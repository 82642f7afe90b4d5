// Changes nothing: counts the overlaps, and tallies their sum (as `virial`) and the worst.
#pragma once
#include "sweep.h"

static void noteOverlap(Sweep* sweep, float overlap) {
  sweep->tally.held++;
  sweep->tally.virial += overlap;
  sweep->tally.worst = max(sweep->tally.worst, overlap);
}

static void meetBall(Sweep* sweep, uint i, uint j) {
  const float a = shapeOf(sweep, i).radius, b = shapeOf(sweep, j).radius;
  const float depth = a + b - length(separation(sweep->step, sweep->positions[i], sweep->positions[j]));
  if (depth <= 0) return;
  sweep->tally.hits++;
  noteOverlap(sweep, depth / (2 * min(a, b)));
}

static float meetSurface(Sweep* sweep, uint i, Surface surface) {
  if (surface.gap < 0) {
    sweep->tally.wallHits++;
    noteOverlap(sweep, -surface.gap / (2 * shapeOf(sweep, i).radius));
  }
  return 0;
}
