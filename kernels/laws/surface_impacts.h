// Impacts of a ball on surfaces, under the contact law.
#pragma once
#include "hits/rules.h"
#include "laws/surface_contacts.h"

#define SMOOTH_KINK \
  0.04f  // rad: a ball that is held follows a lesser bend between two edges without bouncing
#define MAX_SURFACE_IMPACTS 8  // in one step

// A slower ball would be back within about a step. `carried` is its acceleration by other balls.
INLINE float slowestBounce(const Step* step, const Surface* surface, float carried) {
  return (max(0.0f, pressingOn(step, surface)) + 3 * carried) * step->plannedH;
}

// An impact, at the velocity that the ball had when it touched. Returns the change of velocity.
INLINE float2 strikeSurface(const Surface* surface, Body* ball, float2 velocity) {
  const float2 relative = velocity - surface->velocity, tangent = tangentOf(surface->normal);
  const float push = (1 + surface->material.restitution) * max(0.0f, -inner(relative, surface->normal));
  const float sliding = inner(relative, tangent) - beltOf(surface) - ball->spin * ball->radius;
  const float drag =
      clamp(sliding * (-1.0f / 3), -surface->material.friction * push, surface->material.friction * push);
  const float2 change = surface->normal * push + tangent * drag;
  ball->velocity += change;
  ball->spin -= 2 * drag / ball->radius;
  return change;
}

// How long ago the ball met a surface. A loaded ball is not rewound, but its velocity is half a step ahead.
INLINE float sinceTouch(const Step* step, const Body* ball, const Surface* surface) {
  if (ball->load > 0) return 0.5f * step->h;
  if (surface->gap >= 0) return 0;
  return findSurfaceTouch(step, surface->normal, surface->gap, ball->velocity - surface->velocity).since;
}

INLINE float excessSpeed(const Step* step, const Body* ball, const Surface* surface, float carried) {
  const float2 relative =
      ball->velocity - step->gravity * sinceTouch(step, ball, surface) - surface->velocity;
  const bool followsKinks =
      ball->load > 0 && (surface->material.restitution < 1 || surface->material.friction > 0);
  const float kink = followsKinks ? SMOOTH_KINK * fabs(inner(relative, tangentOf(surface->normal))) : 0;
  // Under a far heavier body, bounces would never stop it.
  if (WITH_MATERIALS && surface->isBody && surface->material.restitution < 1 &&
      surface->gap < -0.5f * DEEPEST_BOUNCE * ball->radius)
    return 0;
  // The ball's load turns a light body round within a step too.
  if (WITH_MATERIALS && surface->isBody) carried += ball->load * surface->yield.x;
  // A soft ball sinks in at the speed that its load gives it.
  const float sinking = ball->load * step->softness;
  return -inner(relative, surface->normal) - slowestBounce(step, surface, carried) - kink - sinking;
}

INLINE bool isLeanedOn(const Body* ball, float carried) {
  return carried > 0.1f * ball->load * ball->inverseMass;
}

INLINE void shiftAmong(const Step* step, Body* ball, SurfaceContact* contacts, SurfaceCount count,
                       float2 shift) {
  ball->position = shifted(step, ball->position, shift);
  FOR_EACH_CONTACT (k, 0, count) contacts[k].surface.gap += inner(shift, contacts[k].surface.normal);
}

// A curved surface as it faced the ball when they touched, before the ball sank in.
INLINE Surface asAtTouch(const Surface atEnd, float2 velocity) {
  Surface surface = atEnd;
  if (surface.opening == 0 || surface.spin != 0) return surface;
  const float2 relative = velocity - surface.velocity, tangent = tangentOf(surface.normal);
  const float closing = -inner(relative, surface.normal), passing = inner(relative, tangent);
  const float atTouchSquared = square(closing) - 2 * surface.opening * surface.gap;
  if (!(closing > 0 && atTouchSquared > 0 && passing != 0)) return surface;
  const float since = -2 * surface.gap / (closing + sqrt(atTouchSquared));
  surface.normal -= tangent * clamp(surface.opening / passing * since, -0.3f, 0.3f);
  surface.normal /= sqrt(inner(surface.normal, surface.normal));
  return surface;
}

// Returns the shift that goes with it.
INLINE float2 bounceOff(const SolverContext* solver, uint i, Body* ball, const SurfaceContact* contact,
                        float carried) {
  const Step* step = solver->step;
  const Surface* surface = &contact->surface;
  const float since = sinceTouch(step, ball, surface);
  const float2 fall = step->gravity * since;
  float2 atTouch =
      ball->load > 0 ? ball->velocity - fall : withForce(ball->velocity - fall, solver, i, since);
  Surface met = asAtTouch(*surface, atTouch);
  float height = 0;
  if (ball->load > 0) {
    // Left to the spring, the overlap would be undone with energy from nowhere. A ball is lifted out instead,
    // though not far into others. One that was struck as it rested here also gets back the work that this
    // surface did on it in the first half of the step.
    const bool isAlone = !isLeanedOn(ball, carried);
    height = isSoft(step) ? 0 : min(-surface->gap, (isAlone ? 1 : KEPT_GAP) * ball->radius);
    atTouch -= surface->normal * (isAlone ? 0.5f * contact->lastPush.x : 0);
    atTouch = liftedVelocity(step, surface, atTouch, ball->radius, height);
    ball->velocity = atTouch + fall;
  }
  const float2 change = strikeSurface(&met, ball, atTouch);
  return ball->load > 0 ? surface->normal * height : change * since;
}

// The fastest first.
INLINE void takeImpacts(SolverContext* solver, uint i, Body* ball, SurfaceContact* contacts,
                        SurfaceCount count, float carried) {
  const Step* step = solver->step;
#pragma unroll 1
  for (int turn = 0; turn < MAX_SURFACE_IMPACTS; ++turn) {
    SurfaceContact fastest;
    float maximum = 0;
    FOR_EACH_CONTACT (k, 0, count) {
      const float excess =
          contacts[k].surface.gap < 0 ? excessSpeed(step, ball, &contacts[k].surface, carried) : 0;
      if (excess > maximum) fastest = contacts[k];
      maximum = max(maximum, excess);
    }
    if (!(maximum > 0)) return;
    const float2 before = ball->velocity, normal = fastest.surface.normal;
    const float since = ball->load > 0 ? 0 : sinceTouch(step, ball, &fastest.surface),
                closing = inner(fastest.surface.velocity - before, normal);
    const bool isDeferred = isForMechanism(solver, i, &fastest.surface);
    const bool isDealt = !isDeferred || deferBounce(solver, i, &fastest.surface, since, 0);
    if (!isDeferred) shiftAmong(step, ball, contacts, count, bounceOff(solver, i, ball, &fastest, carried));
    FOR_EACH_CONTACT (k, 0, count) {
      if (contacts[k].surface.id != fastest.surface.id) continue;
      contacts[k].change += ball->velocity - before;
      contacts[k].lastPush = 0;
      contacts[k].hits += isDealt;
      // Until the blow is dealt, the surface is as good as gone.
      if (isDeferred) contacts[k].surface.gap = ball->radius;
    }
    if (!isDealt) continue;
    noteHit(
        solver, i, fastest.surface.boundary, normal, closing,
        isDeferred ? (1 + fastest.surface.material.restitution) * closing : length(ball->velocity - before),
        since);
    if (HAS_HISTORIES(solver)) storeBody(solver, i, ball);
    noteSurface(solver, i, FLAG_SURFACE_SREFLECT, fastest.surface.boundary, since);
  }
}
