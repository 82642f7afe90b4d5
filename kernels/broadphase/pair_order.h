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

#define MOST_RANKED 256

// Puts a short list in the order of the top 24 bits of its keys, by counting for each how many are greater.
// Keys come in no order, so the branches of a sort would mostly be mispredicted; this has none.
INLINE void rankPairs(global uint2* pairs, global uint* keys, uint size) {
  int marks[MOST_RANKED + 8] __attribute__((aligned(32)));
  uint2 oldPairs[MOST_RANKED];
  uint oldKeys[MOST_RANKED];
  for (uint k = 0; k < size; ++k) {
    oldPairs[k] = pairs[k];
    oldKeys[k] = keys[k];
    marks[k] = (keys[k] & 0x7FFFFF00U) | k;
  }
  for (uint k = size; k < size + 8; ++k) marks[k] = 0;
  for (uint k = 0; k < size; ++k) {
    int8 greater = 0;
    for (uint other = 0; other < size; other += 8) greater -= *(int8*)(marks + other) > marks[k];
    const int4 four = greater.lo + greater.hi;
    const int2 two = four.lo + four.hi;
    pairs[two.x + two.y] = oldPairs[k];
    keys[two.x + two.y] = oldKeys[k];
  }
}

// For a CPU: by falling key, if there are keys, and then by slots. A Shell sort with Ciura's gaps, which
// costs little when a list is nearly in order.
INLINE void sortPairs(global uint2* pairs, global uint* keys, uint size) {
  const uint gaps[] = {44842, 8858, 1750, 301, 57, 10, 4, 1};
  const bool isShort = keys && size <= MOST_RANKED;
  if (isShort) rankPairs(pairs, keys, size);
  for (int pass = isShort ? 7 : 0; pass < 8; ++pass) {
    const uint gap = gaps[pass];
    for (uint k = gap; k < size; ++k) {
      const uint2 pair = pairs[k];
      const uint key = keys ? keys[k] : 0;
      uint to = k;
      for (; to >= gap; to -= gap) {
        const uint2 other = pairs[to - gap];
        const uint otherKey = keys ? keys[to - gap] : 0;
        if (otherKey != key ? otherKey > key : upsample(other.x, other.y) < upsample(pair.x, pair.y)) break;
        pairs[to] = other;
        if (keys) keys[to] = otherKey;
      }
      pairs[to] = pair;
      if (keys) keys[to] = key;
    }
  }
}
