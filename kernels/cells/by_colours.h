// Meets the pairs of a coloured list. The tile's balls are fetched into local memory once; then the colours
// are taken in turn, and no ball is twice in a colour.
#pragma once
#include "cells/by_bids.h"
#include "grid_layout.h"

typedef struct Members {
  Body bodies[TILE_MEMBERS];
  uint slots[TILE_MEMBERS];
} Members;

typedef union TileMemory {
  Members members;
  Bids bids;
} TileMemory;

INLINE uint colourOfContact(StoredContact stored) {
  return stored.tag >> COLOUR_SHIFT & (MOST_COLOURS - 1);
}

// A removed ball is a member with no radius.
INLINE void meetMembers(SolverContext* solver, local Members* members, StoredContact stored,
                        global StoredContact* place) {
  const uint first = stored.tag & MEMBER_MASK, second = stored.tag >> MEMBER_BITS & MEMBER_MASK;
  Body a = members->bodies[first], b = members->bodies[second];
  if (solver->step->mayRemove && (a.radius == 0 || b.radius == 0)) return;
  Contact contact = unpackContact(stored);
  if (isOutOfTouch(solver->step, &a, &b, &contact)) return;
  const Outcome outcome = meetBodies(solver, &a, &b, &contact);
  *place = packContact(contact, stored.tag);
  if (!outcome.moved) return;
  members->bodies[first] = a;
  members->bodies[second] = b;
  if (!outcome.hit) return;
  const uint other = members->slots[first], owner = members->slots[second];
  solver->positions[other] = a.position;
  solver->positions[owner] = b.position;
#ifdef HISTORIES
  storeMotion(solver, other, &a);
  storeMotion(solver, owner, &b);
  noteImpact(solver, other, owner, &a, &b, outcome);
#endif
}

INLINE Body fetchMember(const SolverContext* solver, uint slot) {
  Body body = loadBody(solver, slot);
  if (isRemoved(solver, slot)) body.radius = 0;
  return body;
}

// On a GPU a work-item asks for three balls at once, and so waits for memory once.
INLINE void fetchMembers(const SolverContext* solver, local Members* members, global const uint* slots,
                         uint count) {
  enum { AT_ONCE = GROUP_SIZE == 1 ? 1 : 3 };
  for (uint m = get_local_id(0); m < count; m += AT_ONCE * GROUP_SIZE) {
    uint own[AT_ONCE];
    Body bodies[AT_ONCE];
#pragma unroll
    for (uint n = 0; n < AT_ONCE; ++n) own[n] = slots[min(m + n * GROUP_SIZE, count - 1)];
#pragma unroll
    for (uint n = 0; n < AT_ONCE; ++n) bodies[n] = fetchMember(solver, own[n]);
#pragma unroll
    for (uint n = 0; n < AT_ONCE; ++n) {
      if (m + n * GROUP_SIZE >= count) break;
      members->slots[m + n * GROUP_SIZE] = own[n];
      members->bodies[m + n * GROUP_SIZE] = bodies[n];
    }
  }
}

INLINE void meetByColours(SolverContext* solver, local Members* members, global const uint* slots,
                          global StoredContact* contacts, uint size, uint colouring) {
  const uint lane = get_local_id(0), memberCount = colouring & 0xFFFF;
  // The contacts are in order of colour. A work-item takes every GROUP_SIZE-th, and fetches them two turns
  // ahead.
  StoredContact now = contacts[lane < size ? lane : 0], next = now;
  if (lane + GROUP_SIZE < size) next = contacts[lane + GROUP_SIZE];
  fetchMembers(solver, members, slots, memberCount);
  SYNC_GROUP();
#if GROUP_SIZE == 1
  for (uint k = 0; k < size; ++k) meetMembers(solver, members, contacts[k], contacts + k);
#else
  for (uint colour = 0, k = lane; colour < colouring >> 16; ++colour) {
    for (; k < size && colourOfContact(now) == colour; k += GROUP_SIZE) {
      const StoredContact stored = now;
      now = next;
      if (k + 2 * GROUP_SIZE < size) next = contacts[k + 2 * GROUP_SIZE];
      meetMembers(solver, members, stored, contacts + k);
    }
    SYNC_GROUP();
  }
#endif
  for (uint m = lane; m < memberCount; m += GROUP_SIZE) {
    const Body body = members->bodies[m];
    if (body.radius > 0) storeMotion(solver, members->slots[m], &body);
  }
  SYNC_GROUP();
}
