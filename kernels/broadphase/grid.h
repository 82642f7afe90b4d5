// Finding bins and tiles on the device.
#pragma once
#include "layouts/grid.h"
#include "status.h"

typedef struct Grid {
  Search search;
  Level finest;  // a copy of levels[0], which needs no load
  global const Level* levels;
  global const uint* binStarts;
  global int2* sortedPositions;  // where each ball was at the last sort
} Grid;

#define GRID_PARAMETERS                                                                              \
  const Search search, const Level finest, global const Level *levels, global const uint *binStarts, \
      global int2 *sortedPositions
#define BEGIN_GRID \
  { search, finest, levels, binStarts, sortedPositions }

INLINE uint lowestBit(uint mask) {
  return 31 - clz(mask & -mask);
}

INLINE Level levelAt(const Grid* grid, uint index) {
  return index == 0 ? grid->finest : grid->levels[index];
}

INLINE uint levelOfRadius(const Grid* grid, float radius) {
  uint index = 0;
  while (radius > levelAt(grid, index).maxRadius) ++index;
  return index;
}

// The usual search is faster for knowing that there are none.
INLINE uint2 foldsOf(const Level* level) {
#ifdef ONE_PLAIN_LEVEL
  return (uint2)(0);
#else
  return (uint2)(level->foldsX, level->foldsY);
#endif
}

// The square of a level that a position lies in, when that is cut into so many columns and rows.
INLINE uint squareIn(const Step* step, const Level* level, int2 position, uint columns, uint rows) {
  return partAt(fractionOfAxis(position.y, step->walls & WALLS_Y) << foldsOf(level).y, rows) * columns +
         partAt(fractionOfAxis(position.x, step->walls & WALLS_X) << foldsOf(level).x, columns);
}

// The first of the bins along one axis that come within `ticks` of a position, and their number. Round a
// periodic or folded axis they go on from the last bin to the first.
INLINE uint2 binsAround(int position, float ticks, bool walled, uint bins, uint folds) {
  const uint at = fractionOfAxis(position, walled) << folds;
  if (folds) {
    ticks = (ticks + 4) * (1U << folds << walled);
    walled = false;
  }
  const uint within = (uint)(ticks < 0x1p31f - 256 ? ticks + 4 : 0x1p31f - 128) << walled;
  const uint low = walled ? sub_sat(at, within) : at - within,
             high = walled ? add_sat(at, within) : at + within;
  const uint first = partAt(low, bins);
  return (uint2)(first, min(partAt(high, bins) + (high < low ? bins : 0) - first + 1, bins));
}

// The bins of a level around a point: a rectangle of columns by rows.
typedef struct Window {
  uint2 columns, rows;
} Window;

INLINE Window windowAround(const Step* step, const Level* level, int2 position, float2 metres) {
  const float2 ticks = metres * step->ticksPerMetre * 1.0001f;
  return (Window){binsAround(position.x, ticks.x, step->walls & WALLS_X, level->columns, foldsOf(level).x),
                  binsAround(position.y, ticks.y, step->walls & WALLS_Y, level->rows, foldsOf(level).y)};
}

// A row of a window is one run of slots, or two if it wraps.
INLINE uint runsInRow(const Level* level, const Window* window) {
  return window->columns.x + window->columns.y > level->columns ? 2 : 1;
}

INLINE uint2 slotsOfRun(global const uint* binStarts, const Level* level, const Window* window, uint row,
                        uint run) {
  row += window->rows.x;
  global const uint* starts =
      binStarts + level->firstBin + (row < level->rows ? row : row - level->rows) * level->columns;
  const uint end = window->columns.x + window->columns.y;
  return (uint2)(starts[run ? 0 : window->columns.x],
                 starts[run ? end - level->columns : min(end, level->columns)]);
}

// Runs the statement for each run of `slots` of the `level` with this `index` that comes within so many
// metres.
#define WITH_RUNS_OF_LEVEL(step, grid, position, metres, statement)                 \
  const Level level = levelAt(grid, index);                                         \
  const Window window = windowAround(step, &level, position, (float2)(metres));     \
  for (uint run = 0; run < runsInRow(&level, &window); ++run) {                     \
    for (uint row = 0; row < window.rows.y; ++row) {                                \
      const uint2 slots = slotsOfRun((grid)->binStarts, &level, &window, row, run); \
      statement;                                                                    \
    }                                                                               \
  }

// Likewise for each that may hold a ball within reach of this one, plus `margin`.
#define WITH_RUNS_AROUND(step, grid, position, radius, reach, margin, statement)                           \
  for (uint index = 0; index < (grid)->search.levelCount; ++index) {                                       \
    WITH_RUNS_OF_LEVEL(step, grid, position, (reach) * ((radius) + level.maxRadius) + (margin), statement) \
  }

// Too fast, or too far from its bin, for the ordinary search.
INLINE bool isOutlier(const Grid* grid, const Step* step, uint slot, int2 position, float2 velocity) {
  return inner(velocity, velocity) > square(grid->search.ordinarySpeed) ||
         (grid->search.displacement > 0 &&
          separationSquared(step, grid->sortedPositions[slot], position) > square(grid->search.displacement));
}
