// Tells the host what the forces ask of the step.
#pragma once
#include "layouts/forces.h"
#include "status.h"

// A load that is above any of `mostLoad` ends the epoch, by the flag of a ball that is too fast.
#define LOAD_PARAMETERS global uint *greatestLoad, const ForceLoad mostLoad
#define REPORT_LOAD(own, scratch) reportLoad(status, &step, greatestLoad, mostLoad, own, scratch)

// All of the group must call it. `scratch` has FORCE_LOADS elements.
INLINE void reportLoad(global EpochStatus* status, const Step* step, LOAD_PARAMETERS, ForceLoad own,
                       local uint* scratch) {
  const float each[] = {own.orbiting, own.circling, own.damping, own.pulled, own.carried, own.driven};
  if (own.orbiting > mostLoad.orbiting || own.circling > mostLoad.circling || own.damping > mostLoad.damping)
    atomic_max(&flagsOf(status, step)->tooFast, 1);
  for (uint k = get_local_id(0); k < FORCE_LOADS; k += GROUP_SIZE) scratch[k] = 0;
  SYNC_GROUP();
#pragma unroll
  for (uint k = 0; k < FORCE_LOADS; ++k) {
    if (each[k] > 0) atomic_max(scratch + k, as_uint(each[k]));
  }
  SYNC_GROUP();
  for (uint k = get_local_id(0); k < FORCE_LOADS; k += GROUP_SIZE) {
    if (scratch[k] > 0) atomic_max(greatestLoad + k, scratch[k]);
  }
}
