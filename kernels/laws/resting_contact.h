// A resting contact between two balls: a stiff, heavily damped spring with friction, solved implicitly.
// Nearly all of a pile's time goes here, so it has no branches, and on a CPU its numbers are vectors of eight
// contacts.
#pragma once

#include "balls.h"
#include "laws/quick.h"
#include "layouts/contacts.h"

#if GROUP_SIZE == 1 && defined(CELL_OF_TILES)
typedef float8 LaneFloat;
#define FIRST_LANE(value) (value).s0
#else
typedef float LaneFloat;
#define FIRST_LANE(value) (value)
#endif

#define CALM_SPEED 0.1f  // in units of speedScaleOf: a slower resting contact is calm

// Static friction holds until a contact slides faster than it could stop in so many steps.
#define STICKING_STEPS 2.0f

// One of the two bodies. See Body.
typedef struct ContactEnd {
  LaneFloat radius, inverseMass;
  LaneFloat vx, vy, spin;
  LaneFloat warmX, warmY, spinWarmStart, pressed;
} ContactEnd;

// On the second body; the first gets the opposite.
typedef struct ContactForce {
  LaneFloat normal, tangent, roll;
} ContactForce;

typedef struct Roughness {
  LaneFloat friction, staticFriction, rollingResistance;
  uint mayResist;       // 0 if no lane has any rolling resistance
  LaneFloat forgotten;  // the share of the friction that the next step does not start from
} Roughness;

INLINE LaneFloat withinLimit(LaneFloat value, LaneFloat limit) {
  value = value < limit ? value : limit;
  return value > -limit ? value : -limit;
}

INLINE LaneFloat partingOf(const ContactEnd* a, const ContactEnd* b, LaneFloat nx, LaneFloat ny) {
  return (b->vx - a->vx) * nx + (b->vy - a->vy) * ny;
}

// The speed that a resting contact's force takes up in one step, and a little more for one that carries
// nothing.
INLINE LaneFloat speedScaleOf(const Step* step, const ContactEnd* a, const ContactEnd* b, LaneFloat force) {
  return force * step->plannedH * (a->inverseMass + b->inverseMass) +
         b->radius * (2e-4f * step->inversePlannedH);
}

// A short step takes up the same speeds as a whole one, and so finds far greater changes of force. The next
// step, which may be a whole one, starts from only their share.
INLINE ContactForce rememberedForce(const Step* step, ContactForce last, ContactForce found) {
  return (ContactForce){mix(last.normal, found.normal, step->share),
                        mix(last.tangent, found.tangent, step->share),
                        mix(last.roll, found.roll, step->share)};
}

// 1 / (m r^2 / 2).
INLINE LaneFloat inverseInertiaOf(const ContactEnd* end) {
  return quickDivide(2 * end->inverseMass, end->radius * end->radius);
}

// Each body takes the force so many times.
INLINE void addToWarmStarts(ContactEnd* a, ContactEnd* b, LaneFloat nx, LaneFloat ny, ContactForce force,
                            LaneFloat timesA, LaneFloat timesB) {
  const LaneFloat forceX = nx * force.normal - ny * force.tangent,
                  forceY = ny * force.normal + nx * force.tangent;
  a->warmX -= forceX * (a->inverseMass * timesA);
  a->warmY -= forceY * (a->inverseMass * timesA);
  b->warmX += forceX * (b->inverseMass * timesB);
  b->warmY += forceY * (b->inverseMass * timesB);
  a->spinWarmStart -= (force.roll + force.tangent * a->radius) * (inverseInertiaOf(a) * timesA);
  b->spinWarmStart += (force.roll - force.tangent * b->radius) * (inverseInertiaOf(b) * timesB);
  a->pressed += force.normal * timesA;
  b->pressed += force.normal * timesB;
}

// `move` has applied the last step's force already, so only the change is exchanged here, and the new force
// is left as the next warm start. The normal (nx, ny) points from `a` to `b`. Returns the normal force.
INLINE LaneFloat solveRestingContact(const Step* step, Roughness roughness, ContactEnd* a, ContactEnd* b,
                                     LaneFloat nx, LaneFloat ny, LaneFloat gap, ContactForce* force) {
  const LaneFloat zero = 0,
                  massRate = quickDivide((LaneFloat)(step->inverseH), a->inverseMass + b->inverseMass);
  const LaneFloat turnA = inverseInertiaOf(a), turnB = inverseInertiaOf(b);
  const LaneFloat passing = (b->vy - a->vy) * nx - (b->vx - a->vx) * ny;
  const LaneFloat sliding = passing - a->spin * a->radius - b->spin * b->radius;
  // The line of centres turns by this angle in a step, and a straight flight opens the gap.
  const LaneFloat inverseDistance = quickRecip(a->radius + b->radius);
  const LaneFloat turn = passing * step->h * inverseDistance;
  const LaneFloat parting = partingOf(a, b, nx, ny) + 0.5f * passing * turn;

  const LaneFloat open = force->normal - massRate * (parting + gap * step->inversePlannedH);
  LaneFloat rigidity = step->rigidity;
  if (isSoft(step)) rigidity = quickRecip(1 + massRate * step->softness);
  const LaneFloat closed = rigidity * (force->normal - massRate * (parting + gap * step->pushRate));
  const LaneFloat wanted = gap > zero ? open : closed, normal = wanted > zero ? wanted : zero;
  // A disc gives way three times as much along the rim as along the normal: 1/m + r^2/I = 3/m.
  const LaneFloat gripping = force->tangent - massRate * sliding * (1.0f / 3);
  LaneFloat tangent = withinLimit(gripping, roughness.friction * normal);
  const LaneFloat firmest = roughness.staticFriction * normal;
  if (WITH_MATERIALS)
    tangent = fabs(gripping) < STICKING_STEPS * firmest ? withinLimit(gripping, firmest) : tangent;
  const LaneFloat push = (normal - force->normal) * step->h, drag = (tangent - force->tangent) * step->h;
  const LaneFloat impulseX = nx * push - ny * drag, impulseY = ny * push + nx * drag;
  a->vx -= impulseX * a->inverseMass;
  a->vy -= impulseY * a->inverseMass;
  b->vx += impulseX * b->inverseMass;
  b->vy += impulseY * b->inverseMass;
  a->spin -= drag * a->radius * turnA;
  b->spin -= drag * b->radius * turnB;

  LaneFloat roll = zero;
  if (roughness.mayResist) {
    roll = withinLimit(force->roll + quickDivide((a->spin - b->spin) * step->inverseH, turnA + turnB),
                       roughness.rollingResistance * a->radius * b->radius * inverseDistance * normal);
  }
  a->spin -= (roll - force->roll) * step->h * turnA;
  b->spin += (roll - force->roll) * step->h * turnB;

  ContactForce kept = {normal, tangent * (1 - roughness.forgotten), roll};
  if (step->share < 1) {
    const LaneFloat stays = normal > zero | gap < KEPT_GAP * b->radius ? zero + 1 : zero;
    kept = rememberedForce(step, *force, kept);
    kept = (ContactForce){kept.normal * stays, kept.tangent * stays, kept.roll * stays};
  }
  // The warm start will act a step from now, along the line of centres as it is then.
  addToWarmStarts(a, b, nx - ny * turn, ny + nx * turn, kept, 1, 1);
  *force = kept;
  return normal;
}
