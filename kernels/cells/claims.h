// Picks the touches that are the earliest of both their balls. Each pair bids for two claims, which go by a
// hash of the slots. Two balls that share a claim only wait for each other.
#pragma once
#include "broadphase/pair_order.h"

#define CLAIM_COUNT (4 * TILE_MEMBERS)

INLINE uint2 claimsOf(uint2 pair) {
  return pair * 0x9E3779B1U >> (clz((uint)CLAIM_COUNT) + 1);
}

#if GROUP_SIZE == 1

#define TIE_BREAKS 0

typedef struct __attribute__((aligned(16))) Claims {
  ulong bids[CLAIM_COUNT];
} Claims;

INLINE void clearClaim(local Claims* claims, uint k) {
  claims->bids[k] = 0;
}

INLINE ulong bidOf(uint2 pair, float since) {
  return upsample(as_uint(since), pair.x * 0x85EBCA6BU + pair.y * 0xC2B2AE35U | 1);
}

INLINE void bid(local Claims* claims, uint2 pair, float since) {
  const uint2 own = claimsOf(pair);
  claims->bids[own.x] = max(claims->bids[own.x], bidOf(pair, since));
  claims->bids[own.y] = max(claims->bids[own.y], bidOf(pair, since));
}

INLINE void breakTie(local Claims* claims, uint2 pair, float since, int stage) {}

// A pair may be listed twice. Only one of the two gets the claims.
INLINE bool takesClaims(local Claims* claims, uint2 pair, float since) {
  const uint2 own = claimsOf(pair);
  if ((claims->bids[own.x] != bidOf(pair, since)) | (claims->bids[own.y] != bidOf(pair, since))) return false;
  claims->bids[own.x] = ULONG_MAX;
  return true;
}

#else

// Atomics have 32 bits, so a bid takes stages, with a barrier after each.
#define TIE_BREAKS 2
#define ABOVE_ALL_TIMES 0x80000000U

typedef struct __attribute__((aligned(16))) Claims {
  uint times[CLAIM_COUNT], ranks[CLAIM_COUNT];
} Claims;

INLINE void clearClaim(local Claims* claims, uint k) {
  atomic_xchg(&claims->times[k], 0);
  atomic_xchg(&claims->ranks[k], 0);
}

INLINE void bid(local Claims* claims, uint2 pair, float since) {
  atomic_max(&claims->times[claimsOf(pair).x], as_uint(since));
  atomic_max(&claims->times[claimsOf(pair).y], as_uint(since));
}

INLINE bool hasBestRank(local Claims* claims, uint2 pair) {
  return claims->ranks[claimsOf(pair).x] == rankOf(pair) && claims->ranks[claimsOf(pair).y] == rankOf(pair);
}

// Of equally early touches the highest rank wins. Pairs that share a claim but no ball can tie even in that,
// and their first slots then decide.
INLINE void breakTie(local Claims* claims, uint2 pair, float since, int stage) {
  const uint2 own = claimsOf(pair);
  if (stage == 0) {
    if (claims->times[own.x] == as_uint(since)) atomic_max(&claims->ranks[own.x], rankOf(pair));
    if (claims->times[own.y] == as_uint(since)) atomic_max(&claims->ranks[own.y], rankOf(pair));
  } else if (hasBestRank(claims, pair)) {
    atomic_max(&claims->times[own.x], pair.x | ABOVE_ALL_TIMES);
  }
}

// A pair may be listed twice. Only one of the two gets the claims.
INLINE bool takesClaims(local Claims* claims, uint2 pair, float since) {
  const uint mark = pair.x | ABOVE_ALL_TIMES;
  return hasBestRank(claims, pair) && atomic_cmpxchg(&claims->times[claimsOf(pair).x], mark, 0) == mark;
}

#endif
