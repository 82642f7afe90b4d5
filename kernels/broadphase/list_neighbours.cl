#include "broadphase/neighbours.h"

// Appends those of a run of slots that are within reach, and returns the new length, which may exceed the
// room.
INLINE uint listRun(const Step* step, global const int2* positions, global const BallProperties* properties,
                    Neighbourhood hood, global uint* neighbours, uint i, uint2 slots, uint count) {
  const int2 own = positions[i];
  const float radius = properties[i & step->propertyMask].radius;
  for (uint from = slots.x; from < slots.y; from += WIDTH) {
#define POSITION(n) as_ulong(positions[from + n])
#define RADIUS(n) properties[from + n].radius
    const TWICE_AS_WIDE(uint) at = TWICE_AS_WIDE(as_uint)(EACH(ulong, POSITION));
    const Floats x = WIDE(convert_float)(WIDE(as_int)(at.even - as_uint(own.x))) * step->metresPerTick.x;
    const Floats y = WIDE(convert_float)(WIDE(as_int)(at.odd - as_uint(own.y))) * step->metresPerTick.y;
    const Floats reach =
        max(hood.cutoff * (radius + (step->propertyMask ? EACH(float, RADIUS) : (Floats)(radius))),
            hood.range) +
        hood.skin;
#define SLOT(n) from + n
    const WIDE(uint) slot = EACH(uint, SLOT);
    const WIDE(int) isNear = x * x + y * y < reach * reach & slot < slots.y & slot != i;
    // Which are near cannot be foreseen, so a CPU writes them all, and moves on only after those.
    const bool writesAll = GROUP_SIZE == 1 && count + WIDTH <= hood.room;
#define APPEND(n, part, condition)                                   \
  if (condition) neighbours[placeInList(hood, i, count)] = from + n; \
  count -= part;
    if (writesAll) {
#pragma unroll
      for (uint n = 0; n < WIDTH; ++n) {
        APPEND(n, ((const int*)&isNear)[n], true)
      }
    } else {
#pragma unroll
      for (uint n = 0; n < WIDTH; ++n) {
        APPEND(n, ((const int*)&isNear)[n], ((const int*)&isNear)[n] && count < hood.room)
      }
    }
  }
  return count;
}

// Right after a sort. A work-item owns a ball and its list, whose last vector it fills up with the ball
// itself.
KERNEL listNeighbours(STEP_AND_BALLS, global EpochStatus* status, GRID_PARAMETERS, NEIGHBOUR_PARAMETERS) {
  if (isHalted(status, &step)) return;
  const Grid grid = BEGIN_GRID;
  FOR_EACH (i, step.count) {
    if (sortedPositions) sortedPositions[i] = positions[i];
    uint count = 0;
    const float radius = properties[i & step.propertyMask].radius;
    WITH_RUNS_AROUND(&step, &grid, positions[i], radius, cutoffTowards(hood, radius, level), hood.skin,
                     count = listRun(&step, positions, properties, hood, neighbours, i, slots, count))
    for (; count % WIDTH && count < hood.room; ++count) neighbours[placeInList(hood, i, count)] = i;
    neighbourCounts[i] = count > hood.room ? TOO_MANY_NEIGHBOURS : count;
  }
}
