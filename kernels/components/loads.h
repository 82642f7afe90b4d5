// Sums the impulses on a component in whole numbers, so that their order does not count.
#pragma once

#include "layouts/components.h"
#include "status.h"

#ifdef cl_khr_int64_base_atomics
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#endif

// The sum must lie on a multiple of 8 bytes. With one wide operation, nothing waits for a carry.
INLINE void addWide(global WideSum* sum, long value) {
#ifdef cl_khr_int64_base_atomics
  atom_add((global long*)sum, value);
#else
  ADD_WIDE(*sum, value);
#endif
}

// The last part is the moment, which the caller has divided by a length.
INLINE void addWideSums(global WideSum* sums, float3 units) {
  addWide(&sums[0], convert_long_rte(units.x));
  addWide(&sums[1], convert_long_rte(units.y));
  addWide(&sums[2], convert_long_rte(units.z));
}

INLINE float valueOf(WideSum sum) {
  return (float)(long)upsample(sum.high, sum.low);
}

// For the readings of force and torque. The moment is about the frame's origin.
INLINE void addLoad(const Step* step, global uint* load, float3 impulse) {
  addWideSums((global WideSum*)load,
              impulse * (float3)(1, 1, step->ticksPerMetre.x / LOAD_ARM_TICKS) * step->loadScale);
}
