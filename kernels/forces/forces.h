// Forces other than gravity act by velocity Verlet. `move` gives a ball half the kick of its last force
// before the drift. The force is found anew once all collisions are done, and the other half is given then.
//
// A loaded ball's velocity is half a step ahead, so it gets a whole kick. `move` has forecast that from
// the last force, so that the resting contacts could bear it, and the forecast is taken back here.
//
// A step of no length renews the forces after an edit, and changes no velocity.
#pragma once
#include "layouts/matter.h"
#include "status.h"

#define FORCE_PARAMETERS                                                               \
  global float2 *velocities, global ContactState *contactStates, global Force *forces, \
      global EpochStatus *status
#define FORCE_ARRAYS velocities, contactStates, forces, status

// Pairs, surfaces and links each add their part. `isFirst` is for whichever begins.
INLINE void addForce(const Step* step, FORCE_PARAMETERS, uint i, Force part, bool isFirst) {
  const Force last = isFirst && !contactStates ? (Force){0} : forces[i];
  const bool isAhead = contactStates && contactStates[i].load > 0;
  float2 change = part.acceleration * (isAhead ? step->h : 0.5f * step->h);
  if (isFirst) change -= last.acceleration * last.virial;
  const float2 before = velocities[i];
  const float2 velocity =
      (float2)(accelerated(step, before.x, change.x), accelerated(step, before.y, change.y));
  velocities[i] = velocity;
  checkSpeed(status, step, velocity);
  if (contactStates) contactStates[i].warmStart += part.acceleration;
  forces[i] = isFirst ? part
                      : (Force){last.acceleration + part.acceleration, last.energy + part.energy,
                                last.virial + part.virial};
}
