// Picks the touches that are the earliest of both their balls. Each ball has a claim, by a hash of its slot,
// which ends up with the earliest entry that bids for it. Two balls that share one only wait for each other.
#pragma once
#include "broadphase/pair_order.h"
#include "cells/agenda.h"

// A GPU takes its local memory out of the cache, which holds the tile's balls. More would cost time there.
#define CLAIM_COUNT (2 * TILE_MEMBERS)

typedef struct __attribute__((aligned(16))) Claims {
  uint holders[CLAIM_COUNT];  // entries, from 1
} Claims;

#if GROUP_SIZE == 1
INLINE uint replaceHolder(local uint* claim, uint expected, uint holder) {
  const uint was = *claim;
  *claim = was == expected ? holder : was;
  return was;
}
#else
#define replaceHolder atomic_cmpxchg
#endif

// A short agenda uses only some of the claims, about 32 for each entry, and so has fewer to clear.
INLINE uint hashShiftOf(const Agenda* agenda) {
  return max(clz(agenda->size), clz((uint)CLAIM_COUNT) + 6) - 5;
}

INLINE local uint* claimOf(local Claims* claims, const Agenda* agenda, uint slot) {
  return &claims->holders[slot * 0x9E3779B1U >> hashShiftOf(agenda)];
}

// Entries reach an agenda in any order, so their places decide only between two copies of one touch.
INLINE bool goesBefore(Entry own, uint k, Entry other, uint otherK) {
  if (own.since != other.since) return own.since > other.since;
  if (rankOf(own.pair) != rankOf(other.pair)) return rankOf(own.pair) > rankOf(other.pair);
  return upsample(own.pair.x, k) > upsample(other.pair.x, otherK);
}

INLINE void bidFor(local uint* claim, const Agenda* agenda, uint k, Entry own, uint holder) {
#pragma unroll 1
  for (uint expected = 0; holder != expected; holder = replaceHolder(claim, expected, k + 1)) {
    if (!goesBefore(own, k, entryAt(agenda, holder - 1), holder - 1)) return;
    expected = holder;
  }
}

// No entry may change meanwhile.
INLINE void bid(local Claims* claims, const Agenda* agenda, uint k, Entry own) {
  local uint *first = claimOf(claims, agenda, own.pair.x), *second = claimOf(claims, agenda, own.pair.y);
  const uint2 holders = (uint2)(replaceHolder(first, 0, k + 1), replaceHolder(second, 0, k + 1));
  bidFor(first, agenda, k, own, holders.x);
  bidFor(second, agenda, k, own, holders.y);
}

INLINE bool holdsClaims(local Claims* claims, const Agenda* agenda, uint k, uint2 pair) {
  return (*claimOf(claims, agenda, pair.x) == k + 1) & (*claimOf(claims, agenda, pair.y) == k + 1);
}

INLINE void clearClaims(local Claims* claims, const Agenda* agenda) {
  for (uint k = get_local_id(0); k < 0x40000000U >> hashShiftOf(agenda); k += GROUP_SIZE)
    ((local uint4*)claims->holders)[k] = 0;
}
