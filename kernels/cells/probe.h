// The search around two balls that have just struck each other, for the others that they may have touched
// since. They lie side by side, and so share it.
#pragma once
#include "cells/agenda.h"
#include "cells/zone.h"
#if GROUP_SIZE == 1
#include "broadphase/vectors.h"
#endif

// For one level. Where only one ball has moved, it is both the first and the second.
typedef struct __attribute__((aligned(16))) Probe {
  Window window;
  uint2 pair;    // with its marks
  float2 slope;  // with `excess`, this turns the test of the first ball into that of the second
  float excess;
  float cutoffSquared;  // of the first
  float since;
} Probe;

// Relative to a ball that is as fast, and comes the other way.
INLINE float travelSquaredOf(const SolverContext* solver, uint slot, float since) {
  const float2 travel = solver->velocities[slot] * (2 * since);
  return inner(travel, travel);
}

// The greater of the two balls' squared distances from where they were sorted.
INLINE float displacementSquaredOf(const SolverContext* solver, const Grid* grid, uint2 slots) {
  return max(separationSquared(solver->step, grid->sortedPositions[slots.x], solver->positions[slots.x]),
             separationSquared(solver->step, grid->sortedPositions[slots.y], solver->positions[slots.y]));
}

INLINE uint2 struckOf(uint2 pair) {
  return (uint2)(pair.x & IS_STRUCK ? pair.x : pair.y, pair.y & IS_STRUCK ? pair.y : pair.x) & ~IS_STRUCK;
}

// No ball is further than `displacement` from its bin. Returns whether the search stays within the zone.
INLINE bool aimProbe(const SolverContext* solver, const Zone* zone, const Level* level, Entry entry,
                     float displacement, Probe* probe) {
  const Step* step = solver->step;
  const uint2 slots = struckOf(entry.pair);
  const int2 first = solver->positions[slots.x], second = solver->positions[slots.y];
  const float2 apart = separation(step, first, second);
  const int2 middle = as_int2(as_uint2(first) + as_uint2(as_int2(as_uint2(second) - as_uint2(first)) >> 1));
  const float2 cutoffsSquared = (float2)(square(ballOf(solver, slots.x).radius + level->maxRadius) +
                                             travelSquaredOf(solver, slots.x, entry.since),
                                         square(ballOf(solver, slots.y).radius + level->maxRadius) +
                                             travelSquaredOf(solver, slots.y, entry.since));
  const float2 reach =
      0.5f * fabs(apart) + (native_sqrt(max(cutoffsSquared.x, cutoffsSquared.y)) + displacement);
  // The margin is for rounding, which would otherwise hide a small ball's touch beside a large ball.
  const float excess = 0.999998f * (inner(apart, apart) + cutoffsSquared.x) - cutoffsSquared.y;
  *probe = (Probe){windowAround(step, level, middle, reach), entry.pair,       -2 * apart,
                   slots.x != slots.y ? excess : INFINITY,   cutoffsSquared.x, entry.since};
  return holdsBinsAround(step, zone, level, middle, reach);
}

// Negative for a ball at `x`, `y` from the probe that is within the cutoff. Macros, since they serve vectors
// too.
#define BEYOND_FIRST(probe, x, y) ((x) * (x) + ((y) * (y) - (probe)->cutoffSquared))
#define BEYOND_SECOND(probe, dx, dy, beyondFirst) \
  ((dx) * (probe)->slope.x + ((dy) * (probe)->slope.y + ((beyondFirst) + (probe)->excess)))

// Which of up to sixteen slots have a ball near the probe's first ball, as the low 16 bits, and which near
// its second, as the high 16. `position` is that of the first.
INLINE uint nearProbe(const SolverContext* solver, const Probe* probe, int2 position, uint from, uint count) {
  const Step* step = solver->step;
  global const int2* others = solver->positions + from;
#if GROUP_SIZE == 1
  const float16 x =
      convert_float16(as_int16(loadMixedParts(others, 0) - as_uint(position.x))) * step->metresPerTick.x;
  const float16 y =
      convert_float16(as_int16(loadMixedParts(others, 1) - as_uint(position.y))) * step->metresPerTick.y;
  const float16 first = BEYOND_FIRST(probe, x, y), second = BEYOND_SECOND(probe, x, y, first);
  const uint mask =
      anyBits((as_int16(first) >> 31 & MIXED_LANE_BITS) | (as_int16(second) >> 31 & MIXED_LANE_BITS << 16));
#else
  uint mask = 0;
#pragma unroll 1
  for (uint done = 0; done < count; done += 4) {
    uint2 signs = 0;
#pragma unroll
    for (int k = 3; k >= 0; --k) {
      const float2 at = separation(step, position, k < (int)(count - done) ? others[done + k] : 0);
      const float first = BEYOND_FIRST(probe, at.x, at.y);
      signs = signs << 1 | as_uint2((float2)(first, BEYOND_SECOND(probe, at.x, at.y, first))) >> 31;
    }
    mask |= (signs.x | signs.y << 16) << done;
  }
#endif
  const uint2 own = (uint2)(1) << min((probe->pair & ~IS_STRUCK) - from, (uint2)(16));
  return mask & (((1U << count) - 1) & ~(own.x | own.y)) * 0x10001U;
}
