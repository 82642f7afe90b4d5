// The forces with which surfaces hold a ball. There are few, and one work-item sees them all, so they are
// solved together and afresh in every step. docs/physics.md derives the equations.
#pragma once
#include "laws/contact.h"

#define SOFTNESS 1e-4f  // the speed that a surface gives way by, over the speed that it takes up
#define CRUSHED_SOFTNESS 6e-3f
#define SURFACE_PUSH 0.015f  // the fraction of its overlap that it removes in a step
#define MAX_SWEEPS 8

// Along its normal, the ball must leave a surface at `minimum` or more, less `give` times the push.
typedef struct Row {
  float minimum, give;
  float slide, slip;  // likewise along the tangent: the speed of the surface, and its give
} Row;

// A surface, and what it does to the ball in this step. A push is the change of speed that it makes along the
// normal (x) and the tangent (y), and half of what rolling resistance makes at the rim (z).
typedef struct SurfaceContact {
  Surface surface;
  float2 change;  // of the ball's velocity, by impacts and the push
  float3 lastPush, push;
  Row row;
  uint hits;
} SurfaceContact;

// These are inlined. Where `room` is a constant their loops unroll, and the contacts stay in registers.
typedef struct SurfaceCount {
  uint used, room;
} SurfaceCount;

#define FOR_EACH_CONTACT(k, first, count)     \
  for (uint k = first; k < (count).room; ++k) \
    if (k < (count).used)

INLINE void applyPush(Body* ball, float2 normal, float3 push) {
  ball->velocity += normal * push.x + tangentOf(normal) * push.y;
  ball->spin += quickDivide(2 * (push.z - push.y), ball->radius);
}

// `force` is over the ball's mass, and has the parts of a push.
INLINE void addToWarmStart(Body* ball, float2 normal, float3 force) {
  ball->warmStart += normal * force.x + tangentOf(normal) * force.y;
  ball->spinWarmStart += quickDivide(2 * (force.z - force.y), ball->radius);
}

// Returns the sum of the normal forces.
INLINE float takeBackForces(const SolverContext* solver, uint i, Body* ball, SurfaceContact* contacts,
                            SurfaceCount count) {
  const Step* step = solver->step;
  float total = 0;
  for (uint entry = solver->contactStates[i].logged; entry && !isOfThisStep(step, entry);) {
    const LoggedContact last = solver->contactLog[entry - 1];
    entry = last.link.next;
    if (last.link.partner < FIRST_OBSTACLE_ID || unpackContact(last.contact).state < CONTACT_RESTING)
      continue;
    const float3 push =
        (float3)(last.contact.normal, last.contact.tangent, quickDivide(last.contact.roll, ball->radius)) *
        (step->h * ball->inverseMass);
    applyPush(ball, last.normal, -push);
    total += last.contact.normal;
    if (isAsleep(solver->calms, i)) {
      addToWarmStart(ball, last.normal, push * -step->inverseH);
      ball->pressed -= last.contact.normal;
    }
    bool isFound = false;
    FOR_EACH_CONTACT (k, 0, count) {
      isFound |= contacts[k].surface.id == last.link.partner;
      if (contacts[k].surface.id == last.link.partner) contacts[k].lastPush = push;
    }
    // A corner belongs to either of its edges, by chance. A body has had this push, whichever that was.
    FOR_EACH_CONTACT (k, 0, count) {
      if (!WITH_MATERIALS || isFound || !contacts[k].surface.isBody ||
          inner(contacts[k].surface.normal, last.normal) < 0.95f)
        continue;
      contacts[k].lastPush += push;
      isFound = true;
    }
  }
  return total;
}

// The ball is about to drift in a straight line for a step, and is aimed at the gap that it will have then.
// One that `isFast` is left to arrive, and bounce.
INLINE Row rowOf(const Step* step, const Body* ball, const SurfaceContact* contact, bool isFast,
                 bool isTied) {
  const Surface* surface = &contact->surface;
  const float2 velocity = surface->velocity + surface->acceleration * (0.5f * step->h);
  Row row = {inner(velocity, surface->normal) - 0.5f * step->h * surface->opening, SOFTNESS,
             inner(velocity, tangentOf(surface->normal)) + beltOf(surface)};
  const float softGive = step->softness * step->inverseH * quickRecip(ball->inverseMass);
  if (WITH_MATERIALS && (surface->isBody || isTied)) {
    // A body, or a ball's rod, answers a step later, and a stiffer surface would ring with it. So this one is
    // as soft as a ball, or on a very light body softer. A body's velocity has the last push in it already.
    const float2 yield = surface->yield * quickRecip(ball->inverseMass);
    const float mending = -surface->gap * (surface->gap > 0 ? step->inversePlannedH : step->pushRate);
    const float againstRinging = 0.2f * (1 + yield.x) * step->pushRate * step->plannedH;
    return (Row){isFast ? -FLT_MAX : row.minimum + yield.x * contact->lastPush.x + mending,
                 yield.x + max(isSoft(step) ? softGive : 1 / step->rigidity - 1, againstRinging),
                 row.slide + yield.y * contact->lastPush.y, yield.y};
  }
  if (isSoft(step) && surface->gap <= 0 && !isFast)
    return (Row){row.minimum - surface->gap * step->pushRate, softGive, row.slide};
  // A crushed ball finds the surface as soft as another ball, or a narrow wedge would fire it out.
  if (surface->gap < -KEPT_GAP * ball->radius) row.give += CRUSHED_SOFTNESS;
  if (surface->gap > 0 || isFast) {
    row.minimum = isFast ? -FLT_MAX : row.minimum - surface->gap * step->inversePlannedH;
  } else if (contact->lastPush.x > 0 ||
             isStuck(step, -surface->gap, ball->radius, ball->velocity, velocity)) {
    row.minimum += max(SURFACE_PUSH * step->inversePlannedH * min(-surface->gap, KEPT_GAP * ball->radius),
                       -surface->gap * step->pushRate);
  }
  return row;
}

// What is still wanting along a contact's normal, were its push taken away.
INLINE float shortfallOf(const Body* ball, const SurfaceContact* contact) {
  return contact->row.minimum - inner(ball->velocity, contact->surface.normal) + contact->push.x;
}

// Returns the size of the change.
INLINE float setPush(Body* ball, SurfaceContact* contact, float3 push) {
  const float3 change = push - contact->push;
  applyPush(ball, contact->surface.normal, change);
  contact->push = push;
  return fabs(change.x) + fabs(change.y) + fabs(change.z);
}

// Two normals at once. Taken in turn, those of a narrow wedge would need hundreds of sweeps.
INLINE float solveWedge(Body* ball, SurfaceContact* a, SurfaceContact* b) {
  const float2 first = a->surface.normal, second = b->surface.normal,
               give = (float2)(a->row.give, b->row.give);
  const float cosine = inner(first, second), sine = inner(tangentOf(first), second);
  const float2 wanted =
      (float2)(shortfallOf(ball, a) + cosine * b->push.x, shortfallOf(ball, b) + cosine * a->push.x);
  const float2 alone = native_divide(max(wanted, 0.0f), 1 + give);
  float2 push = (float2)(alone.x, 0);
  if (wanted.y > cosine * alone.x) {
    push = (float2)(0, alone.y);
    if (wanted.x > cosine * alone.y) {
      const float determinant = square(sine) + give.x + give.y + give.x * give.y;
      push = max((wanted * (1 + give.yx) - cosine * wanted.yx) * quickRecip(determinant), 0.0f);
    }
  }
  return setPush(ball, a, (float3)(push.x, a->push.yz)) + setPush(ball, b, (float3)(push.y, b->push.yz));
}

// Friction and rolling resistance at once. A change (y, z) of the push adds 3y - 2z to the sliding and
// 2z - 2y to the rolling. The problem is convex, so the drag that would grip, cut to its limit, is exact.
INLINE float solveFriction(const Step* step, Body* ball, SurfaceContact* contact) {
  const Surface* surface = &contact->surface;
  const float3 before = contact->push;
  const float slip = WITH_MATERIALS ? contact->row.slip : 0;
  const float sliding = inner(ball->velocity, tangentOf(surface->normal)) - contact->row.slide -
                        ball->spin * ball->radius + slip * before.y;
  // Without materials it is the same on every surface, and then takes no register for each.
  const float resisting =
      WITH_MATERIALS ? surface->material.rollingResistance : step->material.rollingResistance;
  const float2 maximum = (float2)(surface->material.friction, resisting) * before.x;
  const float rolling = (ball->spin - surface->spin) * ball->radius;
  const float ifGripping = clamp(before.z - sliding - 1.5f * rolling, -maximum.y, maximum.y);
  const float gripping =
      before.y - (sliding - 2 * (ifGripping - before.z)) * (WITH_MATERIALS ? 1 / (3 + slip) : 1.0f / 3);
  const float firmest = WITH_MATERIALS ? surface->material.staticFriction * before.x : 0;
  const float grip = fabs(gripping) < STICKING_STEPS * firmest ? firmest : maximum.x;
  const float drag = clamp(gripping, -grip, grip);
  const float resistance = clamp(before.z - 0.5f * rolling + (drag - before.y), -maximum.y, maximum.y);
  return setPush(ball, contact, (float3)(before.x, drag, resistance));
}

INLINE void solveSurfaceContacts(const Step* step, Body* ball, SurfaceContact* contacts, SurfaceCount count) {
  FOR_EACH_CONTACT (k, 0, count) setPush(ball, &contacts[k], contacts[k].lastPush);
  if (count.used == 1) {
    const float push = quickDivide(max(0.0f, shortfallOf(ball, contacts)), 1 + contacts->row.give);
    setPush(ball, contacts, (float3)(push, contacts->push.yz));
    solveFriction(step, ball, contacts);
    return;
  }
  bool isSolved = false;
#pragma unroll 1
  for (int sweep = 0;; ++sweep) {
    float change = 0, total = 0;
    FOR_EACH_CONTACT (k, 0, count) {
      FOR_EACH_CONTACT (other, k + 1, count) change += solveWedge(ball, &contacts[k], &contacts[other]);
    }
    if (isSolved || sweep == MAX_SWEEPS) return;  // the normals have the last word
    change = count.used > 2 ? change : 0;
    FOR_EACH_CONTACT (k, 0, count) {
      change += solveFriction(step, ball, &contacts[k]);
      total += contacts[k].push.x;
    }
    isSolved = change <= 3e-3f * total;
  }
}

// Leaves a contact's force as the next step's warm start.
INLINE void rememberContact(SolverContext* solver, uint i, Body* ball, SurfaceContact* contact) {
  const Step* step = solver->step;
  const float2 normal = contact->surface.normal;
  contact->change += normal * contact->push.x + tangentOf(normal) * contact->push.y;
  const float3 kept = mix(contact->lastPush, contact->push, step->share) * step->inverseH;
  if (!(kept.x > 0)) return;
  addToWarmStart(ball, normal, kept);
  const float3 force = kept * ballOf(solver, i).mass;
  ball->pressed += force.x;
  appendToLog(solver, i, contact->surface.id,
              (Contact){force.x, force.y, force.z * ball->radius, 0, CONTACT_RESTING}, normal);
  solver->counters.held++;
  if (contact->surface.gap < -2 * DEEPEST_IN_SURFACE * ball->radius) noteSquashed(solver->status, step);
  noteIfDeep(&solver->counters, contact->surface.gap, ball->radius);
}
