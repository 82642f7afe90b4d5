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

static void meetWall(Sweep* sweep, uint i, int wall, float gap) {
  if (gap >= 0) return;
  sweep->tally.wallHits++;
  noteOverlap(sweep, -gap / (2 * shapeOf(sweep, i).radius));
}
