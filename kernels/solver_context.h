// What a work-item carries while it applies a law to its balls.
#pragma once
#include "events/journal.h"
#include "hits/sound.h"
#include "layouts/bodies.h"
#include "layouts/liquid.h"
#include "layouts/matter.h"
#include "sleep/sleepers.h"

// See hits/rules.h.
typedef struct Ruling {
  global HitRule* rules;
  global ListedHit* listed;
  global uint* colours;
  global DeferredEdit* deferredEdits;
  uint editsHalt;          // whether a new size, or a rule for the host, ends the epoch at once
  float speedUp, fastest;  // from the hits of the present ball
} Ruling;

typedef struct Extras {
  Journal journal;
  ImpactRecorder recorder;
  Ruling ruling;
} Extras;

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
  global const Force* forces;
  global const uchar* calms;
  global ushort* materialIds;
  global const Interaction* interactions;
#if WITH_MATERIALS
  global Blow* blows;  // null once the mechanism has had its turn
#endif
#if WITH_EXTRAS
  Extras extras;
#endif
  CollisionCounters counters;
  Pushes pushes;
} SolverContext;

// The host sets each WITH_ switch to 0 or 1: see KernelFeatures. With 1, an array that the scene
// does not need is null. With 0 the compiler knows that it is, and leaves out the code that would use it.
#define HAS_FORCES(solver) (WITH_MATERIALS && (solver)->forces)
#define HAS_TABLE(solver) (WITH_MATERIALS && (solver)->interactions)
#define HAS_HISTORIES(solver) (WITH_EXTRAS && EXTRAS_OF(solver).journal.sequences)
#define RECORDS_IMPACTS(solver) (WITH_EXTRAS && EXTRAS_OF(solver).recorder.sounds)
#define HAS_RULES(solver) (WITH_EXTRAS && EXTRAS_OF(solver).ruling.rules)

// Every argument costs a small scene time in each launch, and every member a GPU's thread, so these are left
// out where they can be.
#if WITH_EXTRAS
#define EXTRA_PARAMETERS                                                                       \
  , JOURNAL_PARAMETERS, SOUND_PARAMETERS, global HitRule *rules, global ListedHit *listedHits, \
      global uint *colours, global DeferredEdit *deferredEdits, const uint editsHalt
#define EXTRA_ARGUMENTS                                          \
  , {                                                            \
    BEGIN_JOURNAL, {hearing, sounds}, {                          \
      rules, listedHits, colours, deferredEdits, editsHalt, 1, 0 \
    }                                                            \
  }
#define EXTRAS_OF(solver) (solver)->extras
#else
#define EXTRA_PARAMETERS
#define EXTRA_ARGUMENTS
#define EXTRAS_OF(solver) ((Extras){0})
#endif

#if WITH_MATERIALS
#define BLOW_PARAMETER , global Blow* blows
#define BLOW_ARGUMENT , blows
#else
#define BLOW_PARAMETER
#define BLOW_ARGUMENT
#endif

#define SOLVER_PARAMETERS                                                                                   \
  STEP_AND_SOLVER_ARRAYS, global EpochStatus *status, global LoggedContact *contactLog, const uint logRoom, \
      global uint2 *leftovers, MATERIAL_PARAMETERS BLOW_PARAMETER EXTRA_PARAMETERS
#define BEGIN_SOLVER                                                                                      \
  {                                                                                                       \
    &step, positions, velocities, ids, properties, contactStates, status, contactLog, logRoom, leftovers, \
        forces, calms, materialIds, interactions BLOW_ARGUMENT EXTRA_ARGUMENTS                            \
  }

INLINE bool isRemoved(const SolverContext* solver, uint i) {
  return solver->step->mayRemove && solver->ids[i] == NO_BALL;
}

// Surfaces meet only the core of a particle of liquid.
INLINE BallProperties ballOf(const SolverContext* solver, uint i) {
#ifdef WITH_LIQUID
  const BallProperties own = solver->properties[i & solver->step->propertyMask];
  if (solver->materialIds[i] & IS_LIQUID) return (BallProperties){LIQUID_CORE * own.radius, own.mass};
#endif
  return solver->properties[i & solver->step->propertyMask];
}

INLINE void setVelocity(SolverContext* solver, uint i, float2 velocity) {
  solver->velocities[i] = velocity;
  checkSpeed(solver->status, solver->step, velocity);
}

// For a history. `boundary` is as in Surface.
INLINE void noteSurface(const SolverContext* solver, uint i, uint flag, int boundary, float since) {
  if (!HAS_HISTORIES(solver)) return;
  const Journal journal = EXTRAS_OF(solver).journal;
  notePoint(&journal, solver->step, solver->ids[i], solver->positions[i], solver->velocities[i], flag,
            boundary, since);
}

// `normal` points from i to j, and `energy` is that of their approach along it.
INLINE void noteCollision(const SolverContext* solver, uint i, uint j, float2 normal, float energy,
                          float since) {
  if (!HAS_HISTORIES(solver)) return;
  noteSurface(solver, i, FLAG_BULK_SCATTER, 0, since);
  noteSurface(solver, j, FLAG_BULK_SCATTER, 0, since);
  const uint lower = solver->ids[i] < solver->ids[j] ? i : j;
  const Journal journal = EXTRAS_OF(solver).journal;
  noteFlash(&journal, solver->step, solver->ids[lower], solver->ids[i + j - lower], ballOf(solver, lower),
            lower == i ? normal : -normal, energy);
}

INLINE void hearImpact(const SolverContext* solver, uint slot, int2 position, float radius, float impulse,
                       float since) {
  if (RECORDS_IMPACTS(solver))
    listImpact(EXTRAS_OF(solver).recorder, solver->step, slot, position, radius, impulse, since);
}

INLINE void countVirial(SolverContext* solver, float virial) {
  if (solver->step->virialScale > 0) solver->counters.virial += (long)(virial * solver->step->virialScale);
}
