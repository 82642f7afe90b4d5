// The resting contacts between movers. The host has put the manifolds in cells in which no body comes twice,
// and a sweep takes the cells in turn. Each half kick has a sweep: the first removes overlaps softly, and the
// second takes back the speed that this has given.
#pragma once

#include "bodies/manifolds.h"

#define CONTACT_DAMPING 10.0f  // times the critical
#define CONTACT_GIVE (1 / (1 + CONTACT_PHASE * (2 * CONTACT_DAMPING + CONTACT_PHASE)))
#define CONTACT_PUSH (CONTACT_PHASE / (2 * CONTACT_DAMPING + CONTACT_PHASE))  // of the overlap, in a step

// The velocities of a manifold's two movers, while its points are solved.
typedef struct Pair {
  float4 first, second, firstYield, secondYield;
  float2 normal;
  float belt;  // m/s: what their belts add to the sliding
  uint unused;
} Pair;

INLINE Pair loadPair(const Mechanism* m, global const Manifold* manifold) {
  global const Mover *a = &m->movers[manifold->movers.x], *b = &m->movers[manifold->movers.y];
  return (Pair){a->motion[VELOCITY], b->motion[VELOCITY], a->yield, b->yield,
                manifold->normal,    a->belt + b->belt};
}

// Many manifolds of a cell may share a mover that does not give way.
INLINE void storePair(const Mechanism* m, global const Manifold* manifold, const Pair* pair) {
  if (pair->firstYield.x > 0) m->movers[manifold->movers.x].motion[VELOCITY] = pair->first;
  if (pair->secondYield.x > 0) m->movers[manifold->movers.y].motion[VELOCITY] = pair->second;
}

INLINE float4 leverOnFirst(const Pair* pair, global const ManifoldPoint* point, bool isAcross) {
  return -(float4)(isAcross ? tangentOf(pair->normal) : pair->normal,
                   isAcross ? point->firstArm.y : point->firstArm.x, 0);
}

INLINE float4 leverOnSecond(const Pair* pair, global const ManifoldPoint* point, bool isAcross) {
  return (float4)(isAcross ? tangentOf(pair->normal) : pair->normal,
                  isAcross ? point->secondArm.y : point->secondArm.x, 0);
}

INLINE float partingAt(const Pair* pair, global const ManifoldPoint* point, bool isAcross) {
  const float2 way = isAcross ? tangentOf(pair->normal) : pair->normal;
  return inner(way, pair->second.xy - pair->first.xy) + (isAcross ? pair->belt : 0) +
         ((isAcross ? point->secondArm.y : point->secondArm.x) * pair->second.z -
          (isAcross ? point->firstArm.y : point->firstArm.x) * pair->first.z);
}

INLINE void pushAt(Pair* pair, global const ManifoldPoint* point, bool isAcross, float impulse) {
  pair->first += leverOnFirst(pair, point, isAcross) * pair->firstYield * impulse;
  pair->second += leverOnSecond(pair, point, isAcross) * pair->secondYield * impulse;
}

INLINE float sizeOfPair(const Mechanism* m, uint2 movers) {
  return min(m->movers[movers.x].size, m->movers[movers.y].size);
}

INLINE float slowestBounceAt(const Mechanism* m, global const Manifold* manifold,
                             global const ManifoldPoint* point) {
  const float force = manifold->points[0].force.x + (manifold->count > 1 ? manifold->points[1].force.x : 0);
  return slowestImpact(m, force / point->mass.x, sizeOfPair(m, manifold->movers));
}

// Brings the points to where the movers are.
INLINE void followManifold(const Mechanism* m, global Manifold* manifold) {
  const Step* step = m->step;
  global const Mover *a = &m->movers[manifold->movers.x], *b = &m->movers[manifold->movers.y];
  const float2 normal = manifold->normal = armOf(a, manifold->ownNormal);
  for (uint k = 0; k < manifold->count; ++k) {
    global ManifoldPoint* point = &manifold->points[k];
    const float2 onFirst = armOf(a, point->onFirst), onSecond = armOf(b, point->onSecond);
    const float2 apart = armTo(step, (Pose){a->position, (float2)(1, 0)}, b->position, onFirst - onSecond);
    point->gap = inner(apart + onSecond - onFirst, normal);
    // Both feel it at the same place, so that angular momentum is kept.
    const float2 middle = 0.5f * (apart + onSecond - onFirst), armA = onFirst + middle,
                 armB = onSecond - middle;
    point->firstArm = (float2)(momentOf(armA, normal), inner(armA, normal));
    point->secondArm = (float2)(momentOf(armB, normal), inner(armB, normal));
    point->mass = 1 / (a->yield.x + b->yield.x + point->firstArm * point->firstArm * a->yield.z +
                       point->secondArm * point->secondArm * b->yield.z);
  }
}

// The last forces are the first guess of the second half kick.
INLINE void refreshManifold(const Mechanism* m, global Manifold* manifold) {
  if (m->movers[manifold->movers.x].odometer + m->movers[manifold->movers.y].odometer >= manifold->expiry)
    findManifold(m, manifold);
  if (manifold->count == 0) return;
  followManifold(m, manifold);
  manifold->rolled = 0;
  const float halfStep = m->turn == TURN_OF_STEP ? 0.5f * m->step->h : 0;
  Pair pair = loadPair(m, manifold);
  for (uint k = 0; k < manifold->count; ++k) {
    global ManifoldPoint* point = &manifold->points[k];
    point->impulse = (2 * point->force + point->extra) * halfStep;
    pushAt(&pair, point, false, point->force.x * halfStep);
    pushAt(&pair, point, true, point->force.y * halfStep);
  }
  storePair(m, manifold, &pair);
}

// Static friction takes hold of what slides slower than its force could end in a step. It lets go far
// sooner of what has slid on against all that friction could do in the last one.
INLINE void chooseGrip(const Mechanism* m, global Manifold* manifold, const Pair* pair) {
  global const ManifoldPoint* point = manifold->points;
  const float force = point->force.x + (manifold->count > 1 ? point[1].force.x : 0);
  const float held = slowestImpact(m, force / point->mass.x, sizeOfPair(m, manifold->movers)) / 8;
  const float drag = point->force.y + (manifold->count > 1 ? point[1].force.y : 0),
              sliding = partingAt(pair, point, true);
  const bool isOvercome = drag * sliding < 0 && force > 0 && fabs(drag) > 0.99f * manifold->grip * force;
  manifold->grip =
      fabs(sliding) < (isOvercome ? held / 64 : held) ? manifold->staticFriction : manifold->friction;
}

// `pressed` is the impulse along the normal in this half of the step.
INLINE void resistRolling(global Manifold* manifold, Pair* pair, float pressed) {
  const float yield = pair->firstYield.z + pair->secondYield.z, limit = manifold->rolling * pressed;
  if (!(manifold->rolling > 0 && yield > 0)) return;
  const float impulse = clamp(manifold->rolled + (pair->first.z - pair->second.z) / yield, -limit, limit);
  pair->first.z -= (impulse - manifold->rolled) * pair->firstYield.z;
  pair->second.z += (impulse - manifold->rolled) * pair->secondYield.z;
  manifold->rolled = impulse;
}

INLINE void sweepSecondHalf(const Mechanism* m, global Manifold* manifold, Pair* pair, float overshoot) {
  resistRolling(manifold, pair, 0.5f * manifold->points[0].impulse.x);
  if (manifold->staticFriction != manifold->friction) chooseGrip(m, manifold, pair);
  for (uint k = 0; k < manifold->count; ++k) {
    global ManifoldPoint* point = &manifold->points[k];
    const float parting = partingAt(pair, point, false);
    // A blow elsewhere may have put it a little way in. If it is to rebound, it waits for the next step.
    const float deepest = -0.25f * manifold->restitution * sizeOfPair(m, manifold->movers);
    point->isFast =
        point->gap > deepest && point->force.x == 0 && -parting > slowestBounceAt(m, manifold, point);
    const float wanted = point->impulse.x - overshoot * point->mass.x *
                                                (parting + max(point->gap, 0.0f) * m->step->inversePlannedH);
    const float impulse = point->isFast ? point->impulse.x : max(wanted, 0.0f);
    pushAt(pair, point, false, impulse - point->impulse.x);
    point->impulse.x = impulse;
  }
  for (uint k = 0; k < manifold->count; ++k) {
    global ManifoldPoint* point = &manifold->points[k];
    const float limit = manifold->grip * point->impulse.x;
    const float impulse =
        clamp(point->impulse.y - overshoot * point->mass.y * partingAt(pair, point, true), -limit, limit);
    pushAt(pair, point, true, impulse - point->impulse.y);
    point->impulse.y = impulse;
  }
}

INLINE void noteDrag(const Mechanism* m, uint wall, float2 impulse) {
  ADD_WIDE(m->status->counters[get_local_id(0) % COUNTER_SHARDS].drags[wall],
           (long)((wall < WALL_FLOOR ? impulse.y : impulse.x) * m->step->impulseScale));
}

// As noteLoad, and a wall also gets the part along itself.
INLINE void noteContactLoad(const Mechanism* m, uint index, float4 impulse) {
  noteLoad(m, index, impulse);
  const uint component = m->movers[index].component;
  if (component > NO_COMPONENT) noteDrag(m, component - NO_COMPONENT - 1, impulse.xy);
}

// Leaves the step's mean force as the next guess. A short step changes that only by its share.
INLINE void closeManifold(const Mechanism* m, global Manifold* manifold, const Pair* pair) {
  const Step* step = m->step;
  float4 onFirst = 0, onSecond = 0;
  manifold->rolled = 0;
  for (uint k = 0; k < manifold->count; ++k) {
    global ManifoldPoint* point = &manifold->points[k];
    if (m->turn == TURN_OF_STEP)
      point->force += (point->impulse - point->force * step->h) * step->inversePlannedH;
    if (m->turn == TURN_OF_STEP && !(point->impulse.x > 0) && step->share == 1) point->force = 0;
    point->force.x = max(point->force.x, 0.0f);
    point->extra = 0;
    onFirst +=
        leverOnFirst(pair, point, false) * point->force.x + leverOnFirst(pair, point, true) * point->force.y;
    onSecond += leverOnSecond(pair, point, false) * point->force.x +
                leverOnSecond(pair, point, true) * point->force.y;
  }
  if (pair->firstYield.x > 0) m->movers[manifold->movers.x].held += onFirst * pair->firstYield;
  if (pair->secondYield.x > 0) m->movers[manifold->movers.y].held += onSecond * pair->secondYield;
  if (m->turn != TURN_OF_STEP || (pair->firstYield.x > 0 && pair->secondYield.x > 0)) return;
  noteContactLoad(m, manifold->movers.x, onFirst * step->h);
  noteContactLoad(m, manifold->movers.y, onSecond * step->h);
}

// At the start the contacts are rigid, and what they need is their force.
INLINE void sweepFirstHalf(const Mechanism* m, global Manifold* manifold, Pair* pair, float overshoot) {
  const Step* step = m->step;
  const float halfStep = 0.5f * step->plannedH, deepest = 0.25f * sizeOfPair(m, manifold->movers);
  const bool isRigid = m->turn == TURN_TO_START;
  resistRolling(manifold, pair, manifold->points[0].force.x * halfStep);
  for (uint k = 0; k < manifold->count; ++k) {
    global ManifoldPoint* point = &manifold->points[k];
    const float parting = partingAt(pair, point, false), now = point->force.x + point->extra.x;
    const float gap = isRigid && point->gap < 1e-3f * deepest ? 0 : point->gap;
    const float change = gap > 0 || isRigid
                             ? -point->mass.x * (parting + gap * step->inversePlannedH)
                             : -point->mass.x * (1 - CONTACT_GIVE) *
                                       (parting + max(gap, -deepest) * CONTACT_PUSH * step->inversePlannedH) -
                                   CONTACT_GIVE * (point->force.x + now) * halfStep;
    const float next =
        point->isFast ? now : max(now + overshoot * change * (2 * step->inversePlannedH), 0.0f);
    pushAt(pair, point, false, (next - now) * halfStep);
    point->extra.x = next - point->force.x;
  }
  for (uint k = 0; k < manifold->count; ++k) {
    global ManifoldPoint* point = &manifold->points[k];
    const float limit = manifold->grip * (point->force.x + point->extra.x),
                now = point->force.y + point->extra.y;
    const float next =
        clamp(now - overshoot * point->mass.y * partingAt(pair, point, true) * (2 * step->inversePlannedH),
              -limit, limit);
    pushAt(pair, point, true, (next - now) * halfStep);
    point->extra.y = next - point->force.y;
  }
}

// After an edit a contact has nothing to take up but the blow that is due.
INLINE void markFast(const Mechanism* m, global Manifold* manifold, const Pair* pair) {
  chooseGrip(m, manifold, pair);
  for (uint k = 0; k < manifold->count; ++k) {
    global ManifoldPoint* point = &manifold->points[k];
    point->isFast = -partingAt(pair, point, false) > slowestBounceAt(m, manifold, point);
  }
}

// A light body under a heavy one passes little on in a sweep, unless each goes too far. That is successive
// over-relaxation. It tapers off over the sweeps that are `left`, and the last is exact.
INLINE float overshootOf(const Mechanism* m, uint left) {
  return left > 1 ? min(m->is.overshoot, 2.0f * (left + 1) / (left + 3)) : 1;
}

enum { PASS_REFRESH, PASS_FOLLOW, PASS_SECOND_HALF, PASS_CLOSE, PASS_FIRST_HALF };

// PASS_FOLLOW is for after blows. PASS_CLOSE is the last sweep of the second half. All work-items must call
// it, after a barrier.
INLINE void sweepContacts(const Mechanism* m, uint pass, float overshoot) {
  for (uint index = 0; index < m->is.cells; ++index) {
    const Cell cell = m->cells[index];
    FOR_EACH (k, cell.size) {
      global Manifold* manifold = &m->manifolds[cell.first + k];
      if (pass == PASS_REFRESH) refreshManifold(m, manifold);
      if (pass == PASS_FOLLOW && manifold->count > 0) followManifold(m, manifold);
      if (pass <= PASS_FOLLOW || manifold->count == 0) continue;
      Pair pair = loadPair(m, manifold);
      if (pass == PASS_FIRST_HALF) {
        sweepFirstHalf(m, manifold, &pair, overshoot);
      } else if (m->turn == TURN_OF_STEP) {
        sweepSecondHalf(m, manifold, &pair, overshoot);
      } else {
        markFast(m, manifold, &pair);
      }
      storePair(m, manifold, &pair);
      if (pass == PASS_CLOSE) closeManifold(m, manifold, &pair);
    }
    syncAll(m);
  }
}
