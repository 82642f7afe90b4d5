// Attraction and links act by velocity Verlet. `move` gives a ball half the kick of its last pull before the
// drift. The pull is found anew once all collisions are done, and the other half is given then.
//
// A supported ball's velocity is half a step ahead, so it gets a whole kick. `move` has forecast that from
// the last pull, so that the supports could bear it, and the forecast is taken back here.
//
// A step of no length renews the pulls after an edit, and changes no velocity.
#pragma once
#include "matter_layout.h"
#include "status.h"

#define PULL_PARAMETERS                                                              \
  global float2 *velocities, global ContactState *contactStates, global Pull *pulls, \
      global EpochStatus *status
#define PULL_ARRAYS velocities, contactStates, pulls, status

// Pairs, surfaces and links each add their part. `isFirst` is for whichever begins.
INLINE void addPull(const Step* step, PULL_PARAMETERS, uint i, Pull part, bool isFirst) {
  const Pull last = isFirst && !contactStates ? (Pull){0} : pulls[i];
  const bool isAhead = contactStates && contactStates[i].load > 0;
  float2 velocity = velocities[i] + part.acceleration * (isAhead ? step->h : 0.5f * step->h);
  if (isFirst) velocity -= last.acceleration * last.virial;
  velocities[i] = velocity;
  checkSpeed(status, step, velocity);
  if (contactStates) contactStates[i].warmStart += part.acceleration;
  pulls[i] = isFirst ? part
                     : (Pull){last.acceleration + part.acceleration, last.energy + part.energy,
                              last.virial + part.virial};
}
