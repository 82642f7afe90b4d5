// Impacts on bodies and on tied balls, in rounds. In each, an island takes all its blows from one partner as
// a batch. Every blow gets a guess of its impulse, the restraints give the response to those, and one factor
// then scales the batch so that it obeys Newton's law as a whole. A single blow is thus exact, and an elastic
// batch keeps the energy however poor the guess.
#pragma once

#include "bodies/contacts.h"
#include "bodies/direct.h"

#define USUAL_ROUNDS 12
#define MAX_ROUNDS_IN_CROWD \
  3  // what is left then is taken up by the contacts, or comes again in the next step
#define CROWD_OF_BLOWS 16U
#define SINCE_STEPS 1023U  // in Batch::strongest
#define SUM_SCALE 0x1p36f
// The sums of a batch. Each is in units of its strongest blow's energy.
enum { SUM_CLOSING, SUM_REBOUND, SUM_YIELD, SUM_STRETCH, SUM_WORK };

INLINE uint islandOf(const Mechanism* m, uint mover) {
  return mover < m->is.tied && givesWay(&m->movers[mover]) ? m->movers[mover].island : NO_MOVER;
}

INLINE float energyOf(global const Batch* batch) {
  return as_float(batch->strongest & ~SINCE_STEPS);
}

// The movers of an island are all rewound alike.
INLINE float sinceOf(const Mechanism* m, global const Batch* batch) {
  return (batch->strongest & SINCE_STEPS) * (m->step->h / SINCE_STEPS);
}

INLINE void addToBatch(global Batch* batch, uint sum, float energy) {
  addWide(&batch->sums[sum], convert_long_sat_rte(energy / energyOf(batch) * SUM_SCALE));
}

INLINE float sumOf(global const Batch* batch, uint sum) {
  return valueOf(batch->sums[sum]) / SUM_SCALE;
}

// The batch that a mover's island is in, or null.
INLINE global Batch* batchOf(const Mechanism* m, uint mover) {
  const uint island = islandOf(m, mover), leader = island == NO_MOVER ? NO_MOVER : m->batches[island].leader;
  return leader != NO_MOVER && energyOf(&m->batches[leader]) > 0 ? &m->batches[leader] : 0;
}

INLINE global Blow* newBlow(const Mechanism* m, SHARED Shared* shared, uint2 movers, float gap,
                            float closing) {
  global Blow* blow = &m->blows[TAKE_LOCAL_PLACES(shared->blows, 1)];
  *blow = (Blow){.since = min(-gap / closing, m->step->h), .movers = movers, .restraint = NO_SOURCE};
  return blow;
}

// Slow ones are left to the contacts, unless something heavy may be behind them, which those would not stop.
INLINE void listBlowsOfManifold(const Mechanism* m, SHARED Shared* shared, global const Manifold* manifold,
                                bool takesSlow) {
  const Pair pair = loadPair(m, manifold);
  const float slop = 1e-4f * sizeOfPair(m, manifold->movers);
  for (uint k = 0; k < manifold->count; ++k) {
    global const ManifoldPoint* point = &manifold->points[k];
    const float closing = -partingAt(&pair, point, false);
    if (closing <= m->fall / 8 || point->gap > slop) continue;
    const bool isSlow = !(closing > slowestBounceAt(m, manifold, point));
    if (isSlow && !(takesSlow && closing > 0.005f * slop * m->step->inversePlannedH)) continue;
    global Blow* blow = newBlow(m, shared, manifold->movers, min(point->gap, 0.0f), closing);
    blow->along[0] = leverOnFirst(&pair, point, false);
    blow->along[1] = leverOnSecond(&pair, point, false);
    blow->across[0] = leverOnFirst(&pair, point, true);
    blow->across[1] = leverOnSecond(&pair, point, true);
    blow->restitution = isSlow ? 0 : min(manifold->restitution, m->step->maxRestitution);
    blow->friction = manifold->friction;
  }
}

// A rope that comes taut, or a joint that meets its stop, rebounds as its material does.
INLINE void listBlowOfRestraint(const Mechanism* m, SHARED Shared* shared, uint index) {
  global const Restraint* row = &m->restraints[index];
  if (!isWhole(m, row) || !isTighteningFast(m, row)) return;
  const float2 approach = approachOf(m, row);
  if (approach.x > ENGAGED_GAP * row->scale) return;
  global Blow* blow = newBlow(m, shared, row->movers, min(approach.x, 0.0f), approach.y);
  for (int end = 0; end < 2; ++end) blow->along[end] = row->along[end] * sideOf(row);
  blow->rate.x = row->rate * sideOf(row);
  blow->restitution = min(row->restitution, m->step->maxRestitution);
  blow->restraint = index;
}

// Returns whether the blow is still to be dealt. An island prefers what lies outside, and then the lowest.
INLINE bool bidForIslands(const Mechanism* m, global Blow* blow) {
  const float closing = blow->rate.x - rateOf(m, blow->along, blow->movers, VELOCITY);
  const uint a = islandOf(m, blow->movers.x), b = islandOf(m, blow->movers.y);
  blow->amount = blow->dealt = 0;
  blow->batch = NO_MOVER;
  if (!(blow->extra > 0 || (closing > blow->slowest && blow->restitution >= 0)) || (a & b) == NO_MOVER)
    return false;
  blow->amount = (blow->extra > 0 ? blow->extra : closing) / yieldOf(m, blow->along, blow->movers);
  if (a != NO_MOVER) atomic_min(&m->batches[a].partner, b + 1);
  if (b != NO_MOVER) atomic_min(&m->batches[b].partner, a + 1);
  return true;
}

INLINE void joinBatch(const Mechanism* m, global Blow* blow) {
  const uint a = islandOf(m, blow->movers.x), b = islandOf(m, blow->movers.y);
  if (blow->amount == 0 || (a != NO_MOVER && m->batches[a].partner != b + 1) ||
      (b != NO_MOVER && m->batches[b].partner != a + 1))
    return;
  blow->batch = min(a, b);
  if (a != NO_MOVER) atomic_xchg(&m->batches[a].leader, blow->batch);
  if (b != NO_MOVER) atomic_xchg(&m->batches[b].leader, blow->batch);
}

INLINE global const float4* leversOf(global const Blow* blow, bool isFriction) {
  return isFriction ? blow->across : blow->along;
}

INLINE float closingOf(const Mechanism* m, global const Blow* blow, bool isFriction) {
  const float belts = m->movers[blow->movers.x].belt + m->movers[blow->movers.y].belt;
  return (isFriction ? blow->rate.y - belts : blow->rate.x) -
         rateOf(m, leversOf(blow, isFriction), blow->movers, VELOCITY);
}

// Friction comes after the rebound, and only ever slows the sliding. Dealt together, they could add energy.
INLINE void weighBlow(const Mechanism* m, global Blow* blow, bool isFriction) {
  const float yield = yieldOf(m, leversOf(blow, isFriction), blow->movers),
              limit = blow->friction * blow->dealt;
  if (isFriction) blow->amount = limit > 0 ? clamp(closingOf(m, blow, true) / yield, -limit, limit) : 0;
  atomic_max(&m->batches[blow->batch].strongest,
             (as_uint(square(blow->amount) * yield) & ~SINCE_STEPS) |
                 (uint)ceil(blow->since * m->step->inverseH * (SINCE_STEPS - 0.01f)));
}

// In these units no blow of the batch gives a mover more than SUM_SCALE.
INLINE float4 unitsOf(global const Mover* mover, global const Batch* batch) {
  return sqrt(mover->yield) * (SUM_SCALE * rsqrt(energyOf(batch)));
}

INLINE void spreadBlow(const Mechanism* m, global const Blow* blow, bool isFriction) {
  for (int end = 0; end < 2; ++end) {
    const uint index = end ? blow->movers.y : blow->movers.x;
    global Mover* mover = &m->movers[index];
    const float4 impulse = leversOf(blow, isFriction)[end] * blow->amount;
    if (index >= m->is.movers) {
      mover->motion[RESPONSE] = impulse * mover->yield;
    } else if (givesWay(mover)) {
      addWideSums(mover->pushes, (impulse * unitsOf(mover, &m->batches[blow->batch])).xyz);
    }
  }
}

INLINE float4 takePushes(global Mover* mover) {
  const float4 sums =
      (float4)(valueOf(mover->pushes[0]), valueOf(mover->pushes[1]), valueOf(mover->pushes[2]), 0);
  for (int k = 0; k < 3; ++k) mover->pushes[k] = (WideSum){0, 0};
  return sums;
}

// A rope or a stop that is engaged passes a blow on in its own sense. A motor passes none on.
INLINE void openForResponse(const Mechanism* m, SHARED Shared* shared, global Restraint* row) {
  const float2 approach = approachOf(m, row);
  const bool isEngaged = row->role == ROLE_HOLD && isWhole(m, row) &&
                         (sideOf(row) == 0 || (approach.x <= ENGAGED_GAP * row->scale &&
                                               fabs(approach.y) <= 0.25f * slowestJerk(m, row)));
  row->window = isEngaged ? row->bounds : 0;
  row->impulse = 0;
  setHeld(shared, row, isEngaged);
}

// The acceleration that a magnetic field gives a mover for this velocity. A free ball is turned instead.
INLINE float4 magneticPartOf(const Mechanism* m, uint index, float4 velocity) {
  return m->circlings && index < m->is.tied ? (float4)(velocity.y, -velocity.x, 0, 0) * m->circlings[index]
                                            : 0;
}

// The energy that the steady forces give a mover in the shift that goes with its response.
INLINE float workOfShift(const Mechanism* m, uint index, float since) {
  global const Mover* mover = &m->movers[index];
  const float4 working = mover->steady - magneticPartOf(m, index, mover->motion[VELOCITY]);
  const float4 work = working * mover->motion[RESPONSE] * since;
  const float turning = mover->kind == MOVER_BODY && mover->yield.z > 0 ? work.z / mover->yield.z : 0;
  return givesWay(mover) ? (work.x + work.y) / mover->yield.x + turning : 0;
}

INLINE void sumBlow(const Mechanism* m, global const Blow* blow, bool isFriction) {
  global Batch* batch = &m->batches[blow->batch];
  float closing = blow->amount * closingOf(m, blow, isFriction);
  if (blow->movers.x >= m->is.movers) closing += workOfShift(m, blow->movers.x, blow->since);
  if (blow->movers.y >= m->is.movers) closing += workOfShift(m, blow->movers.y, blow->since);
  if (blow->extra > 0) closing = blow->amount * blow->extra;
  addToBatch(batch, SUM_CLOSING, closing);
  addToBatch(batch, SUM_REBOUND, isFriction || blow->extra > 0 ? 0 : blow->restitution * closing);
  addToBatch(batch, SUM_YIELD, blow->amount * rateOf(m, leversOf(blow, isFriction), blow->movers, RESPONSE));
}

// The impulse that a row has in the response, or as a blow itself.
INLINE float blownThrough(global const Restraint* row) {
  return row->measure == MEASURE_ANGLE ? 0 : row->impulse;
}

INLINE global Batch* batchOfRestraint(const Mechanism* m, global const Restraint* row) {
  global Batch* batch = batchOf(m, row->movers.x);
  return batch ? batch : batchOf(m, row->movers.y);
}

// The share of the approach that a row can stop before it breaks. The rows that may break are springs in
// series for that, so the peak of the force does not depend on the step.
INLINE float shareBorne(const Mechanism* m, global const Restraint* row, global const Batch* batch) {
  const float strength = m->restraints[row->lead].strength, yield = sumOf(batch, SUM_YIELD);
  if (strength == FLT_MAX || blownThrough(row) == 0 || !(sumOf(batch, SUM_STRETCH) > 0)) return 1;
  const float peak = blownThrough(row) * sumOf(batch, SUM_CLOSING) *
                     rsqrt(yield * sumOf(batch, SUM_STRETCH)) * m->step->inversePlannedH;
  return clamp((strength - (peak > 0 ? row->force : -row->force)) / fabs(peak), 0.0f, 1.0f);
}

INLINE float factorOf(global const Batch* batch, bool isFriction) {
  const float yield = sumOf(batch, SUM_YIELD), closing = sumOf(batch, SUM_CLOSING);
  const float stopping = (closing + sumOf(batch, SUM_WORK)) / yield, borne = as_float(batch->borne);
  if (!(yield > 1e-5f && closing > 0 && stopping > 0)) return 0;
  if (borne < 1) return stopping * (1 - sqrt(1 - square(borne)));
  return isFriction ? min(stopping, 1.0f) : stopping * (1 + sumOf(batch, SUM_REBOUND) / closing);
}

INLINE void weighBreaking(const Mechanism* m, uint blows) {
  FOR_EACH (k, blows) {
    global const Blow* blow = &m->blows[k];
    if (blow->batch != NO_MOVER && blow->restraint != NO_SOURCE)
      m->restraints[blow->restraint].impulse = blow->amount * sideOf(&m->restraints[blow->restraint]);
  }
  syncAll(m);
  if (!m->is.mayBreak) return;
  FOR_EACH (k, m->is.restraints) {
    global const Restraint* row = &m->restraints[k];
    global Batch* batch = batchOfRestraint(m, row);
    const float strength = m->restraints[row->lead].strength;
    if (batch && strength < FLT_MAX)
      addToBatch(
          batch, SUM_STRETCH,
          square(blownThrough(row) * m->step->inversePlannedH) * (BREAKING_STRAIN * row->scale / strength));
  }
  syncAll(m);
  FOR_EACH (k, m->is.restraints) {
    global Batch* batch = batchOfRestraint(m, &m->restraints[k]);
    if (batch) atomic_min(&batch->borne, as_uint(shareBorne(m, &m->restraints[k], batch)));
  }
  syncAll(m);
}

// A magnetic force follows the new velocity at once, or it would do work in the next half kick.
INLINE void applyResponse(const Mechanism* m, uint index, float factor, float since) {
  global Mover* mover = &m->movers[index];
  const float4 change = mover->motion[RESPONSE] * factor, magnetic = magneticPartOf(m, index, change);
  mover->steady += magnetic;
  mover->first += magnetic;
  mover->motion[VELOCITY] += change;
  displace(m->step, mover, change * since);
}

// The free balls and the readings get their parts.
INLINE void applyBlow(const Mechanism* m, global Blow* blow, bool isFriction, bool isOfBall) {
  const float factor = factorOf(&m->batches[blow->batch], isFriction), impulse = blow->amount * factor;
  for (int end = 0; end < 2; ++end) {
    const uint index = end ? blow->movers.y : blow->movers.x;
    if (index >= m->is.movers) applyResponse(m, index, factor, blow->since);
    if (blow->restraint == NO_SOURCE) noteContactLoad(m, index, leversOf(blow, isFriction)[end] * impulse);
  }
  if (isFriction && isOfBall && blow->boundary > 0)
    noteDrag(m, blow->boundary - 1, blow->across[0].xy * impulse);
  if (isFriction && isOfBall && blow->boundary < 0 && m->movers[blow->movers.x].component == NO_COMPONENT)
    addLoad(m->step, m->counters + m->table[-blow->boundary - 1].firstLoad, (blow->across[0] * impulse).xyz);
  if (isFriction) return;
  blow->dealt = impulse;
  global const Mover* first = &m->movers[blow->movers.x];
  if (!isOfBall && blow->restraint == NO_SOURCE && m->recorder.sounds)
    listImpact(m->recorder, m->step, blow->movers.x, first->position, first->size, impulse, blow->since);
  if (!isOfBall) return;
  global CounterSums* sums = &m->status->counters[get_local_id(0) % COUNTER_SHARDS];
  if (blow->boundary != 0)
    ADD_WIDE(sums->pushes[blow->boundary > 0 ? blow->boundary - 1 : WALL_COUNT],
             (long)(impulse * m->step->impulseScale));
  else
    ADD_WIDE(sums->virial,
             (long)(impulse * (m->movers[blow->movers.x].reach + m->movers[blow->movers.y].reach) *
                    m->step->virialScale));
  if (blow->boundary < 0 && m->movers[blow->movers.x].component == NO_COMPONENT)
    addLoad(m->step, m->counters + m->table[-blow->boundary - 1].firstLoad, (blow->along[0] * impulse).xyz);
  if (blow->extra > 0) blow->restitution = -1;
  blow->extra = 0;
}

// One pass of a round, once the blows have their batches.
INLINE void dealBatches(const Mechanism* m, SHARED Shared* shared, uint ofBalls, uint blows,
                        bool isFriction) {
#define FOR_EACH_DEALT(blow) \
  FOR_EACH (k, blows)        \
    for (global Blow* blow = &m->blows[k]; blow && blow->batch != NO_MOVER; blow = 0)
  FOR_EACH_DEALT(blow) weighBlow(m, blow, isFriction);
  FOR_EACH (k, m->is.restraints) openForResponse(m, shared, &m->restraints[k]);
  syncAll(m);
  FOR_EACH_DEALT(blow) if (energyOf(&m->batches[blow->batch]) > 0) spreadBlow(m, blow, isFriction);
  syncAll(m);
  FOR_EACH (k, m->is.tied) {
    global Mover* mover = &m->movers[k];
    global const Batch* batch = batchOf(m, k);
    mover->motion[RESPONSE] =
        batch ? takePushes(mover) * sqrt(mover->yield) * (sqrt(energyOf(batch)) / SUM_SCALE) : 0;
  }
  syncAll(m);
#pragma unroll 1
  for (uint solve = 0; solve <= m->is.refinements; ++solve) solveRestraints(m, shared, RESPONSE, false, 1);
  FOR_EACH_DEALT(blow) if (energyOf(&m->batches[blow->batch]) > 0) sumBlow(m, blow, isFriction);
  FOR_EACH (k, m->is.tied) {
    global Batch* batch = batchOf(m, k);
    if (batch) addToBatch(batch, SUM_WORK, workOfShift(m, k, sinceOf(m, batch)));
  }
  syncAll(m);
  if (m->is.restraints > 0 && !isFriction) weighBreaking(m, blows);
  FOR_EACH_DEALT(blow)
  if (energyOf(&m->batches[blow->batch]) > 0) applyBlow(m, blow, isFriction, k < ofBalls);
  FOR_EACH (k, m->is.tied) {
    global const Batch* batch = batchOf(m, k);
    if (batch) applyResponse(m, k, factorOf(batch, isFriction), sinceOf(m, batch));
  }
  FOR_EACH (k, m->is.restraints) {
    global Restraint* row = &m->restraints[k];
    global const Batch* batch = batchOfRestraint(m, row);
    if (!batch) continue;
    row->blown += row->impulse * factorOf(batch, isFriction);
    if (as_float(batch->borne) < 1 && as_uint(shareBorne(m, row, batch)) == batch->borne)
      atomic_or(&m->restraints[row->lead].isBroken, 1);
  }
  syncAll(m);
}

INLINE void clearBatches(const Mechanism* m, bool keepsLeaders) {
  FOR_EACH (k, m->is.tied)
    m->batches[k] = (Batch){.partner = NO_MOVER,
                            .leader = keepsLeaders ? m->batches[k].leader : NO_MOVER,
                            .borne = as_uint(1.0f)};
}

// The first `ofBalls` blows are the laws'. Returns whether any was dealt. All work-items must call it,
// after a barrier.
INLINE bool dealBlows(const Mechanism* m, SHARED Shared* shared, uint ofBalls) {
  int round = 0;
#pragma unroll 1
  for (int rounds = USUAL_ROUNDS; round < rounds; ++round) {
    if (get_global_id(0) == 0) shared->blows = ofBalls;
    syncAll(m);
    FOR_EACH (k, m->is.manifolds) {
      if (m->manifolds[k].count == 0) continue;
      if (round > 0) followManifold(m, &m->manifolds[k]);
      listBlowsOfManifold(m, shared, &m->manifolds[k], round > 0 && m->is.isOutweighed);
    }
    FOR_EACH (k, m->is.hasBounds ? m->is.restraints : 0) listBlowOfRestraint(m, shared, k);
    syncAll(m);
    const uint blows = shared->blows;
    if (blows == 0) break;
    if (blows > ofBalls) rounds = max(rounds, min(round + 4, (int)m->is.rounds));
    if (blows > CROWD_OF_BLOWS) rounds = MAX_ROUNDS_IN_CROWD;
    clearBatches(m, false);
    syncAll(m);
    bool isDue = false, rubs = false;
    FOR_EACH (k, blows) {
      const bool bids = bidForIslands(m, &m->blows[k]);
      isDue |= bids;
      rubs |= bids && m->blows[k].friction > 0;
    }
    if (!anyOfAll(m, shared, isDue)) break;
    FOR_EACH (k, blows) joinBatch(m, &m->blows[k]);
    rubs = anyOfAll(m, shared, rubs);
#pragma unroll 1
    for (int pass = 0; pass <= rubs; ++pass) {
      if (pass > 0) clearBatches(m, true);
      syncAll(m);
      dealBatches(m, shared, ofBalls, blows, pass > 0);
    }
  }
  return round > 0;
}
