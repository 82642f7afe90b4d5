// Colour maps. Channels run from 0 to 255, as they appear on screen.
#pragma once
#include "layout.h"

static float3 unpackColour(uint hex) {
  return (float3)(hex >> 16 & 255, hex >> 8 & 255, hex & 255);
}

// For a ball whose scene gives it no colour.
static float3 colourOfId(uint id) {
  const uint palette[] = {0xFF5A6E, 0xFF8E4A, 0xFFCB47, 0x8FDE5D, 0x2FD6B0, 0x38B6FF, 0x7286FF, 0xBF73FF};
  id *= 0x9E3779B9U;
  return unpackColour(palette[(id ^ id >> 15) * 0x9E3779B9U >> 29]);
}

static float3 alongStops(const uint* stops, int count, float fraction) {
  const float along = (count - 1) * (fraction > 0 ? min(fraction, 0.9999f) : 0);
  const int stop = (int)along;
  return mix(unpackColour(stops[stop]), unpackColour(stops[stop + 1]), along - stop);
}

static float3 colourOfValue(float fraction) {
  const uint stops[] = {VALUE_COLOURS};
  return alongStops(stops, sizeof stops / sizeof *stops, fraction);
}

// Zero is at a half.
static float3 colourOfSignedValue(float fraction) {
  const uint stops[] = {SIGNED_VALUE_COLOURS};
  return alongStops(stops, sizeof stops / sizeof *stops, fraction);
}

// From -1 to 1. Slack is grey, and shows on any backdrop.
static float3 colourOfTension(float fraction) {
  const uint stops[] = {TENSION_COLOURS};
  return alongStops(stops, sizeof stops / sizeof *stops, 0.5f + 0.5f * fraction);
}
