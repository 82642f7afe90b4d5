// A support: a stiff, heavily damped spring with friction, solved implicitly. Nearly all of a pile's time
// goes here, so it is written without branches, over numbers that on a CPU are vectors of eight contacts.
#pragma once
#include "balls.h"

#if GROUP_SIZE == 1 && defined(CELL_OF_TILES)
typedef float8 LaneFloat;
#define FIRST_LANE(value) (value).s0
#else
typedef float LaneFloat;
#define FIRST_LANE(value) (value)
#endif

// One of the two bodies. See Body.
typedef struct SupportEnd {
  LaneFloat radius, inverseMass;
  LaneFloat vx, vy, spin;
  LaneFloat warmX, warmY, spinWarmStart, pressed;
} SupportEnd;

// On the second body; the first gets the opposite.
typedef struct SupportForce {
  LaneFloat normal, tangent, roll;
} SupportForce;

INLINE LaneFloat withinLimit(LaneFloat value, LaneFloat limit) {
  value = value < limit ? value : limit;
  return value > -limit ? value : -limit;
}

// `move` has applied the last step's force already, so only the change is exchanged here, and the new force
// is left as the next step's warm start. The normal (nx, ny) points from `a` to `b`. Only `a` can be a wall.
INLINE void solveSupport(const Step* step, SupportEnd* a, SupportEnd* b, LaneFloat nx, LaneFloat ny,
                         LaneFloat gap, SupportForce* force) {
  const LaneFloat zero = 0,
                  massRate = native_divide((LaneFloat)(step->inverseH), a->inverseMass + b->inverseMass);
  // 1 / (m r^2 / 2), or 0 for a wall.
  const LaneFloat turnA = native_divide(2 * a->inverseMass, a->radius * a->radius + FLT_MIN);
  const LaneFloat turnB = native_divide(2 * b->inverseMass, b->radius * b->radius);
  const LaneFloat vx = b->vx - a->vx, vy = b->vy - a->vy;
  const LaneFloat parting = vx * nx + vy * ny,
                  sliding = vy * nx - vx * ny - a->spin * a->radius - b->spin * b->radius;

  const LaneFloat open = force->normal - massRate * (parting + gap * step->inverseH);
  const LaneFloat closed = step->rigidity * (force->normal - massRate * (parting + gap * step->pushRate));
  const LaneFloat wanted = gap > zero ? open : closed, normal = wanted > zero ? wanted : zero;
  // A disc gives way three times as much along the rim as along the normal: 1/m + r^2/I = 3/m.
  const LaneFloat tangent =
      withinLimit(force->tangent - massRate * sliding * (1.0f / 3), step->friction * normal);
  const LaneFloat push = (normal - force->normal) * step->h, drag = (tangent - force->tangent) * step->h;
  const LaneFloat impulseX = nx * push - ny * drag, impulseY = ny * push + nx * drag;
  a->vx -= impulseX * a->inverseMass;
  a->vy -= impulseY * a->inverseMass;
  b->vx += impulseX * b->inverseMass;
  b->vy += impulseY * b->inverseMass;
  a->spin -= drag * a->radius * turnA;
  b->spin -= drag * b->radius * turnB;

  LaneFloat roll = zero;
  if (step->rollingResistance > 0) {
    const LaneFloat lever =
        a->radius > zero ? native_divide(a->radius * b->radius, a->radius + b->radius) : b->radius;
    roll = withinLimit(force->roll + native_divide((a->spin - b->spin) * step->inverseH, turnA + turnB),
                       step->rollingResistance * lever * normal);
  }
  a->spin -= (roll - force->roll) * step->h * turnA;
  b->spin += (roll - force->roll) * step->h * turnB;

  const LaneFloat forceX = nx * normal - ny * tangent, forceY = ny * normal + nx * tangent;
  a->warmX -= forceX * a->inverseMass;
  a->warmY -= forceY * a->inverseMass;
  b->warmX += forceX * b->inverseMass;
  b->warmY += forceY * b->inverseMass;
  a->spinWarmStart -= (roll + tangent * a->radius) * turnA;
  b->spinWarmStart += (roll - tangent * b->radius) * turnB;
  a->pressed += normal;
  b->pressed += normal;
  *force = (SupportForce){normal, tangent, roll};
}
