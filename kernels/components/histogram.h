#pragma once

#include "layouts/components.h"

// The bin of a component's histogram that a particle falls in. The first is for values that are too low, and
// the last for those too high.
static uint binOfValue(global const ComponentParameters* component, float2 place, float2 velocity, float time,
                       float wavelength) {
  float value = component->quantity == QUANTITY_X ? place.x : place.y;
  if (component->quantity == QUANTITY_SPEED) value = length(velocity);
  if (component->quantity == QUANTITY_ANGLE) value = degrees(atan2(velocity.y, velocity.x));
  if (component->quantity == QUANTITY_TIME) value = time;
  if (component->quantity == QUANTITY_WAVELENGTH) value = wavelength;
  const float bin =
      floor((value - component->range.x) / (component->range.y - component->range.x) * component->bins);
  return bin >= 0 ? (uint)min(bin, (float)component->bins) + 1 : 0;
}
