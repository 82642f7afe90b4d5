// What a work-item carries while it applies a law to its balls.
#pragma once
#include "balls.h"
#include "events/journal.h"

typedef struct SolverContext {
  const Step* step;
  global int2* positions;
  global float2* velocities;
  global uint* ids;
  global BallProperties* properties;
  global ContactState* contactStates;
  global ContactKey* contactKeys;
  global Contact* contacts;
  global uint* halts;
  CollisionCounters counters;
#ifdef HISTORIES
  Journal journal;
#endif
} SolverContext;

#define SOLVER_PARAMETERS const Step step, BALL_BUFFERS, global uint *halts
#define BEGIN_SOLVER                                                                              \
  {                                                                                               \
    &step, positions, velocities, ids, properties, contactStates, contactKeys, contacts, halts, { \
      0                                                                                           \
    }                                                                                             \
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

static bool isRemoved(const SolverContext* solver, uint i) {
  return solver->step->mayRemove && solver->ids[i] == NO_BALL;
}

static BallProperties ballOf(const SolverContext* solver, uint i) {
  return solver->properties[i & solver->step->propertyMask];
}

// The host queues many steps at once. A ball that outruns their step size (or is no longer finite) sets the
// next step's halt flag: this step ends as usual, the later ones do nothing, and the host plans again.
static void setVelocity(SolverContext* solver, uint i, float2 velocity) {
  solver->velocities[i] = velocity;
  if (!(inner(velocity, velocity) <= solver->step->speedLimitSquared)) {
    atomic_or(&solver->halts[solver->step->index + 1], 1U);
  }
}

static void addTally(global CollisionCounters* total, const CollisionCounters* part) {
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
