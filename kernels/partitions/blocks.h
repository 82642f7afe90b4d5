// Visits the pairs anchored in one block of 2x2 bins:   C D
//                                                       A B
// those within A, those between A and each other bin, and those between B and C.
#pragma once
#include "laws/chosen.h"

static bool isNear(const SolverContext* solver, int2 position, float radius, uint j) {
  const float2 apart = separation(solver->step, position, solver->positions[j]);
  return inner(apart, apart) < square(radius + ballOf(solver, j).radius + solver->step->reach);
}

// The column and row of a member of a cell. For a block, those are its anchor bin's.
static uint2 anchorOf(const Cell* cell, uint block) {
  const uint row = block / cell->memberColumns;
  return (uint2)(2 * (block - row * cell->memberColumns) + cell->column, 2 * row + cell->row);
}

// The slots of a bin, from x up to y.
static uint2 slotsOf(Level level, uint column, uint row, global const uint* binStarts) {
  return vload2(0, binStarts + level.firstBin + row * level.columns + column);
}

typedef struct Block {
  uint2 a, b, c, d;  // slots
  float unitsPerMetre;
  bool wraps;     // from right to left
  bool isNarrow;  // it spans less than half of any periodic axis
} Block;

static bool hasNarrowBlocks(const Step* step, Level level) {
  return (step->walls & WALLS_X || level.columns > 4) && (step->walls & WALLS_Y || level.rows > 4);
}

static Block blockAt(const Step* step, Level level, uint2 anchor, global const uint* binStarts) {
  const bool lastColumn = anchor.x + 1 == level.columns, lastRow = anchor.y + 1 == level.rows;
  const bool hasRight = !lastColumn || (anchor.x > 0 && !(step->walls & WALLS_X));
  const bool hasAbove = !lastRow || (anchor.y > 0 && !(step->walls & WALLS_Y));
  const uint right = lastColumn ? 0 : anchor.x + 1, above = lastRow ? 0 : anchor.y + 1;
  Block block;
  block.a = slotsOf(level, anchor.x, anchor.y, binStarts);
  block.b = hasRight ? slotsOf(level, right, anchor.y, binStarts) : block.a.yy;
  block.c = hasAbove ? slotsOf(level, anchor.x, above, binStarts) : (uint2)(0);
  block.d = hasRight && hasAbove ? slotsOf(level, right, above, binStarts) : block.c.yy;
  block.unitsPerMetre = level.unitsPerMetre;
  block.wraps = lastColumn && hasRight;
  block.isNarrow = hasNarrowBlocks(step, level);
  return block;
}

#if GROUP_SIZE == 1
#include "partitions/block_by_vectors.h"
#else
#include "partitions/block_by_lanes.h"
#endif
