// A ray between two launches, in RAMP's three buffers, and the event that it writes to.
#pragma once
#include "components/dispatch.h"
#include "events/history.h"
#include "transport/media.h"
#include "work.h"

#define RAY_PARAMETERS                                                                             \
  const Flight flight, MEDIA_PARAMETERS, global float16 *neutrons, global float8 *intersections,   \
      global uint *indices, global Trail *trails, const Domain domain, global Sequence *sequences, \
      global Photon *photons, global Record *records
#define BEGIN_RAYS \
  { BEGIN_MEDIA, &domain, neutrons, trails, sequences, photons, records }

typedef struct Rays {
  Media media;
  const Domain* domain;
  global float16* neutrons;
  global Trail* trails;
  global Sequence* sequences;
  global Photon* photons;
  global Record* records;
} Rays;

// Only the random numbers' keys are filled in.
static Hit keysOf(const Flight* flight, uint i) {
  Hit hit = {0};
  hit.id = (uint)(flight->firstRay + i);
  hit.stamp = (uint)((flight->firstRay + i) >> 32);
  hit.seed = flight->seed;
  return hit;
}

static float2 headingOf(float halfTurns) {
  return halfTurns == 0 ? (float2)(1, 0) : (float2)(cospi(halfTurns), sinpi(halfTurns));
}

// Makes the rest agree with a ray's new direction, wavelength or material.
static float16 settled(const Media* media, float16 neutron, bool isNeutron) {
  if (isNeutron) {
    NEUTRON_WAVELENGTH = 100 * ANGSTROM_METRES_PER_SECOND / lengthOf(neutron.s34);
    return neutron;
  }
  const float2 direction = unitOf(neutron.s34);
  neutron.s34 =
      direction * (media->flight->lightSpeed / propertiesOf(media, NEUTRON_MATERIAL, NEUTRON_WAVELENGTH).x);
  NEUTRON_POL = NEUTRON_PZ != 0 ? (float3)(0, 0, 1) : (float3)(-direction.y, direction.x, 0);
  return neutron;
}

// Stores a ray after something has happened to it, with one more point in its history.
// Returns whether it has ended with a wavelength that one of its records could not hold.
static bool storeRay(const Rays* rays, uint i, float16 neutron, const Trail before, uint flag,
                     uint otherMaterial) {
  Trail trail = before;
  if (!all(isfinite(neutron.lo)) || !isfinite(NEUTRON_P)) {
    flag = FLAG_NAN_ABORT;
    NEUTRON_DIE = 1;
  }
  const uint row = rays->media.flight->firstRow + i;
  trail.mask |= 1U << (flag - 1);
  const Photon photon = {(float4)(NEUTRON_POS, NEUTRON_TOF),
                         (float4)(unitOf(neutron.s34), 0, NEUTRON_P),
                         (float4)(NEUTRON_POL, NEUTRON_WAVELENGTH),
                         trail.boundary,
                         flag == FLAG_SURFACE_DETECT ? (int)abs(trail.boundary) - 1 : -1,
                         row,
                         trail.mask};
  trail.sequence = withPoint(trail.sequence, flag, (uint2)((uint)NEUTRON_MATERIAL, otherMaterial), &photon,
                             rays->domain, rays->records, row);
  const float fromMiddle = NEUTRON_WAVELENGTH - (MIN_WAVELENGTH + WAVELENGTH_SPAN / 2);
  trail.isClipped |= rays->domain->records && fabs(fromMiddle) > WAVELENGTH_SPAN / 2 + 1;
  rays->neutrons[i] = neutron;
  if (NEUTRON_DIE == 0) {
    rays->trails[i] = trail;
  } else {
    rays->sequences[row] = trail.sequence;
    rays->photons[row] = photon;
  }
  return NEUTRON_DIE != 0 && trail.isClipped;
}
