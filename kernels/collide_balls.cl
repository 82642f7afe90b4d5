#include "grid_layout.h"
#include "laws/chosen.h"

// Applies the law to the pairs of one cell of the partition. No ball is in two of a cell's members, so
// nothing can race. The host says which kind of member the cell has.

#if defined(CELL_OF_TOUCHES)
#include "cells/in_rounds.h"

// A work-group owns a tile of a gas with its zone, and finishes every impact that starts there. The last cell
// has no tiles: one work-group then owns all balls, and finishes what the others have left over.
KERNEL collideBalls(SOLVER_PARAMETERS, const Cell cell, global Tile* tiles, global uint2* pairs,
                    global float* sinces, GRID_PARAMETERS, const int2 clear,
                    COMPONENT_PARAMETERS JOURNAL_PARAMETERS SOUND_PARAMETERS RULE_PARAMETERS) {
  local Rounds rounds;
  local CounterSums sums;
  global StepFlags* flags = flagsOf(status, &step);
  if (isWithoutLists(status, &step) || (cell.size == 0 && flags->leftovers == 0)) return;
  BEGIN_SOLVER(solver);
  OPEN_JOURNAL(solver);
  OPEN_EAR(solver);
  OPEN_RULES(solver);
  const Components components = BEGIN_COMPONENTS;
  const Bounds bounds = {clear, squares, previousPositions};
  Grid grid = BEGIN_GRID;
  // Impacts shift the balls on, though seldom by more than this allows for.
  grid.search.stray =
      max(max(search.stray, 1.1f * sqrt(as_float(flags->stray))), 0.8f * search.ordinarySpeed * step.h);
  FOR_EACH_BY_GROUP (k, max(cell.size, 1U)) {
    // The last work-item seldom has an entry.
    const bool findsZone = get_local_id(0) == GROUP_SIZE - 1;
    Agenda agenda;
    if (cell.size == 0) {
      if (findsZone) rounds.finder.zone = wholeWorld();
      agenda = leftoversOf(&solver, flags->leftovers);
    } else {
      global const Tile* tile = tiles + cell.first + k;
      if (findsZone) rounds.finder.zone = zoneOfTile(&step, &grid, tile, grid.search.stray);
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
                    global StoredContact* contacts JOURNAL_PARAMETERS SOUND_PARAMETERS) {
  local TileMemory memory;
  local CounterSums sums;
  BEGIN_SOLVER(solver);
  OPEN_JOURNAL(solver);
  OPEN_EAR(solver);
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
      meetByBids(&solver, &memory.bids, pairs + first, contacts + first, size);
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
KERNEL collideBalls(SOLVER_PARAMETERS, GRID_PARAMETERS,
                    global Outlier* outliers JOURNAL_PARAMETERS SOUND_PARAMETERS) {
  local Chase chase;
  if (isWithoutLists(status, &step)) return;
  BEGIN_SOLVER(solver);
  OPEN_JOURNAL(solver);
  OPEN_EAR(solver);
  const Grid grid = BEGIN_GRID;
  followOutliers(&solver, &grid, &chase, outliers);
  reportCounters(status, &step, solver.counters);
}

#elif defined(CELL_OF_NEIGHBOURS)
#include "cells/neighbours.h"

// All attraction between balls is one cell. A work-item owns a ball, and only reads the others' positions.
// Without lists it searches the bins, as far as any ball has strayed.
KERNEL collideBalls(STEP_AND_BALLS, global EpochStatus* status, GRID_PARAMETERS, NEIGHBOUR_PARAMETERS,
                    global const Interaction* interactions) {
  local CounterSums sums;
  if (isWithoutLists(status, &step)) return;
  const Grid grid = BEGIN_GRID;
  CollisionCounters counters = {0};
  FOR_EACH (i, step.count) {
    if (step.mayRemove && ids[i] == NO_BALL) continue;
    const BallProperties shape = properties[i & step.propertyMask];
    Attracted ball = {
        &step,      positions,    ids,
        properties, kinds,        interactions + (kinds ? kindWithoutPin(kinds[i]) : 0) * KIND_COLUMNS,
        i,          positions[i], shape.radius};
    const uint count = neighbours ? neighbourCounts[i] : TOO_MANY_NEIGHBOURS;
    if (count != TOO_MANY_NEIGHBOURS) {
      addListed(&ball, hood, neighbours, count);
    } else {
      WITH_RUNS_AROUND(&step, &grid, ball.position, ball.radius, hood.reach, search.stray,
                       addRun(&ball, slots))
    }
    const Pull pull = {(float2)(totalOf(ball.forceX), totalOf(ball.forceY)) * (1 / shape.mass),
                       0.5f * totalOf(ball.energy), 0.5f * totalOf(ball.virial)};
    addPull(&step, PULL_ARRAYS, i, pull, true);
    counters.virial += (long)(pull.virial * step.h * step.virialScale);
  }
  if (step.virialScale > 0) reportGroupCounters(status, &step, counters, &sums);
}

#elif defined(CELL_OF_LINKS)
#include "cells/links.h"

// A step has a stage that loads the knots, one for each cell of each sweep, and one that stores them. A
// work-item owns a knot, or a bond and its two knots. A launch of one work-group may take many stages.
KERNEL collideBalls(STEP_AND_BALLS, global EpochStatus* status, const uint2 stages, const uint sweeps,
                    const float rigidity, global const Cell* cells, const uint cellCount, global Bond* bonds,
                    global const LinkRule* rules, global Knot* knots, global const uint* knotIds,
                    const uint knotCount, const uint isFirst) {
  local CounterSums sums;
  if (isWithoutLists(status, &step)) return;
  CollisionCounters counters = {0};
  for (uint stage = stages.x; stage < stages.y; ++stage) {
    if (stage == 0) {
      FOR_EACH (k, knotCount) loadKnot(&step BALL_ARRAYS(AS_BALL_ARGUMENT), knots + k, knotIds[k], isFirst);
    } else if (stage <= sweeps * cellCount) {
      const Cell cell = cells[(stage - 1) % cellCount];
      FOR_EACH (k, cell.size)
        meetBond(&step, bonds + cell.first + k, rules, knots, rigidity, stage > (sweeps - 1) * cellCount);
    } else {
      FOR_EACH (k, knotCount) {
        const Knot knot = knots[k];
        if (knot.yield < 0) continue;
        addPull(&step, PULL_ARRAYS, knot.slot,
                (Pull){knot.force * knot.inverseMass, knot.energy, knot.virial}, isFirst);
        counters.virial += (long)(knot.virial * step.h * step.virialScale);
      }
    }
    SYNC_GROUP();
  }
  if (step.virialScale > 0) reportGroupCounters(status, &step, counters, &sums);
}

#else

// A round of a tournament among all balls: the plain traversal, with no search and no list. A work-item owns
// the two balls of a pair.
KERNEL collideBalls(SOLVER_PARAMETERS, const Cell cell,
                    global const uint2* pairs JOURNAL_PARAMETERS SOUND_PARAMETERS) {
  if (isHalted(status, &step)) return;
  BEGIN_SOLVER(solver);
  OPEN_JOURNAL(solver);
  OPEN_EAR(solver);
  FOR_EACH (k, cell.size) {
    const uint2 pair = pairs[cell.first + k];
    if (!isRemoved(&solver, pair.x) && !isRemoved(&solver, pair.y)) meetBall(&solver, pair.x, pair.y);
  }
  reportCounters(status, &step, solver.counters);
}

#endif
