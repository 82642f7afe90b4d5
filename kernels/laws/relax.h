// Parts overlapping balls by moving them, with no change of velocity. Tallies the worst overlap it met.
#pragma once
#include "sweep.h"

// Pushing further than needed spreads a crowd many times faster.
#define OVERSHOOT 1.6f

static void meetBall(Sweep* sweep, uint i, uint j) {
  const Step* step = sweep->step;
  const float a = shapeOf(sweep, i).radius, b = shapeOf(sweep, j).radius, smaller = min(a, b);
  const float2 apart = separation(step, sweep->positions[i], sweep->positions[j]);
  const float distance = length(apart), depth = a + b - distance;
  if (depth <= 0) return;
  sweep->tally.worst = max(sweep->tally.worst, depth / (2 * smaller));

  // Balls at one point have no line of centres. The golden angle sends each pair its own way.
  const float angle = 2.3999632f * ((sweep->ids[i] + 7 * sweep->ids[j]) & 0xFFFF);
  const float2 normal = distance > 1e-3f * smaller ? apart / distance : (float2)(cos(angle), sin(angle));
  const float push = min(OVERSHOOT * depth, depth + 0.05f * smaller) / (a * a + b * b);
  sweep->positions[i] = shifted(step, sweep->positions[i], normal * (-push * b * b));
  sweep->positions[j] = shifted(step, sweep->positions[j], normal * (push * a * a));
}

static float meetSurface(Sweep* sweep, uint i, Surface surface) {
  if (surface.gap < 0) {
    sweep->tally.worst = max(sweep->tally.worst, -surface.gap / (2 * shapeOf(sweep, i).radius));
    sweep->positions[i] = shifted(sweep->step, sweep->positions[i], surface.normal * -surface.gap);
  }
  return 0;
}
