// A CPU takes the resting contacts of one colour eight at a time. It is meetBodies of laws/contact.h, for
// pairs that are resting contacts already.
#pragma once
#include "cells/members.h"

// Four numbers of each of eight things.
typedef struct Columns {
  float8 x, y, z, w;
} Columns;

// Transposes the low halves as one 4 x 4 matrix, and the high halves as another. No number leaves its half,
// so each of the eight shuffles is one instruction.
INLINE Columns transposed(float8 first, float8 second, float8 third, float8 fourth) {
  const float16 upper = (float16)(first, second), lower = (float16)(third, fourth);
  const float16 left = (float16)(upper.s08194c5d, lower.s08194c5d);
  const float16 right = (float16)(upper.s2a3b6e7f, lower.s2a3b6e7f);
  return (Columns){left.s018945cd, left.s23ab67ef, right.s018945cd, right.s23ab67ef};
}

#define TWO_ROWS(rows, at, n) (float8)(rows[at[n]], rows[at[n + 4]])
#define GATHER_COLUMNS(rows, at) \
  transposed(TWO_ROWS(rows, at, 0), TWO_ROWS(rows, at, 1), TWO_ROWS(rows, at, 2), TWO_ROWS(rows, at, 3))

#define PUT_TWO_ROWS(rows, at, n, two) rows[at[n]] = two.lo, rows[at[n + 4]] = two.hi
#define SCATTER_COLUMNS(rows, at, first, second, third, fourth)     \
  {                                                                 \
    const Columns pairs = transposed(first, second, third, fourth); \
    PUT_TWO_ROWS(rows, at, 0, pairs.x);                             \
    PUT_TWO_ROWS(rows, at, 1, pairs.y);                             \
    PUT_TWO_ROWS(rows, at, 2, pairs.z);                             \
    PUT_TWO_ROWS(rows, at, 3, pairs.w);                             \
  }

typedef struct MemberVector {
  uint at[8];
  Columns disc;
  float8 load;
  ContactEnd end;
} MemberVector;

INLINE void gatherMembers(MemberVector* own, local const Members* members) {
  const Columns motion = GATHER_COLUMNS(members->motions, own->at),
                warm = GATHER_COLUMNS(members->warmStarts, own->at);
  own->disc = GATHER_COLUMNS(members->discs, own->at);
  own->load = motion.w;
  own->end =
      (ContactEnd){own->disc.z, own->disc.w, motion.x, motion.y, motion.z, warm.x, warm.y, warm.z, warm.w};
}

INLINE void scatterMembers(const MemberVector* own, local Members* members) {
  const ContactEnd* end = &own->end;
  SCATTER_COLUMNS(members->motions, own->at, end->vx, end->vy, end->spin, own->load)
  SCATTER_COLUMNS(members->warmStarts, own->at, end->warmX, end->warmY, end->spinWarmStart, end->pressed)
}

INLINE int sumOfLanes(int8 values) {
  const int4 four = values.lo + values.hi;
  return four.x + four.y + four.z + four.w;
}

// `places` names `count` contacts. Its spare lanes repeat the first, and so write the same results again.
// Returns false, and changes nothing, if any has been struck, or has no hard core.
INLINE bool solveRestingContacts(SolverContext* solver, local Members* members, global const uint* slots,
                                 global StoredContact* contacts, uint places[8], uint count) {
  const Step* step = solver->step;
  MemberVector a, b;
#pragma unroll
  for (uint n = 0; n < 8; ++n) {
    places[n] = places[n < count ? n : 0];
    a.at[n] = contacts[places[n]].tag & MEMBER_MASK;
    b.at[n] = contacts[places[n]].tag >> MEMBER_BITS & MEMBER_MASK;
  }
  global float4* rows = (global float4*)contacts;
  const Columns stored = GATHER_COLUMNS(rows, places);
  gatherMembers(&a, members);
  gatherMembers(&b, members);

  const float8 x = convert_float8(as_int8(as_uint8(b.disc.x) - as_uint8(a.disc.x))) * step->metresPerTick.x;
  const float8 y = convert_float8(as_int8(as_uint8(b.disc.y) - as_uint8(a.disc.y))) * step->metresPerTick.y;
  const float8 distance = native_sqrt(x * x + y * y), inverse = 1 / distance, zero = 0;
  const float8 touching = a.end.radius + b.end.radius, gap = distance - touching;
  const float8 nx = distance > zero ? x * inverse : 0.6f, ny = distance > zero ? y * inverse : 0.8f;
  const float8 closing = -partingOf(&a.end, &b.end, nx, ny),
               scale = speedScaleOf(step, &a.end, &b.end, stored.x);
  const uint8 state = as_uint8(stored.w) >> CONTACT_STATE_SHIFT;
  const Material world = step->material;
  float8 struck =
      state == CONTACT_SETTLED ? (float8)(struckSpeed(world, true)) : (float8)(struckSpeed(world, false));
  Roughness roughness = {world.friction, world.friction, world.rollingResistance,
                         HAS_TABLE(solver) || world.rollingResistance > 0};
  if (HAS_TABLE(solver)) {
#pragma unroll
    for (uint n = 0; n < 8; ++n) {
      if (!isHardPair(solver, slots[a.at[n]], slots[b.at[n]])) return false;
      const Material material = materialOfPair(solver, slots[a.at[n]], slots[b.at[n]]);
      ((float*)&struck)[n] = struckSpeed(material, ((const uint*)&state)[n] == CONTACT_SETTLED);
      ((float*)&roughness.friction)[n] = material.friction;
      ((float*)&roughness.staticFriction)[n] = material.staticFriction;
      ((float*)&roughness.rollingResistance)[n] = material.rollingResistance;
    }
  }
  const uint8 older = state < CONTACT_SETTLED ? state + 1 : state;
  const uint8 next = fabs(closing) < CALM_SPEED * scale ? older : (uint8)(CONTACT_RESTING);
  roughness.forgotten = next == CONTACT_SETTLED ? zero : zero + FORGOTTEN_FRICTION;
  if (sumOfLanes(closing > struck * scale)) return false;
  ContactForce force = {stored.x, stored.y, stored.z};
  if (solver->calms) {
    float8 ofA, ofB;
#pragma unroll
    for (uint n = 0; n < 8; ++n) {
      ((float*)&ofA)[n] = timesWithdrawn(solver->calms, slots[a.at[n]]);
      ((float*)&ofB)[n] = timesWithdrawn(solver->calms, slots[b.at[n]]);
    }
    addToWarmStarts(&a.end, &b.end, nx, ny, force, ofA, ofB);
  }
  const float8 found = solveRestingContact(step, roughness, &a.end, &b.end, nx, ny, gap, &force);

  // A resting contact that is forgotten has no normal force, and so no other.
  const uint8 rest = as_uint8(stored.w) & ((1U << CONTACT_STATE_SHIFT) - 1);
  const float8 kept =
      as_float8(IS_KEPT(gap, b.end.radius, force.normal) ? rest | next << CONTACT_STATE_SHIFT : rest);
  SCATTER_COLUMNS(rows, places, force.normal, force.tangent, force.roll, kept)
  scatterMembers(&a, members);
  scatterMembers(&b, members);

  const int8 counts = (int8)(0, 1, 2, 3, 4, 5, 6, 7) < (int)count;
  const int total =
      sumOfLanes(counts & (((force.normal > zero) & 1) | ((gap < -2 * NOTED_OVERLAP * b.end.radius) & 16)));
  solver->counters.held += total % 16;
  if (total < 16 && step->virialScale == 0) return true;
  const float8 virials = found * step->h * distance;
  for (uint n = 0; n < count; ++n) {
    noteIfDeep(&solver->counters, ((const float*)&gap)[n], members->discs[b.at[n]].z);
    countVirial(solver, ((const float*)&virials)[n]);
  }
  return true;
}

// The whole of a coloured list. Within a colour the order makes no difference. Its resting contacts are
// parted from the others with no branch, since a CPU could not foresee which comes next.
INLINE void meetColoursByVectors(SolverContext* solver, local Members* members, global const uint* slots,
                                 global StoredContact* contacts, uint size) {
  enum { ROOM = 256 };
  for (uint k = 0; k < size;) {
    uint resting[ROOM], others[ROOM], restingCount = 0, otherCount = 0;
    const uint colour = colourOfContact(contacts[k]), end = min(size, k + ROOM);
    for (; k < end && colourOfContact(contacts[k]) == colour; ++k) {
      const uint rests = (contacts[k].tag >> CONTACT_STATE_SHIFT >= CONTACT_RESTING) &
                         !hasRemovedMember(solver, members, contacts[k]);
      resting[restingCount] = others[otherCount] = k;
      restingCount += rests;
      otherCount += 1 - rests;
    }
    for (uint first = 0; first < restingCount; first += 8) {
      const uint count = min(restingCount - first, 8U);
      if (solveRestingContacts(solver, members, slots, contacts, resting + first, count)) continue;
      for (uint n = 0; n < count; ++n) others[otherCount++] = resting[first + n];
    }
    for (uint n = 0; n < otherCount; ++n)
      meetMembers(solver, members, slots, contacts[others[n]], contacts + others[n]);
  }
}
