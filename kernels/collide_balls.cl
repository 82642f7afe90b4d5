#include "grid_layout.h"
#include "laws/chosen.h"

// Applies the law to the pairs of one cell of the partition. No ball is in two of a cell's members, so
// nothing can race. The host says which kind of member the cell has.

#if defined(CELL_OF_TILES)
#include "cells/by_bids.h"
#if LAW == LAW_CONTACT
#include "cells/by_colours.h"
#else
typedef union TileMemory {
  Bids bids;
} TileMemory;
#endif

// A work-group owns a tile, and a work-item one of its pairs at a time. `keys` is null unless the pairs are
// in order of touch, and `contacts` unless the list is kept.
KERNEL collideBalls(SOLVER_PARAMETERS, const Cell cell, global Tile* tiles, global uint2* pairs,
                    global uint* keys, global StoredContact* contacts JOURNAL_PARAMETERS) {
  local TileMemory memory;
  local CounterSums sums;
  SolverContext solver = BEGIN_SOLVER;
  OPEN_JOURNAL(solver);
  const bool skips = isWithoutLists(status, &step);
  FOR_EACH_BY_GROUP (k, cell.size) {
    const uint4 list = *(global const uint4*)&tiles[cell.first + k];
    const uint first = list.x, size = list.z, colouring = list.w;
    if (skips || size == 0) continue;
#if LAW == LAW_CONTACT
    if (colouring) {
      meetByColours(&solver, &memory.members, (global const uint*)(pairs + first), contacts + first, size,
                    colouring);
    } else {
      meetByBids(&solver, &memory.bids, pairs + first, 0, contacts + first, size);
    }
#else
    meetByBids(&solver, &memory.bids, pairs + first, keys ? keys + first : 0, 0, size);
    if (get_local_id(0) == 0) tiles[cell.first + k].size = 0;
#endif
  }
  reportGroupCounters(status, solver.counters, &sums);
}

#elif defined(CELL_OF_OUTLIERS)
#include "cells/outliers.h"

// One work-group owns all balls.
KERNEL collideBalls(SOLVER_PARAMETERS, GRID_PARAMETERS, global Outlier* outliers JOURNAL_PARAMETERS) {
  local Chase chase;
  if (isWithoutLists(status, &step)) return;
  SolverContext solver = BEGIN_SOLVER;
  OPEN_JOURNAL(solver);
  const Grid grid = BEGIN_GRID;
  followOutliers(&solver, &grid, &chase, outliers);
  reportCounters(status, solver.counters);
}

#else

// A round of a tournament among all balls: the plain traversal, with no search and no list. A work-item owns
// the two balls of a pair.
KERNEL collideBalls(SOLVER_PARAMETERS, const Cell cell, global const uint2* pairs JOURNAL_PARAMETERS) {
  if (isHalted(status, &step)) return;
  SolverContext solver = BEGIN_SOLVER;
  OPEN_JOURNAL(solver);
  FOR_EACH (k, cell.size) {
    const uint2 pair = pairs[cell.first + k];
    if (!isRemoved(&solver, pair.x) && !isRemoved(&solver, pair.y)) meetBall(&solver, pair.x, pair.y);
  }
  reportCounters(status, solver.counters);
}

#endif
