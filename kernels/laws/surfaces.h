// The contact law between a ball and the surfaces that it touches: the last step's forces are taken back,
// whatever closes fast bounces, and whatever closes slowly holds.
#pragma once
#include "laws/surface_impacts.h"

// Pushed out by the spring, a ball that has sunk would climb for free. One that has just landed goes back the
// way it came, and one that runs over the bends of a polygon pays with its speed.
INLINE void climbOut(const Step* step, Body* ball, SurfaceContact* contacts, SurfaceCount count) {
  Surface deepest = contacts->surface;
  FOR_EACH_CONTACT (k, 1, count) {
    if (contacts[k].surface.gap < deepest.gap) deepest = contacts[k].surface;
  }
  const Surface* surface = &deepest;
  const float2 normal = surface->normal, relative = ball->velocity - surface->velocity;
  const float weight = max(0.0f, weightOn(step, surface));
  const float2 way = ball->load > 0 ? tangentOf(normal) : normal;
  const float depth = -surface->gap, speed = inner(relative, way);
  const float minimum = ball->load > 0 ? 2 * (SLOP * ball->radius + surface->rounding) : surface->rounding;
  if (depth < minimum || depth > fabs(speed) * step->h) return;
  const float height = 2 * weight * depth > square(speed) ? square(speed) / (2 * weight) : depth;
  ball->velocity += way * (copysign(sqrt(max(0.0f, square(speed) - 2 * weight * height)), speed) - speed);
  shiftAmong(step, ball, contacts, count, normal * height);
}

// A smooth surface does no work on a ball that runs along it. At the gentle bends of a polygon the pushes do
// a little, which is made good here, so that many short edges act as the curve that they stand for. `drift`
// is the velocity of the step just made.
INLINE void undoNormalWork(Body* ball, const SurfaceContact* contacts, SurfaceCount count, float2 drift) {
  float work = 0;
  SurfaceContact strongest = *contacts;
  FOR_EACH_CONTACT (k, 0, count) {
    const SurfaceContact* contact = &contacts[k];
    work += contact->push.x *
            inner(contact->surface.normal, 0.5f * (drift + ball->velocity) - contact->surface.velocity);
    if (contact->push.x > strongest.push.x) strongest = *contact;
    if (contact->hits > 0 || contact->surface.isBody) return;
  }
  const Surface* surface = &strongest.surface;
  const float2 tangent = tangentOf(surface->normal);
  const float passing = inner(ball->velocity - surface->velocity, tangent), rim = ball->spin * ball->radius;
  // A ball that rolls must go on rolling.
  const bool rolls = fabs(passing - rim) < 0.01f * fabs(passing);
  const float kink = SMOOTH_KINK * fabs(passing);
  // A ball that has all but stopped must not be set going by the work of the spring. A wall has no bends.
  const float maximum = kink * (2 * kink + (2 * fabs(passing) > strongest.push.x ? strongest.push.x : 0));
  if (surface->boundary == 0 || surface->opening != 0 || !(fabs(work) < maximum)) return;
  const float change = -work / (rolls ? 1.5f * passing : passing);
  ball->velocity += tangent * change;
  if (rolls) ball->spin += change / ball->radius;
}

// Fills in each contact's change and hits, and returns the ball for storing.
INLINE Body meetSurfaceContacts(SolverContext* solver, uint i, SurfaceContact* contacts, SurfaceCount count) {
  const Step* step = solver->step;
  Body ball = loadBody(solver, i);
  const float own = takeBackForces(solver, i, &ball, contacts, count);
  // A ball that is held in a corner must not take the rounding of its forces for an impact.
  float carried = max(ball.load - own, 0.01f * ball.load) * ball.inverseMass;
  if (HAS_FORCES(solver)) {
    FOR_EACH_CONTACT (k, 0, count)
      carried += max(0.0f, -inner(solver->forces[i].acceleration, contacts[k].surface.normal));
  }
  takeImpacts(solver, i, &ball, contacts, count, carried);
  const bool isAlone = count.used > 0 && !isSoft(step) && !isLeanedOn(&ball, carried) &&
                       !isForMechanism(solver, i, &contacts->surface);
  if (isAlone) climbOut(step, &ball, contacts, count);
  FOR_EACH_CONTACT (k, 0, count) {
    const Surface* surface = &contacts[k].surface;
    contacts[k].row = rowOf(step, &ball, &contacts[k],
                            (surface->gap > 0 || (surface->gap == 0 && ball.load == 0)) &&
                                excessSpeed(step, &ball, surface, carried) > 0,
                            marksOf(solver, i) & IS_TIED);
  }

  // A held ball's velocity is half a step ahead, and a free ball's is not: see kicksOf in move.cl. A ball
  // that nothing holds any more is free at once, for the impacts that it may have yet in this step.
  const float2 now = ball.velocity, ahead = 0.5f * step->h * step->gravity;
  const bool wasFree = ball.load == 0;
  if (wasFree) ball.velocity += ahead;
  solveSurfaceContacts(step, &ball, contacts, count);
  if (isAlone && !wasFree) undoNormalWork(&ball, contacts, count, now - 2 * ahead);
  FOR_EACH_CONTACT (k, 0, count) rememberContact(solver, i, &ball, &contacts[k]);
  if (wasFree) {
    solver->contactStates[i].load = ball.pressed;
    if (ball.pressed == 0) ball.velocity = now;
  } else if (ball.pressed == 0 && ball.load <= 1.001f * own) {
    solver->contactStates[i].load = 0;
    ball.velocity -= ahead;
  }
  return ball;
}
