// The search within a block for a CPU, which tests eight balls against eight others with no branch.
// A set of pairs is a mask in which bit 8 j + i stands for ball i of the first eight and ball j of the
// second.
#pragma once

#define I_BEFORE_J 0x7F3F1F0F07030100UL

typedef struct Eight {
  float8 x, y, radius;
} Eight;

// What the loads bring in from beyond the block may belong to another thread. It is masked out.
static Eight loadEight(const Sweep* sweep, uint first, int2 origin) {
  const uint16 ticks = vload16(0, (global const uint*)(sweep->positions + first));
  return (Eight){convert_float8(as_int8(ticks.even - as_uint(origin.x))) * sweep->step->metresPerTick.x,
                 convert_float8(as_int8(ticks.odd - as_uint(origin.y))) * sweep->step->metresPerTick.y,
                 sweep->step->shapeMask ? vload16(0, (global const float*)(sweep->shapes + first)).even
                                        : (float8)(sweep->shapes[0].radius)};
}

static ulong nearPairs(Eight first, Eight second, float reach) {
  const float8 range = second.radius + reach;
  int8 bits = (int8)(0);
#define TEST(i)                                                            \
  {                                                                        \
    const float8 x = second.x - first.x.s##i, y = second.y - first.y.s##i; \
    const float8 limit = range + first.radius.s##i;                        \
    bits |= (x * x + y * y < limit * limit) & (1 << i);                    \
  }
  TEST(0);
  TEST(1);
  TEST(2);
  TEST(3);
  TEST(4);
  TEST(5);
  TEST(6);
  TEST(7);
#undef TEST
  return as_ulong(convert_uchar8(bits));
}

// The pairs whose first ball lies before slot `end`, when the eight start at `first`.
static ulong withFirstBefore(uint first, uint end) {
  return ((1UL << clamp((int)(end - first), 0, 8)) - 1) * 0x0101010101010101UL;
}

static ulong withSecondBefore(uint first, uint end) {
  const uint shift = 4 * clamp((int)(end - first), 0, 8);
  return ~(~0UL << shift << shift);
}

static void sweepOneByOne(Sweep* sweep, Block block) {
  const uint2 firsts[] = {block.a, block.a, block.a, block.a, block.b};
  const uint2 seconds[] = {block.a, block.b, block.c, block.d, block.c};
  for (int k = 0; k < 5; ++k) {
    for (uint i = firsts[k].x; i < firsts[k].y; ++i) {
      for (uint j = k == 0 ? i + 1 : seconds[k].x; j < seconds[k].y; ++j) {
        if (isNear(sweep, sweep->positions[i], shapeOf(sweep, i).radius, j)) meet(sweep, i, j);
      }
    }
  }
}

static void sweepBlock(Sweep* sweep, Block block) {
  if (!block.isCompact) {
    sweepOneByOne(sweep, block);
    return;
  }
  // B follows A in memory and D follows C, so each row of the block is one range.
  const float reach = sweep->step->reach;
  for (uint i = block.a.x; i < block.b.y; i += VECTOR_SLOTS) {
    const int2 origin = sweep->positions[i];
    const Eight own = loadEight(sweep, i, origin);
    const ulong fromA = withFirstBefore(i, block.a.y), fromRow = withFirstBefore(i, block.b.y);
    for (uint low = i, high = block.c.x; low < block.b.y || high < block.d.y;
         low = min(low + VECTOR_SLOTS, block.b.y), high = min(high + VECTOR_SLOTS, block.d.y)) {
      const ulong inRow = nearPairs(own, loadEight(sweep, low, origin), reach) & fromA &
                          withSecondBefore(low, block.b.y) & (low == i ? I_BEFORE_J : ~0UL);
      const ulong above =
          nearPairs(own, loadEight(sweep, high, origin), reach) &
          ((fromA & withSecondBefore(high, block.d.y)) | (fromRow & withSecondBefore(high, block.c.y)));
      for (ulong2 pairs = (ulong2)(inRow, above); pairs.x | pairs.y;) {
        const bool isAbove = !pairs.x;
        const ulong mask = isAbove ? pairs.y : pairs.x, lowest = mask & -mask;
        const uint bit = 63 - clz(lowest);
        pairs ^= isAbove ? (ulong2)(0, lowest) : (ulong2)(lowest, 0);
        meet(sweep, i + (bit & 7), (isAbove ? high : low) + (bit >> 3));
      }
    }
  }
}
