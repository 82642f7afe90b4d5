// Visits the pairs anchored in one block of 2x2 bins:   C D
//                                                       A B
// those within A, those between A and each other bin, and those between B and C.
#pragma once
#include "laws/chosen.h"

static bool isNear(const Sweep* sweep, int2 position, float radius, uint j) {
  const float2 apart = separation(sweep->step, position, sweep->positions[j]);
  return inner(apart, apart) < square(radius + shapeOf(sweep, j).radius + sweep->step->reach);
}

static uint2 anchorOf(const Cell* cell, uint block) {
  const uint row = block / cell->blockColumns;
  return (uint2)(2 * (block - row * cell->blockColumns) + cell->column, 2 * row + cell->row);
}

// The first slot of a bin, and the number of balls in it.
static uint2 binContents(Level level, uint column, uint row, global const uint* binStarts) {
  const uint bin = level.firstBin + row * level.columns + column;
  const uint first = binStarts[bin];
  return (uint2)(first, binStarts[bin + 1] - first);
}

static void sweepBlock(Sweep* sweep, Level level, uint2 anchor, global const uint* binStarts) {
  const bool lastColumn = anchor.x + 1 == level.columns, lastRow = anchor.y + 1 == level.rows;
  const bool hasRight = !lastColumn || (anchor.x > 0 && !(sweep->step->walls & WALLS_X));
  const bool hasAbove = !lastRow || (anchor.y > 0 && !(sweep->step->walls & WALLS_Y));
  const uint right = lastColumn ? 0 : anchor.x + 1, above = lastRow ? 0 : anchor.y + 1;
  const uint2 a = binContents(level, anchor.x, anchor.y, binStarts);
  const uint2 b = hasRight ? binContents(level, right, anchor.y, binStarts) : (uint2)(0);
  const uint2 c = hasAbove ? binContents(level, anchor.x, above, binStarts) : (uint2)(0);
  const uint2 d = hasRight && hasAbove ? binContents(level, right, above, binStarts) : (uint2)(0);

  // Number the block's balls through A, B, C and D. Ball p meets the balls from q up to `end`.
  const uint endA = a.y, endB = endA + b.y, endC = endB + c.y, endD = endC + d.y;
  const uint endP = c.y ? endB : endA;
#define SLOT(k) ((k) + ((k) < endB ? ((k) < endA ? a.x : b.x - endA) : ((k) < endC ? c.x - endB : d.x - endC)))
  if (endP == 0 || endD < 2) return;
  uint p = 0, q = endA ? 1 : endB, end = endA ? endD : endC;

  // One flat search, with the law outside it: the lanes of a GPU search together and collide together.
  while (p < endP) {
    uint i, j;
    bool found;
    do {
      i = SLOT(p);
      j = SLOT(q);
      found = isNear(sweep, sweep->positions[i], shapeOf(sweep, i).radius, j);
      const bool next = ++q == end;
      p += next;
      q = next ? (p < endA ? p + 1 : endB) : q;
      end = p < endA ? endD : endC;
      p = q < end ? p : endP;
    } while (!found && p < endP);
    if (found) meetBall(sweep, i, j);
  }
#undef SLOT
}
