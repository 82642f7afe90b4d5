// What the laws write down about balls while histories are on.
// A ball's rows go by its id, and belong to whichever work-item owns the ball.
#pragma once
#include "events/flags.h"

#include "balls.h"
#include "events/history.h"

// `surroundings` has the material that each ball is in, plus SCINTILLATES if collisions there make light.
#define SCINTILLATES 16U

typedef struct Journal {
  Domain domain;
  global Sequence* sequences;
  global Photon* photons;
  global Record* records;
  global uint* surroundings;
  global Flash* flashes;
  global uint* flashCount;
  uint flashCapacity;
} Journal;

#define JOURNAL_PARAMETERS                                                                         \
  const Domain domain, global Sequence *sequences, global Photon *photons, global Record *records, \
      global uint *surroundings, global Flash *flashes, global uint *flashCount, const uint flashCapacity
#define BEGIN_JOURNAL \
  { domain, sequences, photons, records, surroundings, flashes, flashCount, flashCapacity }

// The host finds out from the count if there was no room.
static void addFlash(const Journal* journal, Flash flash) {
  const uint slot = atomic_inc(journal->flashCount);
  if (slot < journal->flashCapacity) journal->flashes[slot] = flash;
}

// Where a ball was `since` seconds ago, on its present course.
static Photon withState(const Photon before, const Step* step, int2 position, float2 velocity, float since) {
  Photon photon = before;
  photon.position =
      (float4)(placeOf(step, shifted(step, position, velocity * -since)), 0, step->time - since);
  const float speed = length(velocity);
  photon.direction = (float4)(speed > 0 ? velocity / speed : velocity, 0, 1);
  photon.polarisation = (float4)(0, 0, 0, speed);
  return photon;
}

// The compiler of Debian's PoCL 7.1 crashes if it inlines this.
static OUT_OF_LINE_ON_CPU void notePoint(const Journal* journal, const Step* step, uint id, int2 position,
                                         float2 velocity, uint flag, int boundary, float since) {
  Photon photon = withState(journal->photons[id], step, position, velocity, since);
  photon.boundary = boundary;
  photon.mask |= 1U << (flag - 1);
  if (flag == FLAG_SURFACE_DETECT) photon.sensor = abs(boundary) - 1;
  journal->photons[id] = photon;
  journal->sequences[id] =
      withPoint(journal->sequences[id], flag, (uint2)(journal->surroundings[id] % SCINTILLATES), &photon,
                &journal->domain, journal->records, id);
}

static void noteFlash(const Journal* journal, const Step* step, uint id, uint partner, BallProperties shape,
                      float2 normal, float energy) {
  if (!(journal->surroundings[id] & SCINTILLATES)) return;
  const Photon ball = journal->photons[id];
  addFlash(journal,
           (Flash){GENSTEP_SCINTILLATION, journal->surroundings[id] % SCINTILLATES, step->stamp, id, partner,
                   ball.position.w, energy, shape.mass, ball.position.xy + normal * shape.radius, (float2)(0),
                   ball.direction.xy * ball.polarisation.w});
}
