// The search along a row of blocks, for a GPU and a gas. The group copies two rows of bins to local memory,
// and each lane searches there for one ball of the lower row, by the rule of blocks.h.
#pragma once
#include "partitions/pair_list.h"

#define ROW_BALLS (STRIP_BALLS_PER_LANE * GROUP_SIZE)
#define AT_ONCE 4  // tests; they may look past the end of a row

typedef struct Strip {
  float4 discs[2 * ROW_BALLS + AT_ONCE];  // x, y and radius; the upper row starts at ROW_BALLS
  PairList pairs;
} Strip;

// The bins from column `low` up to `end`, and one beyond, which may lie round a periodic edge. Balls count
// from 0.
typedef struct Row {
  global const uint* starts;
  uint firstSlot, firstSlotBeyond;
  uint before, count;  // the balls before that last bin, and with it
} Row;

static Row rowAt(const Step* step, Level level, uint low, uint end, uint y, global const uint* binStarts) {
  if (y == level.rows && step->walls & WALLS_Y) return (Row){binStarts, 0, 0, 0, 0};
  global const uint* starts = binStarts + level.firstBin + (y == level.rows ? 0 : y) * level.columns;
  const uint2 beyond = vload2(0, starts + (end == level.columns ? 0 : end));
  const uint before = starts[end] - starts[low];
  const bool hasBeyond = end < level.columns || !(step->walls & WALLS_X);
  return (Row){starts, starts[low], beyond.x, before, before + (hasBeyond ? beyond.y - beyond.x : 0)};
}

static uint slotIn(Row row, uint k) {
  return k < row.before ? row.firstSlot + k : row.firstSlotBeyond + k - row.before;
}

static uint firstInColumn(Row row, uint column, uint end) {
  return column > end || row.count == 0 ? row.count : row.starts[column] - row.firstSlot;
}

// Places are measured from two corners of bins, since from one they would be ambiguous in a strip that goes
// right round a periodic world.
typedef struct Ruler {
  int2 left, right;
  float leftX, rightX;  // m, from the strip's first column
  float binWidth;       // m
  float rounding;       // m: more than the error of any place
  uint middle;          // the first column that is measured from `right`
} Ruler;

static Ruler rulerOf(const Step* step, Level level, uint2 low, uint end) {
  const uint2 walled = (uint2)(step->walls & WALLS_X ? 1 : 0, step->walls & WALLS_Y ? 1 : 0);
  const uint2 ticks = level.binTicks,
              corner = (0x80000000U | walled << 30) + low * ticks + (uint2)(0, ticks.y);
  const uint quarter = (end - low.x) / 4, threeQuarters = end - low.x - quarter;
  const float width = ticks.x * step->metresPerTick.x, height = ticks.y * step->metresPerTick.y;
  return (Ruler){as_int2(corner + (uint2)(quarter * ticks.x, 0)),
                 as_int2(corner + (uint2)(threeQuarters * ticks.x, 0)),
                 quarter * width,
                 threeQuarters * width,
                 width,
                 0x1p-21f * ((end - low.x + 2) * width + height),
                 (low.x + end) / 2};
}

// A pair that grazed and parted within the step is now at most (u h)^2 / (2 d) apart. Each ball's radius
// grows by its share of that, which is far less than the step's reach for all but the fastest.
static void copyRow(const SolverContext* solver, local float4* discs, Row row, Ruler ruler, uint end) {
  const Step* step = solver->step;
  const uint firstOnRight = firstInColumn(row, ruler.middle, end);
  for (uint k = get_local_id(0); k < row.count; k += GROUP_SIZE) {
    const uint i = slotIn(row, k);
    const float2 place = separation(step, k < firstOnRight ? ruler.left : ruler.right, solver->positions[i]);
    const float2 travel = solver->velocities[i] * step->h;
    const float radius = ballOf(solver, i).radius;
    const float margin =
        clamp(native_divide(inner(travel, travel), radius), 0.05f * step->reach, step->reach);
    discs[k] = (float4)(place.x + (k < firstOnRight ? ruler.leftX : ruler.rightX), place.y,
                        radius + margin + ruler.rounding, 0);
  }
}

static void listNear(local Strip* strip, const Progress* progress, uint k, uint2 range, uint2 nextRange) {
  const float4 own = strip->discs[k];
  for (;; range.x += AT_ONCE) {
    if (range.x >= range.y) {
      range = nextRange;
      nextRange.y = 0;
      if (range.x >= range.y) return;
    }
    uint near = 0;
#pragma unroll
    for (uint n = 0; n < AT_ONCE; ++n) {
      const float4 other = strip->discs[range.x + n];
      const float2 apart = other.xy - own.xy;
      if (inner(apart, apart) < square(own.z + other.z)) near |= 1 << n;
    }
    while (near) {
      const uint n = 31 - clz(near);
      near ^= 1 << n;
      if (range.x + n < range.y) addPair(&strip->pairs, progress, k << 16 | (range.x + n));
    }
  }
}

static void listPairs(local Strip* strip, const Progress* progress, Row lower, Row upper, uint low, uint end,
                      float binWidth) {
  for (uint k = get_local_id(0); k < lower.count; k += GROUP_SIZE) {
    uint column = end;
    if (k < lower.before) {
      // A ball has not strayed far from the bin that lists it.
      column = min(low + convert_uint_sat(native_divide(strip->discs[k].x, binWidth)), end - 1);
      while (lower.starts[column] > lower.firstSlot + k) --column;
      while (lower.starts[column + 1] <= lower.firstSlot + k) ++column;
    }
    const uint after = column < end ? column + 2 : end;
    const uint2 above =
        (uint2)(firstInColumn(upper, max(column, low + 1) - 1, end), firstInColumn(upper, after, end));
    listNear(strip, progress, k, (uint2)(k + 1, firstInColumn(lower, after, end)), above + ROW_BALLS);
  }
}

// Takes the blocks from `low` up to `end`, which it lowers if their balls do not all fit. Returns false, with
// nothing changed, if even so there are too many balls or pairs.
static bool sweepStrip(SolverContext* solver, local Strip* strip, Progress* progress, Level level, uint2 low,
                       uint* end, global const uint* binStarts) {
  Row lower, upper;
  for (;; *end = (low.x + *end) / 2) {
    lower = rowAt(solver->step, level, low.x, *end, low.y, binStarts);
    upper = rowAt(solver->step, level, low.x, *end, low.y + 1, binStarts);
    if (max(lower.count, upper.count) <= ROW_BALLS) break;
    if (*end == low.x + 1) return false;
  }
  if (lower.count == 0) return true;
  const Ruler ruler = rulerOf(solver->step, level, low, *end);
  copyRow(solver, strip->discs, lower, ruler, *end);
  copyRow(solver, strip->discs + ROW_BALLS, upper, ruler, *end);
  SYNC_GROUP();
  listPairs(strip, progress, lower, upper, low.x, *end, ruler.binWidth);
  const uint count = orderPairs(&strip->pairs, progress);
  if (count > LISTED_PAIRS) return false;
  for (uint first = 0; first < count; first += GROUP_SIZE) {
    const bool hasPair = first + get_local_id(0) < count;
    const uint key = hasPair ? strip->pairs.ordered[first + get_local_id(0)] : 0, second = key & 0xFFFF;
    meetInOrder(solver, &strip->pairs, progress, hasPair, slotIn(lower, key >> 16),
                second < ROW_BALLS ? slotIn(lower, second) : slotIn(upper, second - ROW_BALLS));
  }
  return true;
}
