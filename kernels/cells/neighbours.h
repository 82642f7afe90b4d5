// Sums the attraction of a ball's neighbours. Each pair is taken from both ends, which costs less than the
// cells or the atomics that would let one end write to the other.
#pragma once
#include "broadphase/neighbours.h"
#include "forces/pulls.h"

typedef struct Attracted {
  const Step* step;
  global const int2* positions;
  global const uint* ids;
  global const BallProperties* properties;
  global const uchar* kinds;
  global const Interaction* row;  // of its kind
  uint i;
  int2 position;
  float radius;
  Floats forceX, forceY, energy, virial;
} Attracted;

INLINE float totalOf(Floats values) {
#if WIDTH == 8
  const float4 four = values.lo + values.hi;
#else
  const float4 four = values;
#endif
  return (four.x + four.y) + (four.z + four.w);
}

INLINE void addNeighbours(Attracted* ball, uint others[WIDTH]) {
  const Step* step = ball->step;
  if (step->mayRemove) {
#pragma unroll
    for (uint n = 0; n < WIDTH; ++n) others[n] = ball->ids[others[n]] == NO_BALL ? ball->i : others[n];
  }
#define POSITION(n) as_ulong(ball->positions[others[n]])
  const TWICE_AS_WIDE(uint) at = TWICE_AS_WIDE(as_uint)(EACH(ulong, POSITION));
  const Floats x =
      WIDE(convert_float)(WIDE(as_int)(at.even - as_uint(ball->position.x))) * step->metresPerTick.x;
  const Floats y =
      WIDE(convert_float)(WIDE(as_int)(at.odd - as_uint(ball->position.y))) * step->metresPerTick.y;
#ifdef ONE_SIZE
  const Floats sigma = 2 * ball->radius;
#else
#define RADIUS(n) ball->properties[others[n]].radius
  const Floats sigma = ball->radius + EACH(float, RADIUS);
#endif
#ifdef ONE_KIND
#define WITH(n) ball->row[0]
#else
#define WITH(n) ball->row[kindWithoutPin(ball->kinds[others[n]])]
#endif
#define LAW_WITH(n) WITH(n).attraction
#define STRENGTH(n) WITH(n).strength
#define REACH(n) WITH(n).reach
#define SHIFT(n) WITH(n).shift
  const Attractions laws = {EACH(uint, LAW_WITH), EACH(float, STRENGTH), EACH(float, REACH),
                            EACH(float, SHIFT)};
  const Floats squared = x * x + y * y;
  const Potentials found = potentialsAt(laws, sigma, squared);
  ball->forceX += found.pull * x;
  ball->forceY += found.pull * y;
  ball->energy += found.energy;
  ball->virial -= found.pull * squared;
}

INLINE void addListed(Attracted* ball, Neighbourhood hood, global const uint* neighbours, uint count) {
  for (uint k = 0; k < count; k += WIDTH) {
    uint others[WIDTH] __attribute__((aligned(4 * WIDTH)));
    *(WIDE(uint)*)others = *(global const WIDE(uint)*)(neighbours + placeInList(hood, ball->i, k));
    addNeighbours(ball, others);
  }
}

INLINE void addRun(Attracted* ball, uint2 slots) {
  for (uint from = slots.x; from < slots.y; from += WIDTH) {
    uint others[WIDTH];
#pragma unroll
    for (uint n = 0; n < WIDTH; ++n) others[n] = from + n < slots.y ? from + n : ball->i;
    addNeighbours(ball, others);
  }
}
