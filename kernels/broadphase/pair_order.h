// Pairs reach a list in any order. These give them one that depends on the state alone.
#pragma once
#include "work.h"

// Scatters the pairs, so that few have to wait for a neighbour. It is a one-to-one map of the sum of the
// slots to 31 bits, so two pairs with a ball in common never have the same rank. No rank is 0.
INLINE uint rankOf(uint2 pair) {
  uint mixed = (pair.x + pair.y) * 0x9E3779B1U & 0x7FFFFFFFU;
  mixed ^= mixed >> 15;
  return max(mixed * 0x85EBCA6BU & 0x7FFFFFFFU, 1U);
}

// For a CPU: by slots. A Shell sort with Ciura's gaps, which costs little when a list is nearly in order.
INLINE void sortPairs(global uint2* pairs, uint size) {
  const uint gaps[] = {44842, 8858, 1750, 301, 57, 10, 4, 1};
  for (int pass = 0; pass < 8; ++pass) {
    const uint gap = gaps[pass];
    for (uint k = gap; k < size; ++k) {
      const uint2 pair = pairs[k];
      uint to = k;
      for (; to >= gap && upsample(pairs[to - gap].x, pairs[to - gap].y) >= upsample(pair.x, pair.y);
           to -= gap)
        pairs[to] = pairs[to - gap];
      pairs[to] = pair;
    }
  }
}
