// Sums the attraction of a ball's neighbours. Each pair is taken from both ends, which costs less than the
// cells or the atomics that would let one end write to the other.
#include "broadphase/neighbours.h"
#include "forces/forces.h"

typedef struct Attracted {
  const Step* step;
  global const int2* positions;
  global const uint* ids;
  global const BallProperties* properties;
  global const ushort* materialIds;
  global const Interaction* row;  // of its material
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
#define RADIUS(n) (ONE_SIZE ? ball->radius : ball->properties[others[n]].radius)
  const Floats sigma = ball->radius + EACH(float, RADIUS);
#define WITH(n) ball->row[ONE_MATERIAL ? 0 : withoutMarks(ball->materialIds[others[n]])]
#define LAW_WITH(n) WITH(n).attraction
#define STRENGTH(n) WITH(n).strength
#define CUTOFF(n) WITH(n).cutoff
#define SHIFT(n) WITH(n).shift
  const Attractions laws = {EACH(uint, LAW_WITH), EACH(float, STRENGTH), EACH(float, CUTOFF),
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

// A work-item owns a ball, and only reads the others' positions.
// Without lists it searches the bins, as far as any ball has strayed.
KERNEL applyForces(STEP_AND_SOLVER_ARRAYS, global EpochStatus* status, GRID_PARAMETERS, NEIGHBOUR_PARAMETERS,
                   global const Interaction* interactions, const uint isFirst) {
  local CounterSums sums;
  if (hasCollisionsLeft(status, &step)) return;
  const Grid grid = BEGIN_GRID;

  CollisionCounters counters = {0};
  FOR_EACH (i, step.count) {
    if (step.mayRemove && ids[i] == NO_BALL) continue;
    const BallProperties shape = properties[i & step.propertyMask];
    Attracted ball = {
        &step,       positions,
        ids,         properties,
        materialIds, interactions + (materialIds ? withoutMarks(materialIds[i]) : 0) * MATERIAL_COLUMNS,
        i,           positions[i],
        shape.radius};
    const uint count = neighbours ? neighbourCounts[i] : TOO_MANY_NEIGHBOURS;
    if (count != TOO_MANY_NEIGHBOURS) {
      addListed(&ball, hood, neighbours, count);
    } else {
      WITH_RUNS_AROUND(&step, &grid, ball.position, ball.radius, hood.cutoff, search.displacement,
                       addRun(&ball, slots))
    }
    const Force pull = {(float2)(totalOf(ball.forceX), totalOf(ball.forceY)) * (1 / shape.mass),
                        0.5f * totalOf(ball.energy), 0.5f * totalOf(ball.virial)};
    addForce(&step, FORCE_ARRAYS, i, pull, isFirst);
    counters.virial += (long)(pull.virial * step.h * step.virialScale);
  }
  if (step.virialScale > 0) reportGroupCounters(status, &step, counters, &sums);
}
