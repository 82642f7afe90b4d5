// What a work-item carries while it applies a law to its balls.
#pragma once
#include "events/journal.h"
#include "status.h"

typedef struct SolverContext {
  const Step* step;
  global int2* positions;
  global float2* velocities;
  global uint* ids;
  global BallProperties* properties;
  global ContactState* contactStates;
  global EpochStatus* status;
  global LoggedContact* contactLog;
  uint logRoom;
  CollisionCounters counters;
  float4 wallImpulses;  // N s
#ifdef HISTORIES
  Journal journal;
#endif
} SolverContext;

#define SOLVER_PARAMETERS \
  STEP_AND_BALLS, global EpochStatus *status, global LoggedContact *contactLog, const uint logRoom
#define BEGIN_SOLVER \
  { &step, positions, velocities, ids, properties, contactStates, status, contactLog, logRoom }

INLINE bool isRemoved(const SolverContext* solver, uint i) {
  return solver->step->mayRemove && solver->ids[i] == NO_BALL;
}

INLINE BallProperties ballOf(const SolverContext* solver, uint i) {
  return solver->properties[i & solver->step->propertyMask];
}

INLINE void setVelocity(SolverContext* solver, uint i, float2 velocity) {
  solver->velocities[i] = velocity;
  checkSpeed(solver->status, solver->step, velocity);
}

INLINE void countVirial(SolverContext* solver, float virial) {
  if (solver->step->virialScale > 0) solver->counters.virial += (long)(virial * solver->step->virialScale);
}
