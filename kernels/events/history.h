// Adds a point to a particle's sequences and records.
#pragma once
#include "events/flags.h"
#include "layouts/events.h"

static uint pointsOf(Sequence sequence) {
  return (67 - clz(sequence.flags)) / 4;
}

static short packShort(float fraction) {
  return fabs(fraction) <= 1 ? (short)rint(32767 * fraction) : -32768;
}

static uchar packByte(float value) {
  return convert_uchar_sat(value + 0.5f);
}

// `materials` are the one that it leaves through, and the one on the boundary's other side.
static Sequence withPoint(Sequence sequence, uint flag, uint2 materials, const Photon* photon,
                          const Domain* domain, global Record* records, ulong row) {
  const uint points = pointsOf(sequence);
  if (domain->records) {
    const float2 place = (photon->position.xy - domain->centre) / domain->extent;
    const float4 polarisation = (photon->polarisation + 1) * 127;
    records[row * domain->records + min(points, domain->records - 1)] =
        (Record){packShort(place.x),
                 packShort(place.y),
                 0,
                 packShort((photon->position.w - domain->start) / domain->duration),
                 {packByte(polarisation.x), packByte(polarisation.y), packByte(polarisation.z)},
                 packByte((photon->polarisation.w - MIN_WAVELENGTH) * (255.0f / WAVELENGTH_SPAN)),
                 materials.x,
                 materials.y,
                 (uchar)clamp(photon->boundary, -127, 127),
                 flag};
  }
  if (points == SEQUENCE_POINTS) return sequence;
  return (Sequence){sequence.flags | (ulong)flag << 4 * points,
                    sequence.materials | (ulong)materials.x << 4 * points};
}
