// A ball that sleeps keeps its place and its load, and a tile whose members all sleep keeps its contacts'
// forces as they are.
//
// The walls, the components and the tiles that have a ball awake still solve a sleeper's contacts. They
// exchange only the change of each force, so its velocity sums the blows that it has had, and how far its
// forces are out of balance, times h / m. One test of that velocity thus wakes it for a blow, for a load that
// changes however slowly, and for a support that goes.
//
// A sleeper begins each step with the warm start of a balance, and not with none. A contact that is solved
// therefore withdraws its last force before it adds the new one, and a ball that wakes has the right sum.
#pragma once
#include "status.h"

INLINE bool isAsleep(global const uchar* calms, uint i) {
  return calms && calms[i] == ASLEEP;
}

INLINE float timesWithdrawn(global const uchar* calms, uint i) {
  return calms[i] == ASLEEP ? -1 : 0;
}

// All that `move` does for a sleeper, unless it must wake. `force` may be null.
INLINE bool sleepsOn(const Step* step, float2 velocity, global ContactState* state, global Force* force) {
  if (!(inner(velocity, velocity) <= square(step->wakingSpeed))) {
    state->pressed = fabs(state->pressed);  // withdrawing all may have left a little less than nothing
    return false;
  }
  const float2 borne = step->gravity + (force ? force->acceleration : 0);
  *(global float4*)state = (float4)(-borne, 0, state->load);
  if (isOfThisStep(step, state->logged)) state->logged = 0;
  // As if the force had been given in advance, so that only its change tells. See forces/forces.h.
  if (force) force->virial = step->h;
  return true;
}

// All of the group must call it.
INLINE bool areAllAsleep(global const uchar* calms, global const uint* slots, uint count,
                         local uint* anyIsAwake) {
  if (!calms) return false;
  SYNC_GROUP();
  if (get_local_id(0) == 0) *anyIsAwake = false;
  SYNC_GROUP();
  uint m = get_local_id(0);
  while (m < count && calms[slots[m]] == ASLEEP) m += GROUP_SIZE;
  if (m < count) atomic_or(anyIsAwake, true);
  SYNC_GROUP();
  return !*anyIsAwake;
}
