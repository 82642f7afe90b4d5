#pragma once
#include "balls.h"
#include "components/neutron.h"

// A velocity from Maxwell's law at this kT, by Box and Muller's method. Each purpose has its own `stream`.
static float2 thermalVelocity(const Step* step, uint id, uint2 stream, float temperature, float mass) {
  const float2 random = (convert_float2(philox((uint4)(id, step->stamp, stream), step->seed).xy >> 9) + 0.5f) * 0x1p-23f;
  const float angle = M_PI_F * (2 * random.y - 1);
  return sqrt(-2 * temperature / mass * log(random.x)) * (float2)(cos(angle), sin(angle));
}
