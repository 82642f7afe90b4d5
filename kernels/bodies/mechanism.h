// What the stages of the mechanism's turn share. One launch takes all of it, so a stage ends at a barrier.
#pragma once

#include "bodies/poses.h"
#include "components/loads.h"
#include "compute/sync_launch.h"
#include "hits/sound.h"
#include "layouts/grid.h"
#include "layouts/matter.h"

typedef struct Mechanism {
  const Step* step;
  Assembly is;
  uint turn;
  global EpochStatus* status;
  global Mover* movers;
  global Restraint* restraints;
  global const uint* ends;  // twice a restraint, and 1 more for its second end
  global Cable* cables;
  global const Wrap* pegs;
  global Pivot* pivots;
  global Element* elements;
  global const Term* terms;
  global const Cell *levels, *cells;
  global Manifold* manifolds;
  global const Piece* pieces;
  global const float4* corners;
  global Blow* blows;
  global Batch* batches;
  global const ComponentParameters* table;
  global uint* counters;
  ImpactRecorder recorder;
  global uint* arrivals;          // at barriers
  global const float* circlings;  // rad/s: of each mover in the magnetic fields, or null if there are none
  float fall;                     // m/s: what gravity gives in two steps
} Mechanism;

#ifdef MANY_GROUPS
#define SHARED global
#else
#define SHARED local
#endif
#define syncAll(m) syncLaunch((m)->arrivals)

// All work-items must call it.
INLINE bool anyOfAll(const Mechanism* m, SHARED Shared* shared, bool own) {
  if (GROUP_SIZE == 1) return own;
  if (get_global_id(0) == 0) shared->vote = 0;
  syncAll(m);
  if (own) atomic_or(&shared->vote, 1);
  syncAll(m);
  const bool any = shared->vote;
  syncAll(m);
  return any;
}

INLINE float inner3(float4 a, float4 b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

// The effect of a unit force at the end of an arm.
INLINE float4 leverOf(float2 arm, float2 direction) {
  return (float4)(direction, momentOf(arm, direction), 0);
}

INLINE bool givesWay(global const Mover* mover) {
  return mover->yield.x > 0;
}

// The rate that two levers measure.
INLINE float rateOf(const Mechanism* m, global const float4* levers, uint2 movers, uint motion) {
  return inner3(levers[0], m->movers[movers.x].motion[motion]) +
         inner3(levers[1], m->movers[movers.y].motion[motion]);
}

// What a unit impulse would add to that, were the two movers free.
INLINE float yieldOf(const Mechanism* m, global const float4* levers, uint2 movers) {
  return inner3(levers[0] * levers[0], m->movers[movers.x].yield) +
         inner3(levers[1] * levers[1], m->movers[movers.y].yield);
}

// For the readings of a wall or a component that does not give way. The impulse's moment is about its centre.
INLINE void noteLoad(const Mechanism* m, uint index, float4 impulse) {
  global const Mover* mover = &m->movers[index];
  if (givesWay(mover) || mover->component == NO_COMPONENT) return;
  if (mover->component < NO_COMPONENT) {
    addLoad(m->step, m->counters + m->table[mover->component].firstLoad, impulse.xyz);
    return;
  }
  const uint wall = mover->component - NO_COMPONENT - 1;
  ADD_WIDE(m->status->counters[get_local_id(0) % COUNTER_SHARDS].pushes[wall],
           (long)(-inner(impulse.xy, wallNormal(wall)) * m->step->impulseScale));
}

// In m/s: an approach that is no faster than this is no impact. `taken` is the acceleration that the present
// force gives.
INLINE float slowestImpact(const Mechanism* m, float taken, float size) {
  return 6 * taken * m->step->plannedH + m->fall + 2e-5f * size * m->step->inversePlannedH;
}
