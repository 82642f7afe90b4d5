// Which material a point lies in, and what that material does at a wavelength.
#pragma once

#include "layouts/components.h"
#include "layouts/events.h"

// The materials' tables have rows of index, 1 / absorption length, 1 / scattering length and chance of
// re-emission. `glows` have the two ends of the emitted wavelengths, and whether it makes scintillation and
// Cerenkov light. `places` are the components' frames: position in metres, then cosine and sine.
#define MEDIA_PARAMETERS                                                                            \
  global const Primitive *rayPrimitives, global const float4 *places, global const Volume *volumes, \
      global const float4 *materials, global const float4 *glows
#define BEGIN_MEDIA \
  { &flight, rayPrimitives, places, volumes, materials, glows }

typedef struct Media {
  const Flight* flight;
  global const Primitive* primitives;
  global const float4* places;
  global const Volume* volumes;
  global const float4* materials;
  global const float4* glows;
} Media;

static float2 turnedBy(float2 v, float2 turn) {
  return (float2)(turn.x * v.x - turn.y * v.y, turn.y * v.x + turn.x * v.y);
}

static float2 intoPlace(float2 v, float4 place) {
  return turnedBy(v, (float2)(place.z, -place.w));
}

static float2 outOfPlace(float2 point, float4 place) {
  return turnedBy(point, place.zw) + place.xy;
}

// A line to the right from inside a polygon crosses an odd number of its edges.
static bool holds(const Media* media, Volume volume, float2 point) {
  global const Primitive* primitive = media->primitives + volume.firstPrimitive;
  const float4 place = media->places[primitive->component];
  point = intoPlace(point - place.xy, place);
  if (volume.primitives == 1)
    return dot(point - primitive->a, point - primitive->a) < primitive->size * primitive->size;
  bool inside = false;
  for (uint k = 0; k < volume.primitives; ++k, ++primitive) {
    const float2 a = primitive->a - point, b = primitive->b - point;
    if ((a.y > 0) != (b.y > 0) && (a.x * b.y - a.y * b.x > 0) == (b.y > a.y)) inside = !inside;
  }
  return inside;
}

// From 1. Where shapes overlap, the later one counts, and so its volume comes first.
static uint materialAt(const Media* media, float2 point) {
  for (uint k = 0; k < media->flight->volumeCount; ++k) {
    if (holds(media, media->volumes[k], point)) return media->volumes[k].material;
  }
  return media->flight->ambient;
}

static float4 propertiesOf(const Media* media, uint material, float wavelength) {
  const float row = clamp(wavelength - MIN_WAVELENGTH, 0.0f, WAVELENGTH_SPAN - 0.001f);
  global const float4* rows = media->materials + (material - 1) * MATERIAL_ROWS + (uint)row;
  return mix(rows[0], rows[1], row - floor(row));
}
