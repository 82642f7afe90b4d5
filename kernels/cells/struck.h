// A ball that has been struck, and a first look at which others it may have touched since.
#pragma once
#include "broadphase/grid.h"
#include "solver_context.h"
#if GROUP_SIZE == 1
#include "broadphase/vectors.h"
#endif

typedef struct Struck {
  int2 position;
  float radius;
  float travelSquared;  // since then, relative to a ball that is as fast and comes the other way
  float straySquared;   // from where it was sorted
  uint slot;
} Struck;

INLINE Struck struckAt(const SolverContext* solver, const Grid* grid, uint slot, float since) {
  const int2 position = solver->positions[slot];
  const float2 travel = solver->velocities[slot] * (2 * since);
  return (Struck){position, ballOf(solver, slot).radius, inner(travel, travel),
                  separationSquared(solver->step, grid->sortedPositions[slot], position), slot};
}

// A bit for each of up to sixteen slots, but the two that are `known`, whose ball is within the first cutoff
// of `position`, or the second of a point `apart` from that.
INLINE uint nearEither(const SolverContext* solver, int2 position, float2 apart, float2 cutoffsSquared,
                       uint from, uint count, uint2 known) {
  const Step* step = solver->step;
  uint mask = 0;
#if GROUP_SIZE == 1
  const float16 x = convert_float16(as_int16(loadParts(solver->positions + from, 0) - as_uint(position.x))) *
                    step->metresPerTick.x;
  const float16 y = convert_float16(as_int16(loadParts(solver->positions + from, 1) - as_uint(position.y))) *
                    step->metresPerTick.y;
  const float16 otherX = x - apart.x, otherY = y - apart.y;
  const int16 signs = as_int16(x * x + (y * y - cutoffsSquared.x)) |
                      as_int16(otherX * otherX + (otherY * otherY - cutoffsSquared.y));
  mask = anyBits(signs >> 31 & LANE_BITS) & ((1U << count) - 1);
#else
#pragma unroll 1
  for (uint first = 0; first < count; first += 4) {
#pragma unroll
    for (uint n = 0; n < 4; ++n) {
      const uint k = min(first + n, count - 1);
      const float2 one = separation(step, position, solver->positions[from + k]), other = one - apart;
      mask |= (inner(one, one) < cutoffsSquared.x) | (inner(other, other) < cutoffsSquared.y) ? 1U << k : 0;
    }
  }
#endif
  return mask & ~(1U << min(known.x - from, 16U) | 1U << min(known.y - from, 16U));
}
