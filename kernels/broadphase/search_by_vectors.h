// The search on a CPU. Balls in consecutive slots lie side by side, so a vector of them shares one window,
// and meets each ball in it at once.
#pragma once

#include "broadphase/vectors.h"
#include "layouts/step.h"

typedef struct BallVector {
  uint first;  // slot
  uint16 x, y;
  float16 offsetX, offsetY;  // m, from the first
  float16 radius, travel;
  float16 vx, vy;
  int16 active;
} BallVector;

// Each lane gathers a bit for each ball of the run that is near it: the sign of the squared distance less
// the squared cutoff. Both are in ticks of x, which saves the innermost loop a product.
INLINE void searchRun(const Searcher* searcher, Candidates* candidates, const BallVector* own,
                      float16 touchingSquared, float16 cutoffSquared, uint from, uint to) {
  const float ticks = searcher->step->ticksPerMetre.x, aspect = searcher->step->metresPerTick.y * ticks;
  const float16 widest = cutoffSquared * ticks * ticks;
#ifdef TOUCHED
  const float16 narrowest = touchingSquared * ticks * ticks;
  const float stride = searcher->step->h * ticks;
  const float16 ownX = own->vx * stride, ownY = own->vy * stride;
  global const float* velocities = (global const float*)searcher->velocities;
#endif
  global const uint* others = (global const uint*)searcher->positions;
  for (; from < to; from += 31) {
    const uint count = min(to - from, 31U);
    uint16 signs = 0;
#pragma unroll 1
    for (ulong j = from; j < from + count; ++j) {
      const float16 x = convert_float16(as_int16(others[2 * j] - own->x));
      const float16 y = convert_float16(as_int16(others[2 * j + 1] - own->y)) * aspect;
#ifdef TOUCHED
      // With the pair's own travel there are a third as many candidates as with that of the fastest ball.
      const float16 alongX = velocities[2 * j] * stride - ownX,
                    alongY = velocities[2 * j + 1] * stride - ownY;
      const float16 swept = alongX * alongX + (alongY * alongY + narrowest), limit = LESSER(swept, widest);
#else
      const float16 limit = widest;
#endif
      signs = signs >> 1 | (as_uint16(y * y + (x * x - limit)) & 0x80000000U);
    }
    int16 masks = as_int16(signs >> (32 - count));
    const int16 earlier = min(max(as_int(own->first + 1 - from) + LANE_NUMBERS, 0), 31);
    masks = masks >> earlier << earlier;
    uint lanes[16] __attribute__((aligned(64)));
    *(int16*)lanes = masks;
    for (uint left = anyBits((masks != 0) & LANE_BITS); left; left &= left - 1) {
      const uint lane = lowestBit(left);
      addCandidates(candidates, own->first + lane, from, lanes[lane]);
    }
  }
}

INLINE void searchLevel(const Searcher* searcher, const Level* level, Candidates* candidates,
                        const BallVector* own) {
  const int16 active = own->active & (own->radius <= level->maxRadius);
  const float16 touching = own->radius + level->maxRadius;
  const float16 cutoffSquared = active ? CUTOFF_SQUARED(searcher, touching, own->travel) : 0;
  const float widest = greatestOf(cutoffSquared);
  if (widest == 0) return;
  const float2 low = (float2)(minOf(own->offsetX), minOf(own->offsetY));
  const float2 high = (float2)(greatestOf(own->offsetX), greatestOf(own->offsetY));
  const int2 middle = shifted(searcher->step, searcher->positions[own->first], 0.5f * (low + high));
  const Window window = windowAround(searcher->step, level, middle,
                                     0.5f * (high - low) + native_sqrt(widest) + searcher->displacement);
  for (uint run = 0; run < runsInRow(level, &window); ++run) {
    for (uint row = 0; row < window.rows.y; ++row) {
      const uint2 slots = slotsOfRun(searcher->grid->binStarts, level, &window, row, run);
      searchRun(searcher, candidates, own, 1.0001f * touching * touching, cutoffSquared,
                max(slots.x, own->first + 1), slots.y);
    }
  }
}

// Around each of the balls in a range of slots.
INLINE void searchAround(const Searcher* searcher, Candidates* candidates, uint first, uint end) {
  const Step* step = searcher->step;
  const Grid* grid = searcher->grid;
  const float2 bin = step->metresPerTick * 0x1p31f / (float2)(grid->finest.columns, grid->finest.rows) /
                     convert_float2((uint2)(1) << foldsOf(&grid->finest));
  const float2 furthest = (float2)(96, 4) * bin + 2 * searcher->displacement;
  while (first < end) {
    if (searcher->materialIds && searcher->materialIds[first] & IS_LIQUID) {
      ++first;
      continue;
    }
    BallVector own = {first, loadParts(searcher->positions + first, 0),
                      loadParts(searcher->positions + first, 1)};
    own.offsetX = convert_float16(as_int16(own.x - own.x.s0)) * step->metresPerTick.x;
    own.offsetY = convert_float16(as_int16(own.y - own.y.s0)) * step->metresPerTick.y;
    // The vector ends early where a row of bins does, or at a gap.
    const int16 apart = (fabs(own.offsetX) > furthest.x) | (fabs(own.offsetY) > furthest.y);
    const uint breaks = anyBits(apart & LANE_BITS) | 1U << min(end - first, 16U);
    const int count = lowestBit(breaks);
    own.active = LANE_NUMBERS < count;
    own.offsetX = own.active ? own.offsetX : 0;
    own.offsetY = own.active ? own.offsetY : 0;
    own.radius = step->propertyMask ? as_float16(loadParts(searcher->properties + first, 0))
                                    : (float16)(grid->finest.maxRadius);
    own.travel = INFINITY;
    if (searcher->velocities) {
      own.vx = as_float16(loadParts(searcher->velocities + first, 0));
      own.vy = as_float16(loadParts(searcher->velocities + first, 1));
      const float16 speeds = native_sqrt(own.vx * own.vx + own.vy * own.vy);
      own.travel = (LESSER(speeds, (float16)(searcher->fastest)) + searcher->fastest) * step->h;
    }
    searchLevel(searcher, &grid->finest, candidates, &own);
    for (uint index = 1; index < grid->search.levelCount; ++index) {
      const Level level = grid->levels[index];
      searchLevel(searcher, &level, candidates, &own);
    }
    first += count;
  }
}
