// What a work-item carries while it applies a law to its balls.
#pragma once
#include "events/journal.h"
#include "hits/sound.h"
#include "matter_layout.h"
#include "status.h"

// See hits/rules.h.
typedef struct Ruling {
  global HitRule* rules;
  global uint* colours;
  global Fate* fates;
  uint fatesHalt;          // whether a new size ends the epoch at once
  float speedUp, fastest;  // from the hits of the present ball
} Ruling;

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
  global uint2* leftovers;
#ifdef PULLS
  global const Pull* pulls;
#endif
#if defined(PULLS) || defined(KINDS)
  global const uchar* kinds;
#endif
#ifdef KINDS
  global const Interaction* interactions;
#endif
  CollisionCounters counters;
  Pushes pushes;
#ifdef HISTORIES
  Journal journal;
#endif
#ifdef SOUND
  Ear ear;
#endif
#ifdef RULES
  Ruling ruling;
#endif
} SolverContext;

#ifdef PULLS
#define PULL_ARGUMENTS , pulls
#else
#define PULL_ARGUMENTS
#endif

// With kinds, each work-item has a step of its own: see laws/kinds.h.
#ifdef KINDS
#define KIND_PARAMETERS , global const Interaction *interactions, global const uchar *componentKinds
#define KIND_ARGUMENTS , kinds, interactions
#define OWN_STEP Step ownStep = step;
#define SOLVER_STEP &ownStep
#else
#define KIND_PARAMETERS
#ifdef PULLS
#define KIND_ARGUMENTS , kinds
#else
#define KIND_ARGUMENTS
#endif
#define OWN_STEP
#define SOLVER_STEP &step
#endif

#define SOLVER_PARAMETERS                                                                                   \
  STEP_AND_SOLVER_ARRAYS, global EpochStatus *status, global LoggedContact *contactLog, const uint logRoom, \
      global uint2 *leftovers KIND_PARAMETERS
#define BEGIN_SOLVER(name)                                       \
  OWN_STEP SolverContext name = {                                \
      SOLVER_STEP,   positions, velocities, ids,     properties, \
      contactStates, status,    contactLog, logRoom, leftovers PULL_ARGUMENTS KIND_ARGUMENTS}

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
