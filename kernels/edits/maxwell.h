#pragma once
#include "components/frames.h"
#include "components/neutron.h"

// A velocity from Maxwell's law at this kT, by Box and Muller's method. Each purpose has its own `stream`.
INLINE float2 thermalVelocity(const Step* step, uint id, uint2 stream, float temperature, float mass) {
  if (temperature == 0) return (float2)(0);
  const uint2 random = philox((uint4)(id, step->stamp, stream), step->seed).xy;
  return sqrt(-2 * temperature / mass * log(((random.x >> 9) + 0.5f) * 0x1p-23f)) * turnOf(random.y);
}
