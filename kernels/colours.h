// Colour maps. Channels run from 0 to 255, as they appear on screen.
#pragma once

#include "layouts/view.h"

static float3 unpackColour(uint hex) {
  return (float3)(hex >> 16 & 255, hex >> 8 & 255, hex & 255);
}

// From a picture that the balls are to form, or else from the scene. It is 0 if neither gives one.
static uint ownColour(global const uint* colours, global const uint* tints, uint tinted, uint slot, uint id) {
  return id < tinted && tints[id] ? tints[id] : colours ? colours[slot] : 0;
}

// The number of the stop before a value, and the fraction of the way to the next.
static float placeAmongStops(uint count, float fraction) {
  return (count - 1) * (fraction > 0 ? min(fraction, 0.9999f) : 0);
}

static float3 between(uint stop, uint next, float place) {
  return mix(unpackColour(stop), unpackColour(next), place - (int)place);
}

static float3 alongStops(const uint* stops, uint count, float fraction) {
  const float place = placeAmongStops(count, fraction);
  return between(stops[(int)place], stops[(int)place + 1], place);
}

// From -1 to 1. Slack is grey, and shows on any backdrop.
static float3 colourOfTension(float fraction) {
  const uint stops[] = {TENSION_COLOURS};
  return alongStops(stops, sizeof stops / sizeof *stops, 0.5f + 0.5f * fraction);
}
