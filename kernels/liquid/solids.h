// Ordinary balls, as a particle meets them. Each takes up its share of the particle's surroundings.
//
// A large ball has thousands of particles around it, so they work out its force. They add it up in its Flow,
// which it has no other use for, as whole numbers: along x and y, the torque, and the virial.
#pragma once
#include "liquid/shores.h"

// The whole numbers that make a newton. No force comes near the modulus times the ball's diameter.
INLINE float unitsOfForce(LiquidLaw law, float ballRadius) {
  return 0x1p28f / (law.modulus * ballRadius * min(ballRadius / law.radius, 1.0f));
}

// A ball within reach.
typedef struct Solid {
  float2 away;      // the direction from it to the particle
  float2 relative;  // the particle's velocity over its centre
  float distance, radius, mass, spin;
} Solid;

INLINE bool findSolid(const Particle* own, global const ContactState* contactStates, uint j, Solid* solid) {
  const Step* step = own->step;
  if (own->materialIds[j] & IS_LIQUID) return false;
  const BallProperties ball = own->properties[j & step->propertyMask];
  const float2 apart = separation(step, own->positions[j], own->position);
  const float squared = inner(apart, apart);
  if (squared >= square(reachToBall(own->radius, ball.radius)) ||
      (step->mayRemove && own->ids[j] == NO_BALL) ||
      own->row[withoutMarks(own->materialIds[j])].attraction != ATTRACTION_LIQUID)
    return false;
  const float distance = sqrt(squared);
  const float2 away = distance > 0 ? apart / distance : (float2)(0, 1);
  if (!isInSight(own, own->i, away * min(ball.radius - distance, 0.0f))) return false;
  const bool isLoaded = contactStates && contactStates[j].load > 0;
  const float2 velocity = isLoaded ? own->velocities[j] : driftOf(step, own->velocities[j]);
  *solid = (Solid){away,      driftOf(step, own->velocity) - velocity,  distance, ball.radius,
                   ball.mass, contactStates ? contactStates[j].spin : 0};
  return true;
}

INLINE void addCrowdingBySolids(const Particle* own, global const ContactState* contactStates, uint2 slots,
                                Crowding* crowding) {
  for (uint j = slots.x; j < slots.y; ++j) {
    Solid solid;
    if (!findSolid(own, contactStates, j, &solid)) continue;
    const float parting = inner(solid.relative, solid.away);
    const float2 share =
        shareInBall(own->radius, solid.radius, solid.distance - 0.5f * own->step->h * parting);
    crowding->share += share.x;
    crowding->rate -= share.y * parting;
  }
}

// The flow round a grain is not resolved, so it has the drag of a cylinder: viscous when it is slow, and
// inertial when it is fast. `share` is as shareInBall() gives it.
INLINE Push pushOfGrain(const Particle* own, Solid grain, float2 share) {
  const float density = own->mass / own->area, area = M_PI_F * square(grain.radius);
  const float numerical = NUMERICAL_VISCOSITY * sqrt(own->law.modulus * own->mass) * area / own->area;
  const float drag =
      4 * viscosityOf(own) + 0.2f * numerical + density * grain.radius * length(grain.relative);
  // More would overshoot within a step, for the grain or for the liquid in a bed of grains.
  const float most = 0.25f * min(grain.mass, density * area) * own->step->inversePlannedH;
  const float push = own->area * own->pressure * share.y;
  return (Push){grain.away * push - grain.relative * (min(drag, most) * share.x * own->area / area), 0,
                push * grain.distance};
}

INLINE void addPushOfSolids(const Particle* own, global const ContactState* contactStates, uint2 slots,
                            Push* all) {
  for (uint j = slots.x; j < slots.y; ++j) {
    Solid solid;
    if (!findSolid(own, contactStates, j, &solid)) continue;
    const float2 share = shareInBall(own->radius, solid.radius, solid.distance),
                 tangent = tangentOf(solid.away);
    const bool isGrain = solid.radius < GRAIN_RADIUS * own->radius;
    const Shore shore = {solid.away, (float2)(0), solid.distance - solid.radius, share.y, 1};
    const Push push = isGrain
                          ? pushOfGrain(own, solid, share)
                          : pushOfSurface(own, shore, solid.relative - tangent * (solid.spin * solid.radius));
    *all = (Push){all->force + push.force, all->energy + push.energy, all->virial + push.virial};
    // What acts on a large ball's rim goes on to its centre, for the virial.
    const float2 onRim =
        isGrain ? 0 : (float2)(-inner(push.force, tangent), 0.25f * inner(push.force, solid.away));
    const uint4 units =
        convert_uint4(convert_long4_rte((float4)(-push.force, onRim) * unitsOfForce(own->law, solid.radius)));
    global uint* sums = (global uint*)&own->flows[j];
    if (units.x) atomic_add(sums, units.x);
    if (units.y) atomic_add(sums + 1, units.y);
    if (units.z && contactStates) atomic_add(sums + 2, units.z);
    if (units.w) atomic_add(sums + 3, units.w);
  }
}

// Runs the statement for each run of `slots` that may hold a ball within reach. `listed` has the flags.
#define WITH_SOLIDS(own, listed, statement)                                                       \
  for (uint index = listed & NEAR_FINE_BALL ? 0 : 1;                                              \
       SOLIDS && index < (listed & NEAR_COARSE_BALL ? search.levelCount : 1); ++index) {          \
    WITH_RUNS_OF_LEVEL(&step, &grid, own.position,                                                \
                       reachToBall(own.radius, level.maxRadius) + search.displacement, statement) \
  }
