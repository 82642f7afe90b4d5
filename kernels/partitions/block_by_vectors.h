// The search within a block for a CPU, which tests a ball against sixteen others at once, in 16-bit integers.
// That is coarse, so it errs towards calling a pair near, and the law decides. A set of pairs is a mask in
// which bit 8 j + i stands for ball i of one eight and ball j of another.
#pragma once

#define I_BEFORE_J 0x7F3F1F0F07030100UL

// Eight balls of the block's lower row, then eight of its upper.
typedef struct Sixteen {
  short16 x, y, radius;
} Sixteen;

static int8 eightOf(global const void* pairs, uint first, bool second) {
  const int16 both = vload16(0, (global const int*)pairs + 2UL * first);
  return second ? both.odd : both.even;
}

// What the loads bring in from beyond the block may belong to another thread. It is masked out.
INLINE Sixteen loadSixteen(const SolverContext* solver, uint low, uint high, int2 origin, float unitsPerMetre,
                           bool mixed) {
  const float2 scale = solver->step->metresPerTick * unitsPerMetre;
  const uint16 x =
      as_uint16((int16)(eightOf(solver->positions, low, 0), eightOf(solver->positions, high, 0)));
  const uint16 y =
      as_uint16((int16)(eightOf(solver->positions, low, 1), eightOf(solver->positions, high, 1)));
  // The four units outweigh all truncation.
  const float margin = 0.5f * solver->step->reach * unitsPerMetre + 4;
  return (Sixteen){
      convert_short16(convert_int16(convert_float16(as_int16(x - as_uint(origin.x))) * scale.x)),
      convert_short16(convert_int16(convert_float16(as_int16(y - as_uint(origin.y))) * scale.y)),
      mixed ? convert_short16(convert_int16(as_float16((int16)(eightOf(solver->properties, low, 0),
                                                               eightOf(solver->properties, high, 0))) *
                                                unitsPerMetre +
                                            margin))
            : (short16)((short)(solver->properties[0].radius * unitsPerMetre + margin))};
}

static short16 squareOver65536(short16 value) {
  return convert_short16(convert_int16(value) * convert_int16(value) >> 16);
}

// Between the lower eight of `own`, and each eight of `others`.
INLINE ulong2 nearPairs(Sixteen own, Sixteen others) {
  ushort16 far = (ushort16)(0);
#define TEST(i)                                                                                         \
  far = far >> 1 |                                                                                      \
        (as_ushort16(squareOver65536(others.radius + own.radius.s##i) -                                 \
                     squareOver65536(others.x - own.x.s##i) - squareOver65536(others.y - own.y.s##i)) & \
         (ushort)0x8000)
  TEST(0);
  TEST(1);
  TEST(2);
  TEST(3);
  TEST(4);
  TEST(5);
  TEST(6);
  TEST(7);
#undef TEST
  return ~as_ulong2(convert_uchar16(far >> 8));
}

// The pairs whose first ball lies before slot `end`, when the eight start at `first`.
static ulong withFirstBefore(uint first, uint end) {
  return ((1UL << clamp((int)(end - first), 0, 8)) - 1) * 0x0101010101010101UL;
}

static ulong withSecondBefore(uint first, uint end) {
  const uint shift = 4 * clamp((int)(end - first), 0, 8);
  return ~(~0UL << shift << shift);
}

static void sweepOneByOne(SolverContext* solver, Block block) {
  const uint2 firsts[] = {block.a, block.a, block.a, block.a, block.b};
  const uint2 seconds[] = {block.a, block.b, block.c, block.d, block.c};
  for (int k = 0; k < 5; ++k) {
    for (uint i = firsts[k].x; i < firsts[k].y; ++i) {
      for (uint j = k == 0 ? i + 1 : seconds[k].x; j < seconds[k].y; ++j) {
        if (isNear(solver, solver->positions[i], ballOf(solver, i).radius, j)) meet(solver, i, j);
      }
    }
  }
}

// What a search found between the eight balls from `first`, and those from `low` and from `high`.
typedef struct Found {
  ulong inRow, above;
  uint first, low, high;
} Found;

static void meetAll(SolverContext* solver, Found found) {
  while (found.inRow | found.above) {
    const bool isAbove = !found.inRow;
    const ulong mask = isAbove ? found.above : found.inRow, lowest = mask & -mask;
    const uint bit = 63 - clz(lowest);
    found.above ^= isAbove ? lowest : 0;
    found.inRow &= found.inRow - 1;
    meet(solver, found.first + (bit & 7), (isAbove ? found.high : found.low) + (bit >> 3));
  }
}

static __attribute__((noinline)) void sweepBlock(SolverContext* solver, Block block) {
  if (block.wraps || !block.isNarrow) {
    sweepOneByOne(solver, block);
    return;
  }
  // B follows A in memory and D follows C, so each row of the block is one range.
  for (uint i = block.a.x; i < block.b.y; i += VECTOR_SLOTS) {
    const int2 origin = solver->positions[i];
    const ulong fromA = withFirstBefore(i, block.a.y), fromRow = withFirstBefore(i, block.b.y);
    Sixteen own;
    for (uint low = i, high = block.c.x; low < block.b.y || high < block.d.y;
         low = min(low + VECTOR_SLOTS, block.b.y), high = min(high + VECTOR_SLOTS, block.d.y)) {
      const Sixteen others =
          loadSixteen(solver, low, high, origin, block.unitsPerMetre, solver->step->propertyMask);
      if (low == i) own = others;
      const ulong2 near = nearPairs(own, others);
      meetAll(solver,
              (Found){near.x & fromA & withSecondBefore(low, block.b.y) & (low == i ? I_BEFORE_J : ~0UL),
                      near.y & ((fromA & withSecondBefore(high, block.d.y)) |
                                (fromRow & withSecondBefore(high, block.c.y))),
                      i, low, high});
    }
  }
}

#define RUN_BLOCKS 32
#define UP_TO_EIGHT(f) \
  { f(0), f(1), f(2), f(3), f(4), f(5), f(6), f(7), f(8) }
#define FIRSTS(n) ((1UL << n) - 1) * 0x0101010101010101UL
#define SECONDS(n) ~(~0UL << 4 * n << 4 * n)
constant ulong firstsBefore[] = UP_TO_EIGHT(FIRSTS), secondsBefore[] = UP_TO_EIGHT(SECONDS);

// The usual blocks, away from the edges and with up to eight balls in a row, are all searched before the law
// meets any. The processor can then work on several at once, with no branch that it cannot foresee.
INLINE void sweepRun(SolverContext* solver, const Level* level, uint x, uint end, uint y,
                     global const uint* binStarts, bool mixed) {
  const Step step = *solver->step;
  SolverContext view = *solver;
  view.step = &step;
  const float unitsPerMetre = level->unitsPerMetre;
  global const uint* lower = binStarts + level->firstBin + y * level->columns;
  global const uint* upper = y + 1 < level->rows ? lower + level->columns : binStarts + level->firstBin;
  Found finds[RUN_BLOCKS];
  uint count = 0;
  for (; x < end; x += 2) {
    const uint low = lower[x], high = upper[x], inA = lower[x + 1] - low, inC = upper[x + 1] - high;
    const uint inLower = lower[x + 2] - low, inUpper = upper[x + 2] - high;
    if (inLower == 0) continue;
    if (max(inLower, inUpper) > VECTOR_SLOTS) {
      sweepBlock(solver, blockAt(solver->step, *level, (uint2)(x, y), binStarts));
      continue;
    }
    const Sixteen balls = loadSixteen(&view, low, high, view.positions[low], unitsPerMetre, mixed);
    const ulong2 near = nearPairs(balls, balls);
    const Found found = {near.x & firstsBefore[inA] & secondsBefore[inLower] & I_BEFORE_J,
                         near.y & ((firstsBefore[inA] & secondsBefore[inUpper]) |
                                   (firstsBefore[inLower] & secondsBefore[inC])),
                         low, low, high};
    finds[count] = found;
    count += (found.inRow | found.above) != 0;
  }
  for (uint k = 0; k < count; ++k) meetAll(solver, finds[k]);
}

// Every other block from `first` up to `high`.
static void sweepRound(SolverContext* solver, Level level, uint2 first, uint2 high,
                       global const uint* binStarts) {
  for (uint y = first.y; y < high.y; y += 2) {
    const bool isUsual =
        hasNarrowBlocks(solver->step, level) && (y + 1 < level.rows || !(solver->step->walls & WALLS_Y));
    const uint usualEnd = isUsual ? min(high.x, level.columns - 1) : 0;
    uint x = first.x;
    for (uint end; x < usualEnd; x += (end - x + 1) / 2 * 2) {
      end = min(x + 2 * RUN_BLOCKS, usualEnd);
      if (solver->step->propertyMask) {
        sweepRun(solver, &level, x, end, y, binStarts, true);
      } else {
        sweepRun(solver, &level, x, end, y, binStarts, false);
      }
    }
    for (; x < high.x; x += 2) sweepBlock(solver, blockAt(solver->step, level, (uint2)(x, y), binStarts));
  }
}
