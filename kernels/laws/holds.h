// The contact law between a ball and the surfaces that it touches. docs/physics.md derives it.
//
// One work-item sees them all, so they are solved together and afresh in every step: the last step's forces are
// taken back, whatever closes fast bounces, and whatever closes slowly holds.
#pragma once
#include "laws/contact.h"
#include "laws/touching.h"

#define SOFTNESS 1e-4f         // the speed that a surface gives way by, over the speed that it takes up
#define CRUSHED_SOFTNESS 6e-3f
#define SURFACE_PUSH 0.015f    // the fraction of its overlap that it removes in a step
#define SMOOTH_KINK 0.04f  // rad: a ball that is held follows a lesser bend between two edges without bouncing
#define MOST_BLOWS 8           // in one step
#define MOST_SWEEPS 8

// A slower ball would be back within about a step. `carried` is its acceleration by other balls.
INLINE float slowestBounce(const Step* step, const Surface* surface, float carried) {
  return (max(0.0f, pressingOn(step, surface)) + 3 * carried) * step->plannedH;
}

// An impact, at the velocity that the ball had when it touched. Returns the change of velocity.
static float2 strikeSurface(const Surface* surface, Body* ball, float2 velocity) {
  const float2 relative = velocity - surface->velocity, tangent = tangentOf(surface->normal);
  const float push = -(1 + surface->restitution) * inner(relative, surface->normal) * ball->inverseMass /
                     (ball->inverseMass + surface->inverseMass);
  const float sliding = inner(relative, tangent) - ball->spin * ball->radius;
  const float drag = clamp(sliding * (-1.0f / 3), -surface->friction * push, surface->friction * push);
  const float2 change = surface->normal * push + tangent * drag;
  ball->velocity += change;
  ball->spin -= 2 * drag / ball->radius;
  return change;
}

INLINE void applyPush(Body* ball, float2 normal, float3 push) {
  ball->velocity += normal * push.x + tangentOf(normal) * push.y;
  ball->spin += 2 * (push.z - push.y) / ball->radius;
}

// Returns the sum of the normal forces.
static float takeBackForces(const SolverContext* solver, uint i, Body* ball, Touching* touching) {
  const Step* step = solver->step;
  float total = 0;
  for (uint entry = solver->contactStates[i].logged; entry && !isOfThisStep(step, entry);) {
    const LoggedContact last = solver->contactLog[entry - 1];
    entry = last.link.next;
    if (last.link.partner < FIRST_OBSTACLE_ID || unpackContact(last.contact).state < CONTACT_SUPPORT) continue;
    const float3 push = (float3)(last.contact.normal, last.contact.tangent, last.contact.roll / ball->radius) *
                        (step->h * ball->inverseMass);
    applyPush(ball, last.normal, -push);
    total += last.contact.normal;
    for (uint k = 0; k < touching->count; ++k) {
      if (touching->holds[k].surface.id == last.link.partner) touching->holds[k].lastPush = push;
    }
  }
  return total;
}

// How long ago the ball met a surface. A loaded ball is not rewound, but its velocity is half a step ahead.
INLINE float sinceTouch(const Step* step, const Body* ball, const Surface* surface) {
  if (ball->load > 0) return 0.5f * step->h;
  if (surface->gap >= 0) return 0;
  return findSurfaceTouch(step, surface->normal, surface->gap, ball->velocity - surface->velocity).since;
}

INLINE float excessSpeed(const Step* step, const Body* ball, const Surface* surface, float carried) {
  const float2 relative =
      ball->velocity + (float2)(0, step->gravity * sinceTouch(step, ball, surface)) - surface->velocity;
  const bool followsKinks = ball->load > 0 && (surface->restitution < 1 || surface->friction > 0);
  const float kink = followsKinks ? SMOOTH_KINK * fabs(inner(relative, tangentOf(surface->normal))) : 0;
  return -inner(relative, surface->normal) - slowestBounce(step, surface, carried) - kink;
}

INLINE bool isLeanedOn(const Body* ball, float carried) {
  return carried > 0.1f * ball->load * ball->inverseMass;
}

static void shiftAmong(const Step* step, Body* ball, Touching* touching, float2 shift) {
  ball->position = shifted(step, ball->position, shift);
  for (uint k = 0; k < touching->count; ++k)
    touching->holds[k].surface.gap += inner(shift, touching->holds[k].surface.normal);
}

static void bounceOff(SolverContext* solver, uint i, Body* ball, Touching* touching, Hold* hold, float carried) {
  const Step* step = solver->step;
  const Surface* surface = &hold->surface;
  const float since = sinceTouch(step, ball, surface);
  const float2 before = ball->velocity, fall = (float2)(0, -step->gravity * since);
  float2 shift;
  if (ball->load > 0) {
    // Left to the spring, the overlap would be undone with energy from nowhere. A ball is lifted out instead,
    // though not far into others. One that was struck as it rested here also gets back the work that this surface
    // did on it in the first half of the step.
    const bool isAlone = !isLeanedOn(ball, carried);
    const float height = min(-surface->gap, (isAlone ? 1 : KEPT_GAP) * ball->radius);
    const float2 now = before - fall - surface->normal * (isAlone ? 0.5f * hold->lastPush.x : 0);
    const float2 lifted = liftedVelocity(step, surface, now, ball->radius, height);
    ball->velocity = lifted + fall;
    strikeSurface(surface, ball, lifted);
    shift = surface->normal * height;
  } else {
    shift = strikeSurface(surface, ball, before - fall) * since;
  }
  shiftAmong(step, ball, touching, shift);
  hold->impulse += (ball->velocity - before) / ball->inverseMass;
  hold->lastPush = 0;
  hold->hits++;
#ifdef HISTORIES
  storeBody(solver, i, ball);
  noteSurface(solver, i, FLAG_SURFACE_SREFLECT, surface->boundary, ball->load > 0 ? 0 : since);
#endif
}

// The fastest first.
static void takeBlows(SolverContext* solver, uint i, Body* ball, Touching* touching, float carried) {
  for (int blow = 0; blow < MOST_BLOWS; ++blow) {
    uint fastest = MOST_SURFACES;
    float most = 0;
    for (uint k = 0; k < touching->count; ++k) {
      const Surface* surface = &touching->holds[k].surface;
      const float excess = surface->gap < 0 ? excessSpeed(solver->step, ball, surface, carried) : 0;
      if (excess > most) fastest = k;
      most = max(most, excess);
    }
    if (fastest == MOST_SURFACES) return;
    bounceOff(solver, i, ball, touching, &touching->holds[fastest], carried);
  }
}

// Pushed out by the spring, a ball that has sunk would climb for free. One that has just landed goes back the way
// it came, and one that runs over the bends of a polygon pays with its speed.
static void climbOut(const Step* step, Body* ball, Touching* touching) {
  uint deepest = 0;
  for (uint k = 1; k < touching->count; ++k) {
    if (touching->holds[k].surface.gap < touching->holds[deepest].surface.gap) deepest = k;
  }
  const Surface* surface = &touching->holds[deepest].surface;
  const float2 normal = surface->normal, relative = ball->velocity - surface->velocity;
  const float weight = max(0.0f, step->gravity * normal.y + inner(normal, surface->acceleration));
  const float2 way = ball->load > 0 ? tangentOf(normal) : normal;
  const float depth = -surface->gap, speed = inner(relative, way);
  const float least = ball->load > 0 ? 2 * (SLOP * ball->radius + surface->rounding) : surface->rounding;
  if (depth < least || depth > fabs(speed) * step->h) return;
  const float height = min(depth, square(speed) / (2 * weight));
  ball->velocity += way * (copysign(sqrt(max(0.0f, square(speed) - 2 * weight * height)), speed) - speed);
  shiftAmong(step, ball, touching, normal * height);
}

// A smooth surface does no work on a ball that runs along it. At the gentle bends of a polygon the pushes do a
// little, which is made good here, so that many short edges act as the curve that they stand for. `drift` is the
// velocity of the step just made.
static void undoNormalWork(Body* ball, const Touching* touching, float2 drift) {
  float work = 0;
  uint strongest = 0;
  for (uint k = 0; k < touching->count; ++k) {
    const Hold* hold = &touching->holds[k];
    work += hold->push.x * inner(hold->surface.normal, 0.5f * (drift + ball->velocity) - hold->surface.velocity);
    if (hold->push.x > touching->holds[strongest].push.x) strongest = k;
    if (hold->hits > 0 || hold->surface.inverseMass > 0) return;
  }
  const Surface* surface = &touching->holds[strongest].surface;
  const float2 tangent = tangentOf(surface->normal);
  const float passing = inner(ball->velocity - surface->velocity, tangent), rim = ball->spin * ball->radius;
  // A ball that rolls must go on rolling.
  const bool rolls = fabs(passing - rim) < 0.01f * fabs(passing);
  if (surface->opening != 0 || !(fabs(work) < 2 * square(SMOOTH_KINK * passing))) return;
  const float change = -work / (rolls ? 1.5f * passing : passing);
  ball->velocity += tangent * change;
  if (rolls) ball->spin += change / ball->radius;
}

// A hold as an equation: along its normal, the ball must leave at `least` or more, less `give` times the push.
typedef struct Row {
  float least, give;
  float slide;  // the speed of the surface along the tangent
} Row;

// The ball is about to drift in a straight line for a step, and is aimed at the gap that it will have then.
static Row rowOf(const Step* step, const Body* ball, const Hold* hold, float carried) {
  const Surface* surface = &hold->surface;
  // A piston's velocity is that of the drift just made, and so half a step behind.
  const float2 velocity =
      surface->velocity + surface->acceleration * (surface->inverseMass > 0 ? step->h : 0.5f * step->h);
  const float yielding = surface->inverseMass * surface->sharers / ball->inverseMass;
  Row row = {inner(velocity, surface->normal) - 0.5f * step->h * surface->opening + yielding * hold->lastPush.x,
             SOFTNESS + yielding, inner(velocity, tangentOf(surface->normal))};
  // A ball that is being crushed finds the surface as soft as another ball, or a narrow wedge would fire it out.
  if (surface->gap < -KEPT_GAP * ball->radius) row.give += CRUSHED_SOFTNESS;
  if (surface->gap > 0) {
    // A fast ball is left to arrive, and bounce.
    const bool isFast = excessSpeed(step, ball, surface, carried) > 0;
    row.least = isFast ? -FLT_MAX : row.least - surface->gap * step->inversePlannedH;
  } else if (hold->lastPush.x > 0 || isStuck(step, -surface->gap, ball->radius, ball->velocity, velocity)) {
    row.least += max(SURFACE_PUSH * step->inversePlannedH * min(-surface->gap, KEPT_GAP * ball->radius),
                     -surface->gap * step->pushRate);
  }
  return row;
}

// What is still wanting along a hold's normal, were its push taken away.
INLINE float shortfallOf(const Body* ball, const Hold* hold, Row row) {
  return row.least - inner(ball->velocity, hold->surface.normal) + hold->push.x;
}

INLINE void setPush(Body* ball, Hold* hold, float3 push) {
  applyPush(ball, hold->surface.normal, push - hold->push);
  hold->push = push;
}

// Two normals at once. Taken in turn, those of a narrow wedge would need hundreds of sweeps.
static void solveWedge(Body* ball, Hold* a, Hold* b, Row rowA, Row rowB) {
  const float2 first = a->surface.normal, second = b->surface.normal;
  const float cosine = inner(first, second), sine = inner(tangentOf(first), second);
  const float2 wanted = (float2)(shortfallOf(ball, a, rowA) + cosine * b->push.x,
                                 shortfallOf(ball, b, rowB) + cosine * a->push.x);
  const float2 alone = max(wanted, 0.0f) / (float2)(1 + rowA.give, 1 + rowB.give);
  float2 push = (float2)(alone.x, 0);
  if (wanted.y > cosine * alone.x) {
    push = (float2)(0, alone.y);
    if (wanted.x > cosine * alone.y) {
      const float determinant = square(sine) + rowA.give + rowB.give + rowA.give * rowB.give;
      push = max((wanted * (float2)(1 + rowB.give, 1 + rowA.give) - cosine * wanted.yx) / determinant, 0.0f);
    }
  }
  setPush(ball, a, (float3)(push.x, a->push.yz));
  setPush(ball, b, (float3)(push.y, b->push.yz));
}

// Returns the size of the change.
static float solveFriction(const Step* step, Body* ball, Hold* hold, Row row) {
  const Surface* surface = &hold->surface;
  const float3 before = hold->push;
  const float sliding = inner(ball->velocity, tangentOf(surface->normal)) - row.slide - ball->spin * ball->radius;
  const float2 most = (float2)(surface->friction, step->rollingResistance) * before.x;
  setPush(ball, hold, (float3)(before.x, clamp(before.y - sliding * (1.0f / 3), -most.x, most.x), before.z));
  const float rolling = (ball->spin - surface->spin) * ball->radius;
  setPush(ball, hold, (float3)(hold->push.xy, clamp(before.z - 0.5f * rolling, -most.y, most.y)));
  return fabs(hold->push.y - before.y) + fabs(hold->push.z - before.z);
}

static void solveHolds(const Step* step, Body* ball, Touching* touching, const Row* rows) {
  Hold* holds = touching->holds;
  const uint count = touching->count;
  for (uint k = 0; k < count; ++k) setPush(ball, &holds[k], holds[k].lastPush);
  if (count == 1) {
    const float push = max(0.0f, shortfallOf(ball, holds, rows[0])) / (1 + rows[0].give);
    setPush(ball, holds, (float3)(push, holds->push.yz));
  }
  for (int sweep = 0; sweep < MOST_SWEEPS; ++sweep) {
    float change = 0, total = 0;
    for (uint k = 0; k < count; ++k) {
      for (uint other = k + 1; other < count; ++other)
        solveWedge(ball, &holds[k], &holds[other], rows[k], rows[other]);
    }
    if (sweep == MOST_SWEEPS - 1 && count > 1) return;  // the normals have the last word
    for (uint k = 0; k < count; ++k) {
      change += solveFriction(step, ball, &holds[k], rows[k]);
      total += holds[k].push.x;
    }
    if (count == 1 ? step->rollingResistance == 0 || change <= 1e-4f * total : count == 2 && change <= 1e-6f * total)
      return;
  }
}

// Leaves a hold's force as the next step's warm start.
static void rememberHold(SolverContext* solver, uint i, Body* ball, Hold* hold) {
  const Step* step = solver->step;
  const float2 normal = hold->surface.normal;
  hold->impulse += (normal * hold->push.x + tangentOf(normal) * hold->push.y) / ball->inverseMass;
  const float3 kept = mix(hold->lastPush, hold->push, step->share) * step->inverseH;
  if (!(kept.x > 0)) return;
  ball->warmStart += normal * kept.x + tangentOf(normal) * kept.y;
  ball->spinWarmStart += 2 * (kept.z - kept.y) / ball->radius;
  const float3 force = kept / ball->inverseMass;
  ball->pressed += force.x;
  appendToLog(solver, i, hold->surface.id, (Contact){force.x, force.y, force.z * ball->radius, 0, CONTACT_SUPPORT},
              normal);
  solver->counters.held++;
  noteIfDeep(&solver->counters, hold->surface.gap, ball->radius);
}

// Fills in each hold's impulse and hits.
static void meetSurfaces(SolverContext* solver, uint i, Touching* touching) {
  if (touching->count == 0 && solver->contactStates[i].logged == 0) return;
  const Step* step = solver->step;
  Body ball = loadBody(solver, i);
  const float own = takeBackForces(solver, i, &ball, touching);
  // A ball that is held in a corner must not take the rounding of its forces for a blow.
  const float carried = max(ball.load - own, 0.01f * ball.load) * ball.inverseMass;
  takeBlows(solver, i, &ball, touching, carried);
  const bool isAlone = touching->count > 0 && !isLeanedOn(&ball, carried);
  if (isAlone) climbOut(step, &ball, touching);
  Row rows[MOST_SURFACES];
  for (uint k = 0; k < touching->count; ++k) rows[k] = rowOf(step, &ball, &touching->holds[k], carried);

  // A held ball's velocity is half a step ahead, and a free ball's is not: see kicksOf in move.cl. A ball that
  // nothing holds any more is free at once, for the impacts that it may have yet in this step.
  const float2 now = ball.velocity, ahead = (float2)(0, -0.5f * step->h * step->gravity);
  const bool wasFree = ball.load == 0;
  if (wasFree) ball.velocity += ahead;
  solveHolds(step, &ball, touching, rows);
  if (isAlone && !wasFree) undoNormalWork(&ball, touching, now - 2 * ahead);
  for (uint k = 0; k < touching->count; ++k) rememberHold(solver, i, &ball, &touching->holds[k]);
  if (wasFree) {
    solver->contactStates[i].load = ball.pressed;
    if (ball.pressed == 0) ball.velocity = now;
  } else if (ball.pressed == 0 && ball.load <= 1.001f * own) {
    solver->contactStates[i].load = 0;
    ball.velocity -= ahead;
  }
  storeBody(solver, i, &ball);
}
