// Sums the attraction of one ball's neighbours. The host's potentialsOf() says which laws are compiled in.
#pragma once
#include "broadphase/neighbours.h"
#include "forces/potentials.h"

typedef struct Attracted {
  const Step* step;
  global const int2* positions;
  global const uint* ids;
  global const BallProperties* properties;
  global const ushort* materialIds;
  global const Interaction* row;  // of its material
  global const PotentialPiece* pieces;
  uint i;
  int2 position;
  float radius;

  Floats forceX, forceY, energy, virial;
#ifdef WITH_SHEAR
  Floats stretch, shear;  // the rest of the virial's tensor: xx - yy, and xy
#endif
} Attracted;

INLINE void addNeighbours(Attracted* ball, uint others[WIDTH]) {
  const Step* step = ball->step;
  if (step->mayRemove) {
#pragma unroll
    for (uint n = 0; n < WIDTH; ++n) others[n] = ball->ids[others[n]] == NO_BALL ? ball->i : others[n];
  }
  const Vectors apart = separations(step, ball->position, ball->positions, others);
  const Floats x = apart.x, y = apart.y;
#define RADIUS(n) (ONE_SIZE ? ball->radius : ball->properties[others[n]].radius)
#define WITH(n) ball->row[ONE_MATERIAL ? 0 : withoutMarks(ball->materialIds[others[n]])]
#define SIGMA(n) WITH(n).sigma
  const Floats touching = ball->radius + EACH(float, RADIUS);
#if OWN_SIGMA
  const Floats given = EACH(float, SIGMA), sigma = given > 0 ? given : touching;
#else
  const Floats sigma = touching;
#endif
#define LAW_WITH(n) WITH(n).attraction
#define STRENGTH(n) WITH(n).strength
#define CUTOFF(n) WITH(n).cutoff
#define SHIFT(n) WITH(n).shift
  const Attractions laws = {EACH(uint, LAW_WITH), EACH(float, STRENGTH), EACH(float, CUTOFF),
                            EACH(float, SHIFT)};
  const Floats squared = x * x + y * y;
  Potentials found = potentialsAt(laws, sigma, squared);
#if TABLES
  const Floats distance = sqrt(squared);
  const WIDE(int) isTabulated = laws.law == ATTRACTION_TABLE & distance<sigma & distance> 0;
  float2 looked[WIDTH];
#pragma unroll
  for (uint n = 0; n < WIDTH; ++n) {
    looked[n] = ((const int*)&isTabulated)[n]
                    ? tabulatedAt(ball->pieces + WITH(n).firstPiece, ((const float*)&distance)[n])
                    : (float2)(0);
  }
#define FORCE(n) looked[n].x
#define ENERGY(n) looked[n].y
  found.pull = isTabulated ? EACH(float, FORCE) * inversesOf(distance) : found.pull;
  found.energy += EACH(float, ENERGY);
#endif
  ball->forceX += found.pull * x;
  ball->forceY += found.pull * y;
  ball->energy += found.energy;
  ball->virial -= found.pull * squared;
#ifdef WITH_SHEAR
  ball->stretch -= found.pull * (x * x - y * y);
  ball->shear -= found.pull * x * y;
#endif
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
