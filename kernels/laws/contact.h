// Impacts with friction, and supports: the law of sand. docs/physics.md explains it.
//
// A pair bounces until its impacts have worn the bounce out, or one of the two carries a load. It then
// becomes a support: a stiff, heavily damped spring, solved implicitly, whose force is the next step's first
// guess. One sweep a step is then enough to hold up a deep pile.
#pragma once
#include "laws/body.h"
#include "laws/contact_memory.h"

#define KEPT_GAP 0.02f   // in radii: a contact that opens further is forgotten
#define CRUSHED 0.98f    // in radii: only a ball that has no room overlaps so far, and the host is told
#define SUPPORTING 2.0f  // the wear of a contact that has become a support

typedef struct Outcome {
  bool moved, hit, kept;
  float impulse;  // along the normal, over the whole step
} Outcome;

static float withinLimit(float value, float limit) {
  return clamp(value, -limit, limit);
}

static float impact(const Step* step, Body* a, Body* b, Touch touch) {
  const float size = sqrt(inner(touch.normal, touch.normal));
  const float2 normal = touch.normal / size;
  Impulse impulse = {reducedMass(a, b) * rebound(step, touch) * size, 0, 0};
  impulse.tangent = withinLimit(impulseToGrip(a, b, normal), step->friction * impulse.normal);
  exchange(a, b, normal, impulse, touch.since);
  return impulse.normal;
}

static void deposit(Body* body, float side, float2 normal, const Contact* contact) {
  const float3 response =
      responseOf(body, side, normal, (Impulse){contact->normal, contact->tangent, contact->roll});
  body->state.warmStart += response.xy;
  body->state.spinWarmStart += response.z;
  body->state.pressed += contact->normal;
}

// `move` has applied the last step's forces already, so only the corrections are exchanged here.
static float support(const Step* step, Body* a, Body* b, float2 normal, float gap, Contact* contact) {
  const float h = step->h, mass = reducedMass(a, b), speed = inner(b->velocity - a->velocity, normal);
  const Impulse last = {contact->normal * h, contact->tangent * h, contact->roll * h};
  Impulse now = {0, 0, 0};
  now.normal = max(0.0f, gap > 0 ? last.normal - mass * (speed + gap / h)
                                 : step->rigidity * (last.normal - mass * (speed + step->pushRate * gap)));
  now.tangent = withinLimit(last.tangent + impulseToGrip(a, b, normal), step->friction * now.normal);
  exchange(a, b, normal, (Impulse){now.normal - last.normal, now.tangent - last.tangent, 0}, 0);
  if (step->rollingResistance > 0 || last.roll != 0) {
    const float limit = step->rollingResistance * rollingRadius(a, b) * now.normal;
    now.roll = withinLimit(last.roll + impulseToLock(a, b), limit);
    exchange(a, b, normal, (Impulse){0, 0, now.roll - last.roll}, 0);
  }
  *contact = (Contact){now.normal / h, now.tangent / h, now.roll / h, SUPPORTING};
  deposit(a, -1, normal, contact);
  deposit(b, 1, normal, contact);
  return now.normal;
}

static bool isLoaded(const Body* a, const Body* b) {
  return a->state.load > 0 || b->state.load > 0;
}

static bool isSupport(const Step* step, const Body* a, const Body* b, float gap, const Memory* memory) {
  if (memory->contact.wear == SUPPORTING) return true;
  if (gap >= 0) return false;
  return memory->contact.wear >= 1 || (memory->known && isLoaded(a, b)) ||
         isStuck(step, -gap, b->radius, a->velocity, b->velocity);
}

// `b` owns the contact. `touch` is looked at only if the pair is not a support.
static Outcome resolve(const Step* step, CollisionCounters* tally, Body* a, Body* b, float2 normal, float gap,
                       Touch touch, Memory* memory) {
  Outcome outcome = {false, false, memory->known, 0};
  if (isSupport(step, a, b, gap, memory)) {
    outcome = (Outcome){true, false, true, support(step, a, b, normal, gap, &memory->contact)};
    tally->held += outcome.impulse > 0;
    if (gap < -CRUSHED * b->radius) tally->worst = max(tally->worst, -gap / (2 * b->radius));
  } else {
    // Rewinding a loaded ball would drive it into its neighbours.
    if (isLoaded(a, b)) touch = touchAlong(normal, gap < 0 ? b->velocity - a->velocity : (float2)(0), 0);
    if (touch.closing > 0) {
      outcome = (Outcome){true, true, true, impact(step, a, b, touch)};
      const float wear = max(1 - square(step->restitution), step->friction > 0 ? 0.02f : 0);
      memory->contact.wear = min(memory->contact.wear + wear, 1.0f);
    }
  }
  outcome.kept &= gap < KEPT_GAP * b->radius || memory->contact.normal > 0;
  return outcome;
}

static void meetBall(SolverContext* solver, uint first, uint second) {
  const Step* step = solver->step;
  const float firstRadius = ballOf(solver, first).radius, secondRadius = ballOf(solver, second).radius;
  const uint firstId = solver->ids[first], secondId = solver->ids[second];
  const bool firstOwns = firstRadius < secondRadius || (firstRadius == secondRadius && firstId < secondId);
  const uint owner = firstOwns ? first : second, other = firstOwns ? second : first;
  const uint partner = firstOwns ? secondId : firstId;

  const float2 apart = separation(step, solver->positions[other], solver->positions[owner]);
  const float distance = sqrt(inner(apart, apart)), touching = firstRadius + secondRadius;
  const float2 normal = distance > 0 ? apart / distance : (float2)(0.6f, 0.8f);
  Memory memory = recall(solver, owner, partner);
  Touch touch = {normal, 0, 0};
  if (memory.contact.wear != SUPPORTING) {
    const float2 relativeVelocity = solver->velocities[owner] - solver->velocities[other];
    touch = findTouch(apart / touching, relativeVelocity, touching, step->h);
    if (!memory.known && touch.closing <= 0 && distance >= touching) return;
  }

  Body a = loadBody(solver, other), b = loadBody(solver, owner);
  const Outcome outcome =
      resolve(step, &solver->counters, &a, &b, normal, distance - touching, touch, &memory);
  if (outcome.kept) keep(solver, &memory, partner);
  if (!outcome.moved) return;
  storeBody(solver, other, &a);
  storeBody(solver, owner, &b);
  solver->counters.hits += outcome.hit;
  if (outcome.hit)
    noteCollision(solver, other, owner, normal,
                  0.5f * square(outcome.impulse / (1 + step->restitution)) / reducedMass(&a, &b),
                  isLoaded(&a, &b) ? 0 : touch.since);
  solver->counters.virial += outcome.impulse * touching;
}

static float meetSurface(SolverContext* solver, uint i, Surface surface) {
  Step material = *solver->step;
  material.restitution = surface.restitution;
  material.friction = surface.friction;
  Memory memory = recall(solver, i, surface.id);
  Body fixed = {surface.velocity}, ball = loadBody(solver, i);
  fixed.state.spin = surface.spin;
  Touch touch = {surface.normal, 0, 0};
  if (surface.gap < 0) {
    touch = findSurfaceTouch(&material, surface.touchNormal, surface.gap, ball.velocity - surface.velocity);
  }
  const Outcome outcome =
      resolve(&material, &solver->counters, &fixed, &ball, surface.normal, surface.gap, touch, &memory);
  if (outcome.kept) keep(solver, &memory, surface.id);
  if (outcome.moved) storeBody(solver, i, &ball);
  solver->counters.wallHits += outcome.hit;
  if (outcome.hit)
    noteSurface(solver, i, FLAG_SURFACE_SREFLECT, surface.boundary,
                isLoaded(&fixed, &ball) ? 0 : touch.since);
  return outcome.impulse;
}
