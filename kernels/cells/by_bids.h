// Meets a tile's pairs with the outcome of taking them one by one, the greatest key first.
#pragma once
#include "broadphase/pair_order.h"
#include "laws/chosen.h"

// Only the elastic law has an order of its own, and is given `keys`.
INLINE uint keyOf(const SolverContext* solver, uint2 pair) {
#if LAW == LAW_ELASTIC
  return priorityOf(solver, pair.x, pair.y);
#else
  return 0;
#endif
}

INLINE void meetListed(SolverContext* solver, uint2 pair, global StoredContact* contacts, uint k) {
  if (isRemoved(solver, pair.x) || isRemoved(solver, pair.y)) return;
#if LAW == LAW_CONTACT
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
static void meetByBids(SolverContext* solver, local Bids* bids, global uint2* pairs, global uint* keys,
                       global StoredContact* contacts, uint size) {
  for (uint k = 0; keys && k < size; ++k) keys[k] = keyOf(solver, pairs[k]);
  if (!contacts) sortPairs(pairs, keys, size);
  for (uint k = 0; k < size; ++k) meetListed(solver, pairs[k], contacts, k);
}

#else

#define CLAIM_BITS 9
#define IS_DONE 0x80000000U  // marks a pair's first slot, until the whole list is done

// In each round the waiting pairs bid for their balls, first with their keys and then, among those that tie,
// with their ranks. A pair that wins both balls meets.
typedef struct __attribute__((aligned(16))) Bids {
  uint slots[1 << CLAIM_BITS];                         // the ball that each claim is for, from 1
  uint keys[1 << CLAIM_BITS], ranks[1 << CLAIM_BITS];  // the best bids
  uint anyWaits;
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

typedef struct Bidder {
  uint2 pair, claims;
  uint key, rank;
} Bidder;

INLINE Bidder bidderOf(local Bids* bids, uint2 pair, uint key) {
  if (pair.x & IS_DONE) return (Bidder){pair};
  return (Bidder){pair, (uint2)(claimOf(bids, pair.x), claimOf(bids, pair.y)), key, rankOf(pair)};
}

INLINE Bidder bidderAt(local Bids* bids, global const uint2* pairs, global const uint* keys, uint k) {
  return bidderOf(bids, pairs[k], keys ? keys[k] : 0);
}

INLINE void bidKey(local Bids* bids, Bidder bidder) {
  if (bidder.pair.x & IS_DONE) return;
  atomic_max(&bids->keys[bidder.claims.x], bidder.key);
  atomic_max(&bids->keys[bidder.claims.y], bidder.key);
}

INLINE void bidRank(local Bids* bids, Bidder bidder) {
  if (bidder.pair.x & IS_DONE) return;
  if (bids->keys[bidder.claims.x] == bidder.key) atomic_max(&bids->ranks[bidder.claims.x], bidder.rank);
  if (bids->keys[bidder.claims.y] == bidder.key) atomic_max(&bids->ranks[bidder.claims.y], bidder.rank);
}

INLINE bool hasWon(local Bids* bids, Bidder bidder) {
  if (bidder.pair.x & IS_DONE) return false;
  const uint2 keys = (uint2)(bids->keys[bidder.claims.x], bids->keys[bidder.claims.y]);
  const uint2 ranks = (uint2)(bids->ranks[bidder.claims.x], bids->ranks[bidder.claims.y]);
  if (all(keys == bidder.key & ranks == bidder.rank)) return true;
  atomic_xchg(&bids->anyWaits, true);
  return false;
}

INLINE void clearClaims(local uint* claims) {
  for (uint k = get_local_id(0); k < 1 << (CLAIM_BITS - 2); k += GROUP_SIZE) ((local uint4*)claims)[k] = 0;
}

// A work-item keeps its first pair in registers. Few lists are longer than the group.
INLINE void meetByBids(SolverContext* solver, local Bids* bids, global uint2* pairs, global uint* keys,
                       global StoredContact* contacts, uint size) {
  const uint lane = get_local_id(0), second = lane + GROUP_SIZE;
  const uint2 ownPair = lane < size ? pairs[lane] : (uint2)(IS_DONE);
  const uint ownKey = lane < size ? keyOf(solver, ownPair) : 0;
#pragma unroll 1
  for (uint k = second; keys && k < size; k += GROUP_SIZE) keys[k] = keyOf(solver, pairs[k]);
  clearClaims(bids->slots);
  SYNC_GROUP();
  Bidder own = bidderOf(bids, ownPair, ownKey);
  do {
    clearClaims(bids->keys);
    clearClaims(bids->ranks);
    SYNC_GROUP();
    if (lane == 0) bids->anyWaits = false;
    bidKey(bids, own);
#pragma unroll 1
    for (uint k = second; k < size; k += GROUP_SIZE) bidKey(bids, bidderAt(bids, pairs, keys, k));
    SYNC_GROUP();
    bidRank(bids, own);
#pragma unroll 1
    for (uint k = second; k < size; k += GROUP_SIZE) bidRank(bids, bidderAt(bids, pairs, keys, k));
    SYNC_GROUP();
#pragma unroll 1
    for (uint k = lane; k < size; k += GROUP_SIZE) {
      const Bidder bidder = k == lane ? own : bidderAt(bids, pairs, keys, k);
      if (!hasWon(bids, bidder)) continue;
      meetListed(solver, bidder.pair, contacts, k);
      if (k == lane) {
        own.pair.x |= IS_DONE;
      } else {
        pairs[k].x = bidder.pair.x | IS_DONE;
      }
    }
    SYNC_GROUP();
  } while (bids->anyWaits);
  for (uint k = second; contacts && k < size; k += GROUP_SIZE) pairs[k].x &= ~IS_DONE;
  SYNC_GROUP();
}

#endif
