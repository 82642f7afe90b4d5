// The lists of Neighbourhood, and the search that they come from.
#pragma once
#include "broadphase/grid.h"
#include "forces/potentials.h"

#define NEIGHBOUR_PARAMETERS const Neighbourhood hood, global uchar *neighbourCounts, global uint *neighbours

// The count of a ball whose list has no room.
#define TOO_MANY_NEIGHBOURS 255U

// A list is read WIDTH at a time. A CPU has it in one piece, and a GPU beside those of the next balls.
INLINE ulong placeInList(Neighbourhood hood, uint i, uint k) {
  return GROUP_SIZE == 1 ? (ulong)i * hood.room + k
                         : ((ulong)(k / WIDTH) * hood.stride + i) * WIDTH + k % WIDTH;
}

// Runs the statement for each run of `slots` that may hold a ball within reach of this one, plus `margin`.
#define WITH_RUNS_AROUND(step, grid, position, radius, reach, margin, statement)                           \
  for (uint index = 0; index < (grid)->search.levelCount; ++index) {                                       \
    const Level level = levelAt(grid, index);                                                              \
    const Window window =                                                                                  \
        windowAround(step, &level, position, (float2)((reach) * ((radius) + level.maxRadius) + (margin))); \
    for (uint run = 0; run < runsInRow(&level, &window); ++run) {                                          \
      for (uint row = 0; row < window.rows.y; ++row) {                                                     \
        const uint2 slots = slotsOfRun((grid)->binStarts, &level, &window, row, run);                      \
        statement;                                                                                         \
      }                                                                                                    \
    }                                                                                                      \
  }
