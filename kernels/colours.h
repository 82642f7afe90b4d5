// Colour maps. Channels run from 0 to 255, as they appear on screen.
#pragma once

static float3 unpackColour(uint hex) {
  return (float3)(hex >> 16 & 255, hex >> 8 & 255, hex & 255);
}

// For a ball whose scene gives it no colour.
static float3 colourOfId(uint id) {
  const uint palette[] = {0xFF5A6E, 0xFF8E4A, 0xFFCB47, 0x8FDE5D, 0x2FD6B0, 0x38B6FF, 0x7286FF, 0xBF73FF};
  id *= 0x9E3779B9U;
  return unpackColour(palette[(id ^ id >> 15) * 0x9E3779B9U >> 29]);
}

// From deep blue through magenta to pale yellow. It brightens all the way, so it reads without hue too.
static float3 colourOfValue(float fraction) {
  const uint stops[] = {0x27358F, 0x6A3FC4, 0xC2449F, 0xF8684F, 0xFFB53D, 0xFFF8C2};
  const float along = 5 * (fraction > 0 ? min(fraction, 0.9999f) : 0);
  const int stop = (int)along;
  return mix(unpackColour(stops[stop]), unpackColour(stops[stop + 1]), along - stop);
}
