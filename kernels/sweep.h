// What a work-item carries while it applies a law to its balls.
#pragma once
#include "balls.h"
#include "events/journal.h"

typedef struct Sweep {
  const Step* step;
  global int2* positions;
  global float2* velocities;
  global uint* ids;
  global Shape* shapes;
  global Grip* grips;
  global ContactKey* contactKeys;
  global Contact* contacts;
  global uint* halts;
  Tally tally;
#ifdef HISTORIES
  Journal journal;
#endif
} Sweep;

#define SWEEP_PARAMETERS const Step step, BALL_BUFFERS, global uint *halts
#define BEGIN_SWEEP                                                                   \
  {                                                                                   \
    &step, positions, velocities, ids, shapes, grips, contactKeys, contacts, halts, { \
      0                                                                               \
    }                                                                                 \
  }

// A wall or a component, as a ball near it sees it.
typedef struct Surface {
  float2 normal;       // points at the ball
  float2 touchNormal;  // the normal when they touched, if it is curved
  float2 velocity;
  float gap;  // negative when they overlap
  float spin;
  float restitution, friction;
  uint id;
  int boundary;  // for histories: minus a component's number, or 0 for a wall
} Surface;

static bool isRemoved(const Sweep* sweep, uint i) {
  return sweep->step->mayRemove && sweep->ids[i] == NO_BALL;
}

static Shape shapeOf(const Sweep* sweep, uint i) {
  return sweep->shapes[i & sweep->step->shapeMask];
}

// The host queues many steps at once. A ball that outruns their step size (or is no longer finite) sets the
// next step's halt flag: this step ends as usual, the later ones do nothing, and the host plans again.
static void setVelocity(Sweep* sweep, uint i, float2 velocity) {
  sweep->velocities[i] = velocity;
  if (!(inner(velocity, velocity) <= sweep->step->speedLimitSquared)) {
    atomic_or(&sweep->halts[sweep->step->index + 1], 1U);
  }
}

static void addTally(global Tally* total, const Tally* part) {
  // Most work-items have nothing to add, and then touch no memory.
  if (part->hits) total->hits += part->hits;
  if (part->virial != 0) total->virial += part->virial;
  if (part->held) total->held += part->held;
  if (part->crowded) total->crowded += part->crowded;
  if (part->worst > 0) total->worst = max(total->worst, part->worst);
  if (part->wallHits) total->wallHits += part->wallHits;
  for (int wall = 0; wall < WALL_COUNT; ++wall) {
    if (part->wallImpulse[wall] != 0) total->wallImpulse[wall] += part->wallImpulse[wall];
  }
}
