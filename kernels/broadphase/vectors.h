// Sixteen balls at once, on a CPU.
#pragma once
#include "work.h"

#define LANE_NUMBERS (int16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15)
#define LANE_BITS ((int16)(1) << LANE_NUMBERS)

// PoCL's vload goes element by element.
typedef uint16 LooseWords __attribute__((aligned(4)));

// The first (0) or the second (1) words of sixteen pairs.
INLINE uint16 loadParts(global const void* pairs, int part) {
  const uint16 low = ((global const LooseWords*)pairs)[0], high = ((global const LooseWords*)pairs)[1];
  return part ? (uint16)(low.odd, high.odd) : (uint16)(low.even, high.even);
}

// Likewise, in an order that AVX gets with fewer shuffles.
#define MIXED_LANE_BITS ((int16)(1) << (int16)(0, 1, 4, 5, 2, 3, 6, 7, 8, 9, 12, 13, 10, 11, 14, 15))
INLINE uint16 loadMixedParts(global const void* pairs, int part) {
  const uint16 low = ((global const LooseWords*)pairs)[0], high = ((global const LooseWords*)pairs)[1];
  return part ? (uint16)(low.s139b57df, high.s139b57df) : (uint16)(low.s028a46ce, high.s028a46ce);
}

#define REDUCER(name, Type, combine)                     \
  INLINE Type name(Type##16 values) {                    \
    const Type##8 eight = combine(values.lo, values.hi); \
    const Type##4 four = combine(eight.lo, eight.hi);    \
    const Type##2 two = combine(four.lo, four.hi);       \
    return combine(two.x, two.y);                        \
  }
#define EITHER(a, b) ((a) | (b))
#define LESSER(a, b) ((a) < (b) ? (a) : (b))
#define GREATER(a, b) ((a) > (b) ? (a) : (b))
REDUCER(anyBits, int, EITHER)
REDUCER(minOf, float, LESSER)
REDUCER(greatestOf, float, GREATER)
