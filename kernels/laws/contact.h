// Impacts with friction, and resting contacts: the law of sand, between two balls. docs/physics.md derives
// it.
//
// A pair bounces until its impacts have worn the bounce out, or a load presses it shut. It then becomes a
// resting contact, whose force is the next step's first guess. One sweep a step is then enough to hold up a
// deep pile. A resting contact that has settled bounces again when it is struck.
#pragma once
#include "cells/agenda.h"
#include "laws/body.h"
#include "laws/contact_log.h"
#include "laws/resting_contact.h"

#define IMPACT_SPEED 6.0f
#define MIN_WEAR 0.25f
#define DEEPEST_BOUNCE 0.2f  // in radii: a pair that closes again from deeper than this bounces no more

#define IS_KEPT(gap, radius, force) (((gap) < KEPT_GAP * (radius)) | ((force) > 0))

typedef struct Outcome {
  uint moved, hit;
  float impulse;  // along the normal, over the whole step
  Touch touch;    // of a hit
} Outcome;

// Returns the impulse along the normal. The quick root, which is biased, reaches only the friction.
INLINE float impact(const Step* step, Material material, Body* a, Body* b, Touch touch) {
  const float squared = inner(touch.normal, touch.normal), inverse = native_rsqrt(squared);
  const float along = rebound(material, touch) / (a->inverseMass + b->inverseMass),
              size = along * squared * inverse;
  const float2 unit = touch.normal * inverse;
  const float drag = FIRST_LANE(withinLimit(impulseToGrip(a, b, unit), material.friction * size));
  const float2 push = touch.normal * along + tangentOf(unit) * drag;
  exchange(a, b, push, drag);
  if (touch.since > 0) {
    a->position = shifted(step, a->position, push * (touch.since * -a->inverseMass));
    b->position = shifted(step, b->position, push * (touch.since * b->inverseMass));
  }
  return size;
}

INLINE ContactEnd endOf(const Body* body) {
  return (ContactEnd){body->radius,      body->inverseMass, body->velocity.x,    body->velocity.y, body->spin,
                      body->warmStart.x, body->warmStart.y, body->spinWarmStart, body->pressed};
}

INLINE void updateFromEnd(Body* body, const ContactEnd* end) {
  body->velocity = (float2)(FIRST_LANE(end->vx), FIRST_LANE(end->vy));
  body->spin = FIRST_LANE(end->spin);
  body->warmStart = (float2)(FIRST_LANE(end->warmX), FIRST_LANE(end->warmY));
  body->spinWarmStart = FIRST_LANE(end->spinWarmStart);
  body->pressed = FIRST_LANE(end->pressed);
}

INLINE void noteIfDeep(CollisionCounters* counters, float gap, float radius) {
  if (gap < -2 * NOTED_OVERLAP * radius)
    counters->worst = max(counters->worst, quickDivide(-gap, 2 * radius));
}

// In units of speedScaleOf: a resting contact that closes faster has been struck. A pile that is still
// landing is struck all the time, and its forces would never build up, so only a settled resting contact
// gives way. But where an impact loses nothing, a resting contact must swallow as little as it can.
INLINE float struckSpeed(Material material, bool isSettled) {
  const bool isLossless = material.restitution == 1 && material.friction == 0;
  if (isSettled) return isLossless ? 1 : IMPACT_SPEED;
  return isLossless ? IMPACT_SPEED / 2 : INFINITY;
}

// In m/s: what the loads on the balls take up in a step, if they give this acceleration. A slower impact is
// no impact.
INLINE float minImpactSpeed(const Step* step, float carried, float radius) {
  return carried * step->plannedH + 1e-3f * radius * step->inversePlannedH;
}

INLINE float minImpactSpeedBetween(const Step* step, const Body* a, const Body* b) {
  return minImpactSpeed(step, max(a->load, b->load) * (a->inverseMass + b->inverseMass),
                        min(a->radius, b->radius));
}

// An impact on a resting ball is a run of impacts with no time between them, so it is left over, and finished
// there. A free ball in a crowd is often slow by chance, so it must be stiller to count as resting.
INLINE bool strikesRestingBall(const Step* step, const Body* a, const Body* b, float closing) {
  const float stillness = a->load + b->load > 0 ? step->stillness : square(step->stillness);
  return min(inner(a->velocity, a->velocity), inner(b->velocity, b->velocity)) <
             square(stillness * closing) &&
         closing > minImpactSpeedBetween(step, a, b);
}

// It bears more than a floor or a corner would put on it.
INLINE bool isBuried(const Step* step, const Body* ball) {
  return square(ball->load * ball->inverseMass) > 9 * inner(step->gravity, step->gravity);
}

INLINE bool comesToRest(const Step* step, Material material, const Body* a, const Body* b, float closing,
                        float gap, const Contact* contact) {
  // Deep in a flow, a pair that met only once it overlapped would let the grains slip past each other too
  // easily.
  if (gap >= 0)
    return gap < closing * step->plannedH && isBuried(step, a) && isBuried(step, b) &&
           closing < struckSpeed(material, true) * minImpactSpeedBetween(step, a, b);
  if (isSoft(step) && -gap * step->pushRate > fabs(closing))
    return true;  // the spring would outrun an impact
  if (contact->state == CONTACT_NONE) return isStuck(step, -gap, b->radius, a->velocity, b->velocity);
  const float pressing = max(a->load, b->load) * step->plannedH * (a->inverseMass + b->inverseMass);
  const bool isDrivenIn = gap < -DEEPEST_BOUNCE * b->radius && (pressing > 0 || material.restitution < 1);
  return contact->bounceDecay >= 1 ||
         (closing > 0 && (closing < struckSpeed(material, true) * pressing || isDrivenIn));
}

INLINE Outcome holdAtRest(const Step* step, Material material, CollisionCounters* counters, Body* a, Body* b,
                          float2 normal, float gap, bool isCalm, Contact* contact) {
  ContactEnd first = endOf(a), second = endOf(b);
  ContactForce force = {contact->normal, contact->tangent, contact->roll};
  const uint state =
      isCalm ? clamp(contact->state + 1, (uint)CONTACT_RESTING, (uint)CONTACT_SETTLED) : CONTACT_RESTING;
  const float found = FIRST_LANE(solveRestingContact(
      step,
      (Roughness){material.friction, material.staticFriction, material.rollingResistance,
                  material.rollingResistance > 0, state == CONTACT_SETTLED ? 0 : FORGOTTEN_FRICTION},
      &first, &second, normal.x, normal.y, gap, &force));
  updateFromEnd(a, &first);
  updateFromEnd(b, &second);
  *contact = (Contact){FIRST_LANE(force.normal), FIRST_LANE(force.tangent), FIRST_LANE(force.roll), 0, state};
  counters->held += contact->normal > 0;
  noteIfDeep(counters, gap, b->radius);
  return (Outcome){true, false, found * step->h};
}

// Rewinding a loaded ball would drive it into its neighbours, so it is struck where it is.
INLINE Touch touchOf(const Step* step, const Body* a, const Body* b, float2 apart, float2 normal) {
  const float touching = a->radius + b->radius;
  const float2 relative = b->velocity - a->velocity;
  const Rewind rewind = findRewind(step, apart * quickRecip(touching), relative, touching, step->h);
  const bool isFree = a->load == 0 && b->load == 0, isInPlace = rewind.isLate && !isFree;
  if (!rewind.isFound && !isInPlace) return (Touch){normal};
  return touchAlong(isInPlace ? normal : rewind.apart, relative, isFree ? rewind.since : 0);
}

// Returns the impulse along the normal. That of a blow is only a guess, for the sound.
INLINE float strike(SolverContext* solver, Material material, uint2 slots, Body* a, Body* b, Touch touch) {
  if (deferImpact(solver, slots.x, slots.y, touch.normal, touch.since, material))
    return rebound(material, touch) * reducedMass(a, b);
  return impact(solver->step, material, a, b, touch);
}

// An impact costs a heavy ball little against a light one, so their bounce takes more impacts to wear out.
INLINE Outcome strikeIfClosing(SolverContext* solver, Material material, uint2 slots, Body* a, Body* b,
                               Touch touch, Contact* contact) {
  const Step* step = solver->step;
  if (!(touch.closing > 0) || isAwaitedPair(solver, slots.x, slots.y)) return (Outcome){false};
  const float mass = reducedMass(a, b), likeness = 4 * (a->inverseMass * mass) * (b->inverseMass * mass);
  const float decay = max(1 - square(material.restitution), material.friction > 0 ? 0.02f : 0);
  contact->bounceDecay = min(contact->bounceDecay + decay * max(likeness, MIN_WEAR), 1.0f);
  contact->state = CONTACT_BOUNCING;
  if (!strikesRestingBall(step, a, b, touch.closing) ||
      (marksOf(solver, slots.x) | marksOf(solver, slots.y)) & IS_TIED)
    return (Outcome){true, true, strike(solver, material, slots, a, b, touch), touch};
  leaveOver(solver, orderedPair(slots.x, slots.y), step->h);
  return (Outcome){false};
}

INLINE void countOutcome(SolverContext* solver, uint2 slots, const Body* a, const Body* b, Outcome outcome,
                         float overlap) {
  solver->counters.hits += outcome.hit;
  if (outcome.hit)
    hearImpact(solver, slots.y, b->position, min(a->radius, b->radius), outcome.impulse, outcome.touch.since);
  if (!outcome.hit || !isAwaitedPair(solver, slots.x, slots.y))
    countVirial(solver, outcome.impulse * (a->radius + b->radius - overlap));
}

// `b` owns the contact.
INLINE void forgetIfOpen(const Body* b, float gap, Contact* contact) {
  if (!IS_KEPT(gap, b->radius, contact->normal)) *contact = (Contact){0};
}

// A quick test for a pair that has no contact, cannot have grazed in this step, and will not touch in the
// next.
INLINE bool isOutOfTouch(const Step* step, const Body* a, const Body* b, const Contact* contact) {
  const float2 apart = separation(step, a->position, b->position),
               travel = (b->velocity - a->velocity) * step->h;
  return contact->state == CONTACT_NONE &&
         min(inner(apart, apart) - inner(travel, travel), inner(apart + travel, apart + travel)) >=
             square(a->radius + b->radius);
}

// The law for two balls, of which `b` owns the contact.
INLINE Outcome meetBodies(SolverContext* solver, Material material, uint2 slots, Body* a, Body* b,
                          Contact* contact) {
  const Step* step = solver->step;

  const float2 apart = separation(step, a->position, b->position);
  const float distanceSquared = inner(apart, apart), touching = a->radius + b->radius;
  const float inverse = distanceSquared >= FLT_MIN ? quickRsqrt(distanceSquared) : 0;
  const float2 normal = distanceSquared >= FLT_MIN ? apart * inverse : (float2)(0.6f, 0.8f);
  const float gap = distanceSquared * inverse - touching;
  ContactEnd first = endOf(a), second = endOf(b);
  if (solver->calms) {
    addToWarmStarts(&first, &second, normal.x, normal.y,
                    (ContactForce){contact->normal, contact->tangent, contact->roll},
                    armShareOf(&first, &second, gap), timesWithdrawn(solver->calms, slots.x),
                    timesWithdrawn(solver->calms, slots.y));
    updateFromEnd(a, &first);
    updateFromEnd(b, &second);
  }
  const float closing = -FIRST_LANE(partingOf(&first, &second, normal.x, normal.y));
  const float scale = FIRST_LANE(speedScaleOf(step, &first, &second, contact->normal));
  const bool isStruck = contact->state >= CONTACT_RESTING &&
                        closing > struckSpeed(material, contact->state == CONTACT_SETTLED) * scale;
  Outcome outcome;
  if (isStruck ||
      (contact->state < CONTACT_RESTING && !comesToRest(step, material, a, b, closing, gap, contact))) {
    if (isStruck) {
      exchange(a, b, (normal * contact->normal + tangentOf(normal) * contact->tangent) * -step->h,
               -contact->tangent * step->h * FIRST_LANE(armShareOf(&first, &second, gap)));
      *contact = (Contact){0};
    }
    Touch touch = touchOf(step, a, b, apart, normal);
    if (a->load == 0 && b->load == 0) touch = underForces(solver, slots.x, slots.y, touch);
    outcome = strikeIfClosing(solver, material, slots, a, b, touch, contact);
    outcome.moved |= isStruck;
  } else {
    outcome = holdAtRest(step, material, &solver->counters, a, b, normal, gap,
                         fabs(closing) < CALM_SPEED * scale, contact);
  }
  forgetIfOpen(b, gap, contact);
  countOutcome(solver, slots, a, b, outcome, outcome.hit ? 0 : -gap);
  return outcome;
}

// For histories, once both balls are stored.
INLINE void noteImpact(SolverContext* solver, uint other, uint owner, const Body* a, const Body* b,
                       Outcome outcome) {
  noteCollision(solver, other, owner, normalize(outcome.touch.normal),
                0.5f * square(outcome.impulse / (1 + materialOfPair(solver, other, owner).restitution)) /
                    reducedMass(a, b),
                outcome.touch.since);
}

// The same law, on balls where they lie in global memory.
IN_CONTEXT void meetInPlace(SolverContext* solver, uint other, uint owner, Contact* contact) {
  if (!isHardPair(solver, other, owner)) {
    *contact = (Contact){0};
    return;
  }
  Body a = loadBody(solver, other), b = loadBody(solver, owner);
  if (isOutOfTouch(solver->step, &a, &b, contact)) return;
  const Outcome outcome =
      meetBodies(solver, materialOfPair(solver, other, owner), (uint2)(other, owner), &a, &b, contact);
  if (!outcome.moved) return;
  storeBody(solver, other, &a);
  storeBody(solver, owner, &b);
  if (outcome.hit) noteImpact(solver, other, owner, &a, &b, outcome);
}

IN_CONTEXT void meetBall(SolverContext* solver, uint first, uint second) {
  const uint firstId = solver->ids[first], secondId = solver->ids[second];
  const bool firstOwns =
      ownsContact(ballOf(solver, first).radius, firstId, ballOf(solver, second).radius, secondId);
  const uint owner = firstOwns ? first : second, partner = firstOwns ? secondId : firstId;
  const uint entry = findLogged(solver, owner, partner);
  Contact contact = loggedContact(solver, entry);
  meetInPlace(solver, firstOwns ? second : first, owner, &contact);
  logContact(solver, owner, partner, entry, contact);
}

// A free ball's velocity so long before the end of the step. A loaded ball's has not changed.
INLINE float2 velocityThen(const SolverContext* solver, uint i, const Body* ball, float since) {
  return ball->load > 0 ? ball->velocity
                        : withForce(ball->velocity - solver->step->gravity * since, solver, i, since);
}

INLINE Touch touchThen(const SolverContext* solver, uint2 slots, const Body* a, const Body* b, float since) {
  const float2 then =
      separation(solver->step, a->position, b->position) - (b->velocity - a->velocity) * since;
  return touchAlong(then * quickRecip(a->radius + b->radius),
                    velocityThen(solver, slots.y, b, since) - velocityThen(solver, slots.x, a, since), since);
}

// How long ago two balls met in an impact, or NO_TOUCH. Balls that rest on each other overlap, and meet as
// soon as either is struck, which is `straight` seconds ago.
INLINE float sinceTouchOf(const SolverContext* solver, uint i, uint j, float straight, bool mayRewind) {
  const Step* step = solver->step;
  const Body a = loadBody(solver, i), b = loadBody(solver, j);
  const float touching = a.radius + b.radius;
  const Rewind rewind = findRewind(step, separation(step, a.position, b.position) * quickRecip(touching),
                                   b.velocity - a.velocity, touching, straight);
  const float since = min(rewind.since, straight);
  return rewind.isFound && !isAwaitedPair(solver, i, j) &&
                 touchThen(solver, (uint2)(i, j), &a, &b, since).closing > minImpactSpeedBetween(step, &a, &b)
             ? since
             : NO_TOUCH;
}

// Their contact stays as it is. If it is a resting contact, the next step finds the two parting, and takes
// its force back.
INLINE uint2 takeTouch(SolverContext* solver, uint i, uint j, float since) {
  Body a = loadBody(solver, i), b = loadBody(solver, j);
  const Touch touch = touchThen(solver, (uint2)(i, j), &a, &b, since);
  const Outcome outcome = {true, true,
                           strike(solver, materialOfPair(solver, i, j), (uint2)(i, j), &a, &b, touch), touch};
  storeBody(solver, i, &a);
  storeBody(solver, j, &b);
  countOutcome(solver, (uint2)(i, j), &a, &b, outcome, 0);
  noteImpact(solver, i, j, &a, &b, outcome);
  return (uint2)(true);
}
