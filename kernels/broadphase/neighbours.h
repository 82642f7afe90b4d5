// The lists of Neighbourhood, and the search that they come from.
#pragma once
#include "broadphase/grid.h"
#include "forces/lanes.h"

#define NEIGHBOUR_PARAMETERS const Neighbourhood hood, global uchar *neighbourCounts, global uint *neighbours

// The count of a ball whose list has no room.
#define TOO_MANY_NEIGHBOURS 255U

// In sums of a radius and the largest of a level, as WITH_RUNS_AROUND takes it.
INLINE float cutoffTowards(Neighbourhood hood, float radius, Level level) {
  return hood.range > 0 ? max(hood.cutoff, hood.range / (radius + level.maxRadius)) : hood.cutoff;
}

// A list is read WIDTH at a time. A CPU has it in one piece, and a GPU beside those of the next balls.
INLINE ulong placeInList(Neighbourhood hood, uint i, uint k) {
  return GROUP_SIZE == 1 ? (ulong)i * hood.room + k
                         : ((ulong)(k / WIDTH) * hood.stride + i) * WIDTH + k % WIDTH;
}
