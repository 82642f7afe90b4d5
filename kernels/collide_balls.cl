#include "laws/chosen.h"
#include "layouts/grid.h"

// Applies the law to the pairs of one cell of the partition. No ball is in two of a cell's members, so
// nothing can race. The host says which kind of member the cell has.

#if defined(CELL_OF_TOUCHES)
#include "cells/in_rounds.h"

// A work-group owns a tile of a gas with its zone, and finishes every impact that starts there. The last cell
// has no tiles: one work-group then owns all balls, and finishes what the others have left over.
KERNEL collideBalls(SOLVER_PARAMETERS, const Cell cell, global Tile* tiles, global uint2* pairs,
                    global float* sinces, GRID_PARAMETERS, const int2 clear, COMPONENT_PARAMETERS) {
  local Rounds rounds;
  local CounterSums sums;
  global StepFlags* flags = flagsOf(status, &step);
  if (isWithoutLists(status, &step) || (cell.size == 0 && flags->leftovers == 0)) return;
  SolverContext solver = BEGIN_SOLVER;
  const Components components = BEGIN_COMPONENTS;
  const Bounds bounds = {clear, squares, previousPositions};
  Grid grid = BEGIN_GRID;
  // Impacts shift the balls on, though seldom by more than this allows for.
  grid.search.displacement = max(max(search.displacement, 1.1f * sqrt(as_float(flags->displacement))),
                                 0.8f * search.ordinarySpeed * step.h);
  FOR_EACH_TILE (k, max(cell.size, 1U)) {
    // The last work-item seldom has an entry.
    const bool findsZone = get_local_id(0) == GROUP_SIZE - 1;
    Agenda agenda;
    if (cell.size == 0) {
      if (findsZone) rounds.finder.zone = wholeWorld();
      agenda = leftoversOf(&solver, flags->leftovers);
    } else {
      global const Tile* tile = tiles + cell.first + k;
      if (findsZone) rounds.finder.zone = zoneOfTile(&step, &grid, tile, grid.search.displacement);
      agenda = (Agenda){pairs + tile->first, sinces + tile->first, tile->size, tile->size / PLACES_OF_TOUCH};
      FOR_EACH_ENTRY(entry, &agenda) agenda.sinces[entry] = step.h;
    }
    // Which leftovers found no place is a matter of chance, so none is met then, and the run still repeats.
    if (agenda.size > agenda.places && get_local_id(0) == 0) solver.counters.late += agenda.size;
    if (agenda.size == 0 || agenda.size > agenda.places) continue;
    meetInRounds(&solver, &components, bounds, &grid, &rounds, &agenda, cell.size == 0);
    if (cell.size > 0 && get_local_id(0) == 0) tiles[cell.first + k].size = 0;
  }
  reportGroupCounters(status, &step, solver.counters, &sums);
  if (cell.size == 0 && get_local_id(0) == 0) atomic_and(&flags->stop, ~HAS_LEFTOVERS);
}

#elif defined(CELL_OF_TILES)
#include "cells/by_bids.h"
#if LAW == LAW_CONTACT
#include "cells/by_colours.h"
#else
typedef union TileMemory {
  Bids bids;
} TileMemory;
#endif

// A work-group owns a tile, and a work-item one of its pairs at a time. `contacts` is null unless the list is
// kept.
KERNEL collideBalls(SOLVER_PARAMETERS, const Cell cell, global Tile* tiles, global uint2* pairs,
                    global StoredContact* contacts) {
  local TileMemory memory;
  local uint anyIsAwake;
  local CounterSums sums;
  SolverContext solver = BEGIN_SOLVER;
  const bool skips = isWithoutLists(status, &step);
  FOR_EACH_TILE (k, cell.size) {
    const uint4 list = *(global const uint4*)&tiles[cell.first + k];
    const uint first = list.x, size = list.z, colouring = list.w;
    if (skips || size == 0) continue;
#if LAW == LAW_CONTACT
    global const uint* members = (global const uint*)(pairs + first);
    if (!colouring) {
      meetByBids(&solver, &memory.bids, pairs + first, contacts + first, size);
    } else if (!areAllAsleep(calms, members, colouring & 0xFFFF, &anyIsAwake)) {
      meetByColours(&solver, &memory.members, members, contacts + first, size, colouring);
    }
#else
    meetByBids(&solver, &memory.bids, pairs + first, 0, size);
    if (get_local_id(0) == 0) tiles[cell.first + k].size = 0;
#endif
  }
  reportGroupCounters(status, &step, solver.counters, &sums);
}

#elif defined(CELL_OF_OUTLIERS)
#include "cells/outliers.h"

// One work-group owns all balls.
KERNEL collideBalls(SOLVER_PARAMETERS, GRID_PARAMETERS, global Outlier* outliers) {
  local Chase chase;
  if (isWithoutLists(status, &step)) return;
  SolverContext solver = BEGIN_SOLVER;
  const Grid grid = BEGIN_GRID;
  followOutliers(&solver, &grid, &chase, outliers);
  reportCounters(status, &step, solver.counters);
}

#else

// A round of a tournament among all balls: the plain traversal, with no search and no list. A work-item owns
// the two balls of a pair.
KERNEL collideBalls(SOLVER_PARAMETERS, const Cell cell, global const uint2* pairs) {
  if (isHalted(status, &step)) return;
  SolverContext solver = BEGIN_SOLVER;
  FOR_EACH (k, cell.size) {
    const uint2 pair = pairs[cell.first + k];
    if (!isRemoved(&solver, pair.x) && !isRemoved(&solver, pair.y)) meetBall(&solver, pair.x, pair.y);
  }
  reportCounters(status, &step, solver.counters);
}

#endif
