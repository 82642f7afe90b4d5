// Visits all the blocks of a cell's tiles. A work-group owns a tile.
#pragma once
#include "partitions/blocks.h"

// In a pile every ball has near neighbours, and listing them gains nothing.
#define LISTS_PAIRS (GROUP_SIZE > 1 && LAW != LAW_CONTACT)
#if LISTS_PAIRS
#include "partitions/strip_by_lanes.h"
#else
typedef uint Strip;
#endif

// In rounds by the parity of column and row. The blocks of a round do not meet, and a work-item owns each.
static void sweepInRounds(SolverContext* solver, Level level, uint2 low, uint2 high,
                          global const uint* binStarts) {
  const uint rounds = high.y - low.y > 1 ? 4 : 2;
#pragma unroll 1
  for (uint round = 0; round < rounds; ++round) {
    sweepRound(solver, level, low + (uint2)(round & 1, round >> 1), high, binStarts);
    SYNC_GROUP();
  }
}

static void sweepTiles(SolverContext* solver, local Strip* strip, const Cell* cell,
                       global const uint* binStarts) {
  const Level level = cell->level;
#if LISTS_PAIRS
  Progress progress = beginList(&strip->pairs);
  // With only a few bins, a strip's places would be ambiguous round a periodic axis.
  const bool inStrips = cell->tile.y == 1 && min(level.columns, level.rows) >= 16;
#endif
  FOR_EACH_BY_GROUP (k, cell->size) {
    const uint2 tile = anchorOf(cell, k);
    const uint2 high =
        select((tile + 1) * cell->tile, (uint2)(level.columns, level.rows), tile == cell->lastTile);
    uint end;
    for (uint2 low = tile * cell->tile; low.x < high.x; low.x = end) {
      end = high.x;
#if LISTS_PAIRS
      if (inStrips && sweepStrip(solver, strip, &progress, level, low, &end, binStarts)) continue;
#endif
      sweepInRounds(solver, level, low, (uint2)(end, high.y), binStarts);
    }
  }
}
