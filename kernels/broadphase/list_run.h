// Makes a ball's list of neighbours.
#pragma once
#include "broadphase/neighbours.h"

// Appends those of a run of slots that are within reach, and returns the new length, which may exceed the
// room. With `materialIds`, only particles of liquid are taken.
INLINE uint listRun(const Step* step, global const int2* positions, global const BallProperties* properties,
                    global const ushort* materialIds, Neighbourhood hood, global uint* neighbours, uint i,
                    uint2 slots, uint count) {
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
    WIDE(int) isNear = x * x + y * y < reach * reach & slot < slots.y & slot != i;
#define MARKS(n) materialIds[from + n]
    if (materialIds) isNear &= (EACH(uint, MARKS) & IS_LIQUID) != 0;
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

// Fills the last vector up with the ball itself, and returns what is stored as the count.
INLINE uint closeList(Neighbourhood hood, global uint* neighbours, uint i, uint count) {
  for (; count % WIDTH && count < hood.room; ++count) neighbours[placeInList(hood, i, count)] = i;
  return count > hood.room ? TOO_MANY_NEIGHBOURS : count;
}
