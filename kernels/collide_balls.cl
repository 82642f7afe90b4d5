#include "laws/chosen.h"
#include "partitions/blocks.h"
#include "partitions/finer_levels.h"
#include "partitions/tiles.h"

// Applies the law to the near pairs of one cell. No ball appears twice in a cell, so nothing can race.
// `table` holds the pairs in the pairs partition, and the first slot of each bin in the grid.
KERNEL collideBalls(SOLVER_PARAMETERS, global CollisionCounters* tallies, const Cell cell,
                    global const uint* table, global const Level* levels JOURNAL_PARAMETERS) {
  if (halts[step.index]) return;
  SolverContext solver = BEGIN_SOLVER;
  OPEN_JOURNAL(solver);

#if defined(CELLS_OF_PAIRS)
  // A work-item owns the two balls of a pair.
  FOR_EACH (k, cell.size) {
    const uint2 pair = vload2(cell.firstPair + k, table);
    if (isNear(&solver, positions[pair.x], ballOf(&solver, pair.x).radius, pair.y)) {
      meet(&solver, pair.x, pair.y);
    }
  }
  addTally(&tallies[get_global_id(0)], &solver.counters);

#elif defined(CELLS_OF_BLOCKS)
  // A work-item owns a block of 2x2 bins.
  FOR_EACH (k, cell.size) sweepBlock(&solver, blockAt(&step, cell.level, anchorOf(&cell, k), table));
  addTally(&tallies[get_global_id(0)], &solver.counters);

#elif defined(CELLS_OF_TILES)
  // A work-group owns a tile. No two of its work-items hold the same ball between two barriers.
  local Strip strip;
  sweepTiles(&solver, &strip, &cell, table);
  addTally(&tallies[get_global_id(0)], &solver.counters);

#else
  // A work-group owns a block of large balls, and the smaller balls around the block's anchor bin.
  local Findings found;
  if (get_local_id(0) < (GROUP_SIZE + 31) / 32) found.lanes[get_local_id(0)] = 0;
  SYNC_GROUP();
  FOR_EACH_BY_GROUP (k, cell.size) {
    sweepFinerLevels(&solver, &cell, anchorOf(&cell, k), table, levels, &found);
    if (get_local_id(0) == 0) sweepBlock(&solver, blockAt(&step, cell.level, anchorOf(&cell, k), table));
  }
  if (get_local_id(0) == 0) addTally(&tallies[get_group_id(0)], &solver.counters);
#endif
}
