// Sums the impulses on a component in whole numbers, so that their order does not count.
#pragma once

#include "layouts/components.h"
#include "status.h"

#ifdef cl_khr_int64_base_atomics
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#endif

// The last part is the moment, which the caller has divided by a length.
// The sums must lie on a multiple of 8 bytes.
INLINE void addWideSums(global WideSum* sums, float3 units) {
  const long whole[] = {convert_long_rte(units.x), convert_long_rte(units.y), convert_long_rte(units.z)};
#pragma unroll
  for (int k = 0; k < 3; ++k) {
#ifdef cl_khr_int64_base_atomics
    // Nothing then waits for a carry.
    atom_add((global long*)&sums[k], whole[k]);
#else
    ADD_WIDE(sums[k], whole[k]);
#endif
  }
}

INLINE float valueOf(WideSum sum) {
  return (float)(long)upsample(sum.high, sum.low);
}

// For the readings of force and torque. The moment is about the frame's origin.
INLINE void addLoad(const Step* step, global uint* load, float3 impulse) {
  addWideSums((global WideSum*)load,
              impulse * (float3)(1, 1, step->ticksPerMetre.x / LOAD_ARM_TICKS) * step->loadScale);
}
