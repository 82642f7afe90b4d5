// Sums over balls. Each work-group leaves one partial result, which the host adds up in double
// precision. The order of the additions is fixed, so the bits are too.
#include "layouts/readings.h"
#include "measure/reduce.h"
#include "status.h"

INLINE void addTo(Sums* a, Sums b) {
  a->hash += b.hash;
  a->momentum += b.momentum;
  a->mass += b.mass;
  a->kinetic += b.kinetic;
  a->rotational += b.rotational;
  a->massAcross += b.massAcross;
  a->potential += b.potential;
  a->massHeight += b.massHeight;
  a->speed += b.speed;
  a->speedSquared += b.speedSquared;
  a->maxSpeedSquared = max(a->maxSpeedSquared, b.maxSpeedSquared);
  a->stress += b.stress;
  a->maxVertical = max(a->maxVertical, b.maxVertical);
  a->maxSideways = max(a->maxSideways, b.maxSideways);
  a->displacementSquared = max(a->displacementSquared, b.displacementSquared);
  a->alive += b.alive;
  a->firstNonFinite = min(a->firstNonFinite, b.firstNonFinite);
}

// A copy of the struct would make the kernel five times as slow on NVIDIA.
#define ADD_SUMS(a, b) (addTo(&(a), b), a)

// The multiplier is 2^64 over the golden ratio.
static ulong mixIn(ulong hash, ulong word) {
  hash = (hash ^ word) * 0x9E3779B97F4A7C15UL;
  return hash ^ (hash >> 29);
}

KERNEL sumBalls(STEP_AND_BALLS, global const int2* sortedPositions, const float rise, global Sums* results) {
  local Sums scratch[GROUP_SIZE];
  Sums sums = {.maxVertical = (float2)(-FLT_MAX), .firstNonFinite = NO_BALL};
  FOR_EACH (i, step.count) {
    const uint id = ids[i];
    if (id == NO_BALL) continue;
    const int2 position = positions[i];
    const float3 motion =
        contactStates ? motionNow(&step, velocities[i], contactStates[i]) : (float3)(velocities[i], 0);
    const float2 velocity = motion.xy;
    const BallProperties shape = properties[i & step.propertyMask];
    const float spin = motion.z, speedSquared = inner(velocity, velocity);
    const float2 place = placeOf(&step, position);

    ulong hash = mixIn(mixIn(mixIn(1, id), as_ulong(position)), as_ulong(velocity));
    hash = mixIn(mixIn(hash, as_ulong((float2)(shape.radius, shape.mass))), as_uint(spin));
    const Sums one = {hash,
                      velocity * shape.mass,
                      (float2)(velocity.y, -velocity.y),
                      shape.mass,
                      0.5f * shape.mass * speedSquared,
                      0.25f * shape.mass * square(spin * shape.radius),
                      shape.mass * place.x,
                      shape.mass * place.y,
                      forces ? forces[i].energy : 0,
                      sqrt(speedSquared),
                      speedSquared,
                      speedSquared,
                      contactStates ? contactStates[i].pressed / (2 * shape.radius) : 0,
                      fabs(velocity.x),
                      displacementOf(&step, sortedPositions[i], position, rise),
                      1,
                      isfinite(speedSquared) && isfinite(spin) ? NO_BALL : id};
    addTo(&sums, one);
  }
  REDUCE_GROUP(sums, scratch, ADD_SUMS, results);
}
