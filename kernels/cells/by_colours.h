// Meets the pairs of a coloured list. The tile's balls are fetched into local memory once; then the colours
// are taken in turn, and no ball is twice in a colour.
#pragma once
#include "cells/by_bids.h"
#include "cells/members.h"
#if GROUP_SIZE == 1
#include "cells/resting_by_vectors.h"
#endif

typedef union TileMemory {
  Members members;
  Bids bids;
} TileMemory;

INLINE void meetByColours(SolverContext* solver, local Members* members, global const uint* slots,
                          global StoredContact* contacts, uint size, uint colouring) {
  const uint lane = get_local_id(0), memberCount = colouring & 0xFFFF;
  // The contacts are in order of colour. A work-item takes every GROUP_SIZE-th, fetched two turns ahead.
  StoredContact now = contacts[lane < size ? lane : 0], next = now;
  if (lane + GROUP_SIZE < size) next = contacts[lane + GROUP_SIZE];
  fetchMembers(solver, members, slots, memberCount);
  SYNC_GROUP();
#if GROUP_SIZE == 1
  meetColoursByVectors(solver, members, slots, contacts, size);
#else
  for (uint colour = 0, k = lane; colour < colouring >> 16; ++colour) {
    for (; k < size && colourOfContact(now) == colour; k += GROUP_SIZE) {
      const StoredContact stored = now;
      now = next;
      if (k + 2 * GROUP_SIZE < size) next = contacts[k + 2 * GROUP_SIZE];
      meetMembers(solver, members, slots, stored, contacts + k);
    }
    SYNC_GROUP();
  }
#endif
  for (uint m = lane; m < memberCount; m += GROUP_SIZE) {
    const Body body = memberAt(members, m);
    if (body.radius > 0) storeBody(solver, slots[m], &body);
  }
  SYNC_GROUP();
}
