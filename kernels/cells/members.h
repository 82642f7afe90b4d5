// A tile's balls in local memory, and the law on two of them.
#pragma once
#include "laws/contact.h"
#include "layouts/grid.h"

typedef struct Members {
  float4 discs[TILE_MEMBERS], motions[TILE_MEMBERS], warmStarts[TILE_MEMBERS];
} Members;

INLINE Body memberAt(local const Members* members, uint m) {
  const float4 disc = members->discs[m], motion = members->motions[m], warm = members->warmStarts[m];
  return (Body){as_int2(disc.xy), disc.z, disc.w, motion.xy, motion.z, motion.w, warm.xy, warm.z, warm.w};
}

// Only a hit changes the disc, but writing it only then makes a large pile a fifth slower on an H100.
INLINE void putMember(local Members* members, uint m, const Body* body) {
  members->discs[m] = (float4)(as_float2(body->position), body->radius, body->inverseMass);
  members->motions[m] = (float4)(body->velocity, body->spin, body->load);
  members->warmStarts[m] = (float4)(body->warmStart, body->spinWarmStart, body->pressed);
}

INLINE uint colourOfContact(StoredContact stored) {
  return stored.tag >> COLOUR_SHIFT & (MAX_COLOURS - 1);
}

// A removed ball is a member with no radius.
INLINE bool hasRemovedMember(const SolverContext* solver, local const Members* members,
                             StoredContact stored) {
  return solver->step->mayRemove && (members->discs[stored.tag & MEMBER_MASK].z == 0 ||
                                     members->discs[stored.tag >> MEMBER_BITS & MEMBER_MASK].z == 0);
}

INLINE void meetMembers(SolverContext* solver, local Members* members, global const uint* slots,
                        StoredContact stored, global StoredContact* place) {
  const uint first = stored.tag & MEMBER_MASK, second = stored.tag >> MEMBER_BITS & MEMBER_MASK;
  Body a = memberAt(members, first), b = memberAt(members, second);
  if (hasRemovedMember(solver, members, stored)) return;
  const Material material = materialOfPair(solver, slots[first], slots[second]);
  if (!isHardPair(solver, slots[first], slots[second])) {
    *place = packContact((Contact){0}, stored.tag);
    return;
  }
  Contact contact = unpackContact(stored);
  if (isOutOfTouch(solver->step, &a, &b, &contact)) return;
  const Outcome outcome =
      meetBodies(solver, material, (uint2)(slots[first], slots[second]), &a, &b, &contact);
  *place = packContact(contact, stored.tag);
  if (!outcome.moved) return;
  putMember(members, first, &a);
  putMember(members, second, &b);
  if (!HAS_HISTORIES(solver) || !outcome.hit) return;
  storeBody(solver, slots[first], &a);
  storeBody(solver, slots[second], &b);
  noteImpact(solver, slots[first], slots[second], &a, &b, outcome);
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
    Body bodies[AT_ONCE];
#pragma unroll
    for (uint n = 0; n < AT_ONCE; ++n)
      bodies[n] = fetchMember(solver, slots[min(m + n * GROUP_SIZE, count - 1)]);
#pragma unroll
    for (uint n = 0; n < AT_ONCE; ++n) {
      if (m + n * GROUP_SIZE < count) putMember(members, m + n * GROUP_SIZE, &bodies[n]);
    }
  }
}
