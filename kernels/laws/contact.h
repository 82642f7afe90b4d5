// Impacts with friction, and supports: the law of sand. docs/physics.md explains it.
//
// A pair bounces until its impacts have worn the bounce out, or one of the two carries a load. It then
// becomes a support: a stiff, heavily damped spring, solved implicitly, whose force is the next step's first
// guess. One sweep a step is then enough to hold up a deep pile.
#pragma once
#include "laws/body.h"
#include "laws/contact_log.h"
#include "laws/support.h"

#define KEPT_GAP 0.02f  // in radii: a contact that opens further is forgotten
#define CRUSHED 0.98f   // in radii: only a ball that has no room overlaps so far, and the host is told

#define IS_KEPT(gap, radius, force) (((gap) < KEPT_GAP * (radius)) | ((force) > 0))

typedef struct Outcome {
  bool moved, hit;
  float impulse;  // along the normal, over the whole step
  Touch touch;    // of a hit
} Outcome;

INLINE float impact(const Step* step, Body* a, Body* b, Touch touch) {
  const float size = sqrt(inner(touch.normal, touch.normal));
  const float2 normal = touch.normal / size;
  Impulse impulse = {rebound(step, touch) * size / (a->inverseMass + b->inverseMass), 0};
  impulse.tangent = FIRST_LANE(withinLimit(impulseToGrip(a, b, normal), step->friction * impulse.normal));
  exchange(a, b, normal, impulse);
  const float2 shift = pushOf(normal, impulse) * touch.since;
  a->position = shifted(step, a->position, shift * -a->inverseMass);
  b->position = shifted(step, b->position, shift * b->inverseMass);
  return impulse.normal;
}

INLINE SupportEnd endOf(const Body* body) {
  return (SupportEnd){body->radius,      body->inverseMass, body->velocity.x,    body->velocity.y, body->spin,
                      body->warmStart.x, body->warmStart.y, body->spinWarmStart, body->pressed};
}

INLINE void updateFromEnd(Body* body, const SupportEnd* end) {
  body->velocity = (float2)(FIRST_LANE(end->vx), FIRST_LANE(end->vy));
  body->spin = FIRST_LANE(end->spin);
  body->warmStart = (float2)(FIRST_LANE(end->warmX), FIRST_LANE(end->warmY));
  body->spinWarmStart = FIRST_LANE(end->spinWarmStart);
  body->pressed = FIRST_LANE(end->pressed);
}

INLINE void noteIfCrushed(CollisionCounters* counters, float gap, float radius) {
  if (gap < -CRUSHED * radius) counters->worst = max(counters->worst, native_divide(-gap, 2 * radius));
}

INLINE bool isLoaded(const Body* a, const Body* b) {
  return a->load > 0 || b->load > 0;
}

INLINE bool isSupport(const Step* step, const Body* a, const Body* b, float gap, const Contact* contact) {
  if (contact->state == CONTACT_SUPPORT) return true;
  if (gap >= 0) return false;
  return contact->bounceDecay >= 1 || (contact->state == CONTACT_BOUNCING && isLoaded(a, b)) ||
         isStuck(step, -gap, b->radius, a->velocity, b->velocity);
}

INLINE Outcome holdAsSupport(const Step* step, CollisionCounters* counters, Body* a, Body* b, float2 normal,
                             float gap, Contact* contact) {
  SupportEnd first = endOf(a), second = endOf(b);
  SupportForce force = {contact->normal, contact->tangent, contact->roll};
  solveSupport(step, &first, &second, normal.x, normal.y, gap, &force);
  updateFromEnd(a, &first);
  updateFromEnd(b, &second);
  *contact = (Contact){FIRST_LANE(force.normal), FIRST_LANE(force.tangent), FIRST_LANE(force.roll), 0,
                       CONTACT_SUPPORT};
  counters->held += contact->normal > 0;
  noteIfCrushed(counters, gap, b->radius);
  return (Outcome){true, false, contact->normal * step->h};
}

// Rewinding a loaded ball would drive it into its neighbours, so it is struck where it is.
INLINE Touch touchInPlace(const Body* a, const Body* b, float2 normal, float gap) {
  return touchAlong(normal, gap < 0 ? b->velocity - a->velocity : (float2)(0), 0);
}

INLINE Outcome strikeIfClosing(const Step* step, Body* a, Body* b, Touch touch, Contact* contact) {
  if (!(touch.closing > 0)) return (Outcome){false};
  const float decay = max(1 - square(step->restitution), step->friction > 0 ? 0.02f : 0);
  contact->bounceDecay = min(contact->bounceDecay + decay, 1.0f);
  contact->state = CONTACT_BOUNCING;
  return (Outcome){true, true, impact(step, a, b, touch), touch};
}

// `b` owns the contact.
INLINE void forgetIfOpen(const Body* b, float gap, Contact* contact) {
  if (!IS_KEPT(gap, b->radius, contact->normal)) *contact = (Contact){0};
}

// A quick test for a pair that has no contact, and cannot have grazed in this step.
INLINE bool isOutOfTouch(const Step* step, const Body* a, const Body* b, const Contact* contact) {
  const float2 travel = (b->velocity - a->velocity) * step->h;
  return contact->state == CONTACT_NONE && separationSquared(step, a->position, b->position) >=
                                               square(a->radius + b->radius) + inner(travel, travel);
}

// The law for two balls, of which `b` owns the contact.
INLINE Outcome meetBodies(SolverContext* solver, Body* a, Body* b, Contact* contact) {
  const Step* step = solver->step;
  const float2 apart = separation(step, a->position, b->position);
  const float distanceSquared = inner(apart, apart), touching = a->radius + b->radius;
  const float inverse = distanceSquared > 0 ? native_rsqrt(distanceSquared) : 0;
  const float2 normal = distanceSquared > 0 ? apart * inverse : (float2)(0.6f, 0.8f);
  const float gap = distanceSquared * inverse - touching;
  Outcome outcome;
  if (isSupport(step, a, b, gap, contact)) {
    outcome = holdAsSupport(step, &solver->counters, a, b, normal, gap, contact);
  } else {
    const Touch touch =
        isLoaded(a, b) ? touchInPlace(a, b, normal, gap)
                       : findTouch(step, apart * native_recip(touching), b->velocity - a->velocity, touching);
    outcome = strikeIfClosing(step, a, b, touch, contact);
  }
  forgetIfOpen(b, gap, contact);
  solver->counters.hits += outcome.hit;
  countVirial(solver, outcome.impulse * touching);
  return outcome;
}

// For histories, once both balls are stored.
INLINE void noteImpact(SolverContext* solver, uint other, uint owner, const Body* a, const Body* b,
                       Outcome outcome) {
  noteCollision(solver, other, owner, normalize(outcome.touch.normal),
                0.5f * square(outcome.impulse / (1 + solver->step->restitution)) / reducedMass(a, b),
                outcome.touch.since);
}

// The same law, on balls where they lie in global memory.
static void meetInPlace(SolverContext* solver, uint other, uint owner, Contact* contact) {
  Body a = loadBody(solver, other), b = loadBody(solver, owner);
  if (isOutOfTouch(solver->step, &a, &b, contact)) return;
  const Outcome outcome = meetBodies(solver, &a, &b, contact);
  if (!outcome.moved) return;
  storeBody(solver, other, &a);
  storeBody(solver, owner, &b);
  if (outcome.hit) noteImpact(solver, other, owner, &a, &b, outcome);
}

static void meetBall(SolverContext* solver, uint first, uint second) {
  const uint firstId = solver->ids[first], secondId = solver->ids[second];
  const bool firstOwns =
      ownsContact(ballOf(solver, first).radius, firstId, ballOf(solver, second).radius, secondId);
  const uint owner = firstOwns ? first : second, partner = firstOwns ? secondId : firstId;
  const uint entry = findLogged(solver, owner, partner);
  Contact contact = loggedContact(solver, entry);
  meetInPlace(solver, firstOwns ? second : first, owner, &contact);
  logContact(solver, owner, partner, entry, contact);
}

static float meetSurface(SolverContext* solver, uint i, Surface surface) {
  Step material = *solver->step;
  material.restitution = surface.restitution;
  material.friction = surface.friction;
  Body fixed = {.velocity = surface.velocity, .spin = surface.spin}, ball = loadBody(solver, i);
  const uint entry = findLogged(solver, i, surface.id);
  Contact contact = loggedContact(solver, entry);
  Outcome outcome = {false};
  if (isSupport(&material, &fixed, &ball, surface.gap, &contact)) {
    outcome =
        holdAsSupport(&material, &solver->counters, &fixed, &ball, surface.normal, surface.gap, &contact);
  } else if (surface.gap < 0) {
    const Touch touch =
        isLoaded(&fixed, &ball)
            ? touchInPlace(&fixed, &ball, surface.normal, surface.gap)
            : findSurfaceTouch(&material, surface.touchNormal, surface.gap, ball.velocity - surface.velocity);
    outcome = strikeIfClosing(&material, &fixed, &ball, touch, &contact);
  }
  forgetIfOpen(&ball, surface.gap, &contact);
  logContact(solver, i, surface.id, entry, contact);
  if (outcome.moved) storeBody(solver, i, &ball);
  solver->counters.wallHits += outcome.hit;
  if (outcome.hit) noteSurface(solver, i, FLAG_SURFACE_SREFLECT, surface.boundary, outcome.touch.since);
  return outcome.impulse;
}
