// Meets a tile's pairs with the outcome of taking them one by one, the greatest rank first.
#pragma once
#include "broadphase/pair_order.h"
#include "laws/chosen.h"

INLINE void meetListed(SolverContext* solver, uint2 pair, global StoredContact* contacts, uint k) {
  if (isRemoved(solver, pair.x) || isRemoved(solver, pair.y)) return;
#if LAW == LAW_CONTACT
  if (isAsleep(solver->calms, pair.x) && isAsleep(solver->calms, pair.y)) return;
  Contact contact = unpackContact(contacts[k]);
  meetInPlace(solver, pair.x, pair.y, &contact);
  contacts[k] = packContact(contact, 0);
#else
  meetBall(solver, pair.x, pair.y);
#endif
}

#if GROUP_SIZE == 1

typedef uint Bids;

// A kept list was put in order when it was made.
IN_CONTEXT void meetByBids(SolverContext* solver, local Bids* bids, global uint2* pairs,
                           global StoredContact* contacts, uint size) {
  if (!contacts) sortPairs(pairs, size);
  for (uint k = 0; k < size; ++k) meetListed(solver, pairs[k], contacts, k);
}

#else

#define CLAIM_BITS 9
#define HUB_SUMS 9
#define IS_DONE 0x80000000U  // marks a pair's first slot, until the whole list is done

// In each round the waiting pairs bid their ranks for their balls. A pair that wins both meets.
typedef struct __attribute__((aligned(16))) Bids {
  uint slots[1 << CLAIM_BITS];  // the ball that each claim is for, from 1
  uint ranks[1 << CLAIM_BITS];  // the best bids
  uint anyWaits;
  uint hub;  // see meetAroundHubs
  WideSum changes[HUB_SUMS];
} Bids;

// A ball that finds no free claim in a few tries shares one. The two then only wait for each other.
INLINE uint claimOf(local Bids* bids, uint slot) {
  uint claim = slot * 0x9E3779B1U >> (32 - CLAIM_BITS);
#pragma unroll 1
  for (int tries = 0; tries < 4; ++tries, claim = (claim + 37) % (1 << CLAIM_BITS)) {
    const uint was = atomic_cmpxchg(&bids->slots[claim], 0, slot + 1);
    if (was == 0 || was == slot + 1) break;
  }
  return claim;
}

INLINE uint2 claimsOfPair(local Bids* bids, uint2 pair) {
  return (uint2)(claimOf(bids, pair.x), claimOf(bids, pair.y));
}

INLINE void clearClaims(local uint* claims) {
  for (uint k = get_local_id(0); k < 1 << (CLAIM_BITS - 2); k += GROUP_SIZE) ((local uint4*)claims)[k] = 0;
}

#ifdef WITH_HUBS
#include "cells/around_hubs.h"
#endif

INLINE void meetByBids(SolverContext* solver, local Bids* bids, global uint2* pairs,
                       global StoredContact* contacts, uint size) {
  const uint lane = get_local_id(0);
#ifdef WITH_HUBS
  meetAroundHubs(solver, bids, pairs, contacts, size);
#endif
  clearClaims(bids->slots);
  do {
    clearClaims(bids->ranks);
    SYNC_GROUP();
    if (lane == 0) bids->anyWaits = false;
#pragma unroll 1
    for (uint k = lane; k < size; k += GROUP_SIZE) {
      const uint2 pair = pairs[k];
      if (pair.x & IS_DONE) continue;
      const uint2 claims = claimsOfPair(bids, pair);
      atomic_max(&bids->ranks[claims.x], rankOf(pair));
      atomic_max(&bids->ranks[claims.y], rankOf(pair));
    }
    SYNC_GROUP();
#pragma unroll 1
    for (uint k = lane; k < size; k += GROUP_SIZE) {
      const uint2 pair = pairs[k];
      if (pair.x & IS_DONE) continue;
      const uint2 claims = claimsOfPair(bids, pair);
      if (bids->ranks[claims.x] == rankOf(pair) && bids->ranks[claims.y] == rankOf(pair)) {
        meetListed(solver, pair, contacts, k);
        pairs[k].x = pair.x | IS_DONE;
      } else {
        atomic_xchg(&bids->anyWaits, true);
      }
    }
    SYNC_GROUP();
  } while (bids->anyWaits);
  for (uint k = lane; contacts && k < size; k += GROUP_SIZE) pairs[k].x &= ~IS_DONE;
  SYNC_GROUP();
}

#endif
