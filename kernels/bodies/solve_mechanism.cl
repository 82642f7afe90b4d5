// The mechanism's turn in a step: all that bodies, joints, rods and ropes do, apart from the drift. It is
// RATTLE. The second half kick makes the velocities agree with the restraints and the contacts, blows are
// dealt, and the next first half kick is aimed at where the drift must end.
#include "bodies/movers.h"

#define SWEEPS_AT_START 48U

// Adds the springs' forces to what acts from outside.
INLINE void gatherSprings(const Mechanism* m, global Mover* mover) {
  float4 force = 0;
  mover->energy = 0;
  for (uint end = mover->firstEnd; end < mover->firstEnd + mover->ends; ++end) {
    global const Restraint* row = &m->restraints[m->ends[end] / 2];
    if (row->role != ROLE_SPRING || !isWhole(m, row)) continue;
    force += row->along[m->ends[end] % 2] * row->force;
    const bool isShared = givesWay(&m->movers[row->movers.x]) && givesWay(&m->movers[row->movers.y]);
    mover->energy += (isShared ? 0.25f : 0.5f) * row->stiffness * square(row->error);
  }
  mover->first = force * mover->yield;
  mover->steady += mover->first;
  if (m->turn == TURN_OF_STEP) mover->motion[VELOCITY] += mover->first * (0.5f * m->step->h);
}

INLINE void kickSecondHalf(const Mechanism* m, SHARED Shared* shared, uint ballBlows) {
  const bool ofStep = m->turn == TURN_OF_STEP;
  FOR_EACH (k, m->is.restraints) {
    global Restraint* row = &m->restraints[k];
    openSecondHalf(m, shared, row, isTighteningFast(m, row));
  }
  syncAll(m);
  gatherChanges(m, VELOCITY);
  sweepContacts(m, PASS_REFRESH, 1);
  solveRestraints(m, shared, VELOCITY, false, 1);
  if (ofStep) {
    FOR_EACH (k, m->is.restraints) m->restraints[k].kept = m->restraints[k].impulse;
    const bool isBlown = dealBlows(m, shared, ballBlows);
    FOR_EACH (k, isBlown ? m->is.restraints : 0) {
      global Restraint* row = &m->restraints[k];
      prepareRestraint(m, row);
      openSecondHalf(m, shared, row, isTighteningFast(m, row));
      row->impulse = row->kept;
    }
    syncAll(m);
    if (isBlown) sweepContacts(m, PASS_FOLLOW, 1);
    if (isBlown && m->is.cells == 0) solveRestraints(m, shared, VELOCITY, false, 1);
  }
#pragma unroll 1
  for (uint left = m->is.cells == 0 ? 0 : ofStep ? m->is.sweeps : 1; left > 0; --left) {
    sweepContacts(m, left > 1 ? PASS_SECOND_HALF : PASS_CLOSE, overshootOf(m, left));
    if (ofStep) solveRestraints(m, shared, VELOCITY, false, overshootOf(m, left));
  }
}

INLINE void closeRestraint(const Mechanism* m, global Restraint* row) {
  const Step* step = m->step;
  row->total = row->role == ROLE_SPRING ? row->force * step->h : row->total + row->impulse;
  if (row->role != ROLE_SPRING) row->force += (row->total - row->force * step->h) * step->inversePlannedH;
  if (!row->isLink) return;
  for (int end = 0; end < 2; ++end)
    noteLoad(m, end ? row->movers.y : row->movers.x, row->along[end] * (row->total + row->blown));
  if (step->virialScale > 0 && row->measure == MEASURE_DISTANCE && givesWay(&m->movers[row->movers.x]) &&
      givesWay(&m->movers[row->movers.y]))
    ADD_WIDE(m->status->counters[get_local_id(0) % COUNTER_SHARDS].virial,
             (long)((row->total + row->blown) * (row->rest + row->error) * step->virialScale));
}

// Leaves the velocity of the instant as the response, and that of the coming drift in its place.
INLINE void kickFirstHalf(const Mechanism* m, SHARED Shared* shared) {
  const float halfStep = 0.5f * m->step->plannedH;
  const bool ofStep = m->turn == TURN_OF_STEP;
  FOR_EACH (k, m->is.restraints) {
    global Restraint* row = &m->restraints[k];
    const bool isIdle = row->role == ROLE_SPRING || !isWhole(m, row) || isTighteningFast(m, row);
    aimFirstHalf(m, row, curvatureOf(m, row));
    openWindow(shared, row, isIdle ? (float2)(0) : boundsOf(m, row) * halfStep, row->force * halfStep);
  }
  syncAll(m);
  FOR_EACH (k, m->is.moving) {
    global Mover* mover = &m->movers[k];
    mover->motion[RESPONSE] = mover->motion[VELOCITY];
    mover->motion[VELOCITY] += (mover->steady + mover->held) * halfStep;
  }
  syncAll(m);
  gatherChanges(m, VELOCITY);
  const uint sweeps = m->turn == TURN_TO_START ? max(SWEEPS_AT_START, 4 * m->is.sweeps)
                                               : max(m->is.sweeps, m->is.restraints > 0 ? 2U : 1U);
#pragma unroll 1
  for (uint sweep = 0; sweep < sweeps; ++sweep) {
    const float overshoot = overshootOf(m, sweeps - sweep);
    if (sweep < m->is.sweeps || m->turn == TURN_TO_START) sweepContacts(m, PASS_FIRST_HALF, overshoot);
    // After an edit the forces are those of the instant, whatever the step.
    FOR_EACH (k, ofStep || m->turn == TURN_TO_SETTLE ? m->is.restraints : 0)
      aimFirstHalf(m, &m->restraints[k], curvatureOf(m, &m->restraints[k]));
    syncAll(m);
    solveRestraints(m, shared, VELOCITY, true, overshoot);
  }
}

// How hard a row is on the step.
INLINE void strainOfRestraint(const Mechanism* m, global const Restraint* row, Strain* strain) {
  global const Mover *a = &m->movers[row->movers.x], *b = &m->movers[row->movers.y];
  const float4 first = row->across[0], second = row->across[1];
  const float yieldA = inner3(first * first, a->yield), yieldB = inner3(second * second, b->yield);
  const float swinging = (row->bend.x + row->bend.z) * yieldA + (row->bend.y + row->bend.z) * yieldB +
                         fabs(row->radial.x) * a->yield.z + fabs(row->radial.y) * b->yield.z;
  const float4 velocityA = a->motion[RESPONSE], velocityB = b->motion[RESPONSE];
  const float passing = (inner3(first, velocityA) + inner3(second, velocityB)) * row->bend.z;
  const float yield = yieldOf(m, row->along, row->movers);
  strain->turning = max(strain->turning, max(fabs(row->force) * swinging, square(passing)));
  strain->quickest = max(strain->quickest, row->stiffness * yield);
  if (row->measure == MEASURE_ANGLE) strain->turning = max(strain->turning, 0.1f * fabs(row->force) * yield);
  if (row->isLink && a->kind == MOVER_BALL)
    strain->squeeze = max(strain->squeeze, fabs(row->force) * a->yield.x / (2 * a->reach));
}

INLINE void finishRestraint(const Mechanism* m, uint index, global Constraint* constraints, Strain* strain) {
  global Restraint* row = &m->restraints[index];
  const bool isSpring = row->role == ROLE_SPRING, isLive = isWhole(m, row),
             isRenewed = m->turn == TURN_TO_RENEW || m->turn == TURN_TO_START;
  row->first = isSpring ? 0 : row->impulse * (2 * m->step->inversePlannedH);
  if (!isSpring && (isRenewed || !isLive)) row->force = row->first;
  if (isLive) strainOfRestraint(m, row, strain);
  if (row->constraint == NO_SOURCE || row->lead != index) return;
  global Constraint* constraint = &constraints[row->constraint];
  constraint->tension = isLive ? -row->force : 0;
  if (m->is.mostInLoop < FLT_MAX && row->span == 1 && row->restRate == 0) constraint->length = row->rest;
  // A pin has a second row, whose force another work-item may still be renewing.
  if (isLive && row->span > 1)
    constraint->tension =
        hypot(row->force, isRenewed ? row[1].impulse * (2 * m->step->inversePlannedH) : row[1].force);
  if (!isLive) constraint->state = row->isBroken ? CONSTRAINT_BROKEN : CONSTRAINT_LOST;
}

INLINE void finishManifold(const Mechanism* m, global Manifold* manifold, Strain* strain) {
  for (uint k = 0; k < manifold->count; ++k) {
    global ManifoldPoint* point = &manifold->points[k];
    if (m->turn == TURN_TO_START) {
      point->force += point->extra;
      point->extra = 0;
    }
    const float bulk = point->mass.x * sizeOfPair(m, manifold->movers);
    if (point->force.x > strain->pressing * bulk) strain->pressing = point->force.x / bulk;
  }
}

INLINE void finishBody(const Mechanism* m, global Mover* body, float4 velocity, global Frame* frames,
                       Strain* strain) {
  const Step* step = m->step;
  if (m->turn == TURN_OF_STEP) noteLoadOnBody(m, body, velocity);
  placeFrame(step, body, velocity, &frames[body->component]);
  const float speed = travelOf(body, velocity);
  if (step->count > 0) checkSpeed(m->status, step, (float2)(speed, 0));
  strain->topSpeed = max(strain->topSpeed, speed);
  if (body->ends > 0) strain->turning = max(strain->turning, 0.25f * square(velocity.z));
  if (body->allowance < FLT_MAX)
    strain->pressing = max(strain->pressing, travelOf(body, body->steady) / body->size);
}

INLINE void finishMover(const Mechanism* m, global Mover* mover, global Frame* frames,
                        Strain* strain BALL_PARAMETERS_OF_MECHANISM) {
  const Step* step = m->step;
  const bool keepsVelocity = m->turn == TURN_TO_RENEW || m->turn == TURN_TO_START;
  const float4 instant = mover->motion[RESPONSE],
               velocity = keepsVelocity && givesWay(mover) ? mover->start : instant;
  const float4 first = (mover->motion[VELOCITY] - instant) * (2 * step->inversePlannedH);
  mover->motion[VELOCITY] = velocity;
  mover->motion[RESPONSE] = 0;
  if (mover->kind == MOVER_BODY) {
    // Alone, a body has its steady acceleration to the last bit.
    mover->first = mover->ends == 0 && all(instant + mover->steady * (0.5f * step->plannedH) ==
                                           instant + first * (0.5f * step->plannedH))
                       ? mover->steady
                       : first;
    finishBody(m, mover, velocity, frames, strain);
  } else if (mover->kind == MOVER_BALL) {
    // The springs' part is in `first` already.
    mover->first += first - mover->steady;
    Step now = *step;
    if (m->turn != TURN_OF_STEP) now.h = 0;
    storeBall(m, mover, velocity - (float4)(mover->first.xy * (0.5f * now.h), 0, 0) BALLS_OF_MECHANISM);
    addForce(&now, velocities, contactStates, forces, m->status, mover->slot,
             (Force){mover->first.xy, mover->energy}, false);
  }
  if (!(mover->allowance < FLT_MAX)) return;
  strain->swiftness = max(strain->swiftness, travelOf(mover, velocity) / mover->size);
  if (m->turn == TURN_OF_STEP && hasStrayed(step, mover, velocity))
    atomic_or(&flagsOf(m->status, step)->stop, NEEDS_PLAN);
}

// A free ball goes on from where it has been put, and is no longer awaited.
INLINE void finishBlow(const Mechanism* m, global const Blow* blow,
                       DISPLACEMENT_PARAMETERS BALL_PARAMETERS_OF_MECHANISM) {
  for (int end = 0; end < 2; ++end) {
    const uint index = end ? blow->movers.y : blow->movers.x;
    global const Mover* mover = &m->movers[index];
    if (index < m->is.movers || mover->kind != MOVER_BALL) continue;
    storeBall(m, mover, mover->motion[VELOCITY] BALLS_OF_MECHANISM);
    materialIds[mover->slot] &= ~IS_AWAITED;
    if (m->is.isEarly && sortedPositions)
      checkDisplacement(
          flagsOf(m->status, m->step),
          displacementOf(m->step, sortedPositions[mover->slot], mover->position, displacementLimit.rise),
          displacementLimit);
  }
}

INLINE void reportStrain(const Mechanism* m, SHARED Shared* shared, Strain own, global Strain* result) {
  const float each[] = {own.topSpeed, own.swiftness, own.turning, own.pressing, own.quickest, own.squeeze};
#pragma unroll
  for (int k = 0; k < 6; ++k) {
    SHARED uint* greatest = (SHARED uint*)&shared->strain + k;
    if (each[k] != 0) atomic_max(greatest, as_uint(fabs(each[k])));
  }
  syncAll(m);
  if (get_global_id(0) > 0) return;
  *result = shared->strain;
  const float h = m->step->plannedH;
  if (m->turn == TURN_OF_STEP && !(shared->strain.swiftness * h <= m->is.maxTravel &&
                                   shared->strain.turning * h * h <= square(m->is.maxPhase)))
    atomic_or(&flagsOf(m->status, m->step)->stop, NEEDS_PLAN);
}

// The launch owns all movers, and the balls that they stand for.
KERNEL solveMechanism(STEP_AND_SOLVER_ARRAYS, global EpochStatus* status, DISPLACEMENT_PARAMETERS,
                      const Assembly assembly, const uint turn, global Mover* movers,
                      global const uint* tiedIds, global Restraint* restraints, global const uint* ends,
                      global Cable* cables, global const Wrap* pegs, global Pivot* pivots,
                      global Element* elements, global const Term* terms, global const Cell* levels,
                      global const Cell* cells, global Manifold* manifolds, global const Piece* pieces,
                      global const float4* corners, global Blow* blows, global Batch* batches,
                      global Strain* result, global Constraint* constraints,
                      global const ComponentParameters* table, global Frame* frames, global uint* counters,
                      SOUND_PARAMETERS, global Shared* sharedByGroups, global uint* arrivals,
                      global const float4* farForces, global const float* circlings) {
#ifdef MANY_GROUPS
  global Shared* shared = sharedByGroups;
#else
  local Shared own;
  local Shared* shared = &own;
#endif
  const bool ofStep = turn == TURN_OF_STEP;
  const bool isSkipped =
      assembly.isEarly || !ofStep ? isHalted(status, &step) : hasCollisionsLeft(status, &step);
  const uint ballBlows = ofStep ? min(flagsOf(status, &step)->blows, BLOW_ROOM(step.count)) : 0;
  const Mechanism m = {&step,
                       assembly,
                       turn,
                       status,
                       movers,
                       restraints,
                       ends,
                       cables,
                       pegs,
                       pivots,
                       elements,
                       terms,
                       levels,
                       cells,
                       manifolds,
                       pieces,
                       corners,
                       blows,
                       batches,
                       table,
                       counters,
                       {hearing, sounds},
                       arrivals,
                       circlings,
                       2 * sqrt(inner(step.gravity, step.gravity)) * step.plannedH};
  if (get_global_id(0) == 0) *shared = (Shared){.isStale = true};
  syncAll(&m);
  if (isSkipped) return;

  FOR_EACH (k, assembly.moving) loadMover(&m, k, frames, farForces BALLS_OF_MECHANISM);
  syncAll(&m);
  FOR_EACH (k, ballBlows) loadBlow(&m, tiedIds, frames, k BALLS_OF_MECHANISM);
  FOR_EACH (k, assembly.restraints) {
    restraints[k].blown = 0;
    prepareRestraint(&m, &restraints[k]);
    if (restraints[k].role == ROLE_SPRING) pullSpring(&m, &restraints[k]);
  }
  syncAll(&m);
  FOR_EACH (k, assembly.restraints > 0 ? assembly.tied : 0) {
    if (movers[k].ends > 0) gatherSprings(&m, &movers[k]);
  }
  syncAll(&m);

  kickSecondHalf(&m, shared, ballBlows);
  FOR_EACH (k, ofStep ? assembly.restraints : 0) closeRestraint(&m, &restraints[k]);
  syncAll(&m);
  FOR_EACH (k, ofStep && assembly.mayBreak ? assembly.restraints : 0) {
    if (restraints[k].lead == k) breakIfOverloaded(&m, &restraints[k]);
  }
  syncAll(&m);
  kickFirstHalf(&m, shared);

  Strain strain = {0};
  FOR_EACH (k, assembly.restraints) finishRestraint(&m, k, constraints, &strain);
  FOR_EACH (k, assembly.manifolds) finishManifold(&m, &manifolds[k], &strain);
  FOR_EACH (k, ballBlows) finishBlow(&m, &blows[k], sortedPositions, displacementLimit BALLS_OF_MECHANISM);
  syncAll(&m);
  FOR_EACH (k, assembly.moving) {
    finishMover(&m, &movers[k], frames, &strain BALLS_OF_MECHANISM);
    if (movers[k].kind == MOVER_BALL) materialIds[movers[k].slot] &= ~IS_AWAITED;
  }
  reportStrain(&m, shared, strain, result);
}
