#pragma once
#include "layout.h"

// The bin of a component's histogram that a particle falls in. The first is for values that are too low, and
// the last for those too high.
static uint binOfValue(global const Fixture* fixture, float2 place, float2 velocity, float time,
                       float wavelength) {
  float value = fixture->quantity == QUANTITY_X ? place.x : place.y;
  if (fixture->quantity == QUANTITY_SPEED) value = length(velocity);
  if (fixture->quantity == QUANTITY_ANGLE) value = degrees(atan2(velocity.y, velocity.x));
  if (fixture->quantity == QUANTITY_TIME) value = time;
  if (fixture->quantity == QUANTITY_WAVELENGTH) value = wavelength;
  const float bin = floor((value - fixture->range.x) / (fixture->range.y - fixture->range.x) * fixture->bins);
  return bin >= 0 ? (uint)min(bin, (float)fixture->bins) + 1 : 0;
}
