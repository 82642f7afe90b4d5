// How the balls are drawn.
#pragma once

#include "layouts/types.h"

BEGIN_LAYOUT

enum {
  COLOUR_BY_BALL,
  COLOUR_BY_SPEED,
  COLOUR_BY_FORCE,
  COLOUR_BY_GROUP,
  COLOUR_BY_FLOW,
  COLOUR_BY_VORTICITY,
  COLOUR_BY_HEAT,
  COLOUR_BY_TENSION,
  COLOUR_BY_CHARGE
};

// Both maps read with any kind of colour blindness. The first brightens all the way, from deep blue through
// magenta to pale yellow. The second runs from blue through dark to orange.
#define VALUE_COLOURS 0x27358F, 0x6A3FC4, 0xC2449F, 0xF8684F, 0xFFB53D, 0xFFF8C2
#define SIGNED_VALUE_COLOURS 0xC8F4FF, 0x3DB4FF, 0x2A62D8, 0x262B45, 0xD0502A, 0xFF9D3D, 0xFFF0C2
#define BALL_COLOURS 0xFF5A6E, 0xFF8E4A, 0xFFCB47, 0x8FDE5D, 0x2FD6B0, 0x38B6FF, 0x7286FF, 0xBF73FF
#define TENSION_COLOURS 0x3DD0FF, 0x3D8CF0, 0x8A90A8, 0xF07A3D, 0xFFD23D
#define CHARGE_COLOURS 0x3DA5FF, 0x8A90A8, 0xFF6A4D

// Okabe and Ito's palette, made for the same purpose, with grey in place of its black.
#define GROUP_COLOUR_COUNT 8
#define GROUP_COLOURS 0x56B4E9, 0xE69F00, 0x009E73, 0xCC79A7, 0xF0E442, 0x0072B2, 0xD55E00, 0x999999

// For a ball whose scene gives it no colour.
static inline uint placeInPalette(uint id, uint count) {
  id *= 0x9E3779B9U;
  id = (id ^ id >> 15) * 0x9E3779B9U;
  return (uint)((ulong)id * count >> 32);
}

// In pixels: a ball no larger than this is a point.
#define POINT_RADIUS 0.6f

// How genVertices maps the world to pixels.
typedef struct View {
  int2 anchor;         // a point in the world, near the middle of the picture
  float2 anchorPixel;  // where it appears
  float2 pixels;       // the size of the picture
  uint2 fieldSize;     // of the grid of values that colours by flow, vorticity or heat
  float pixelsPerMetre;
  float lag;  // s: draw the balls where they were this long ago
  uint corners;
  uint colouring;
  float colourScale;  // 1 / the value at the top of the colour map
  uint groupCount;    // of the scene. The emitters' colours follow those of its groups and of added balls
  uint showSpin;
  float smallRadius;      // pixels: a ball no larger gets no fan
  uint gathers;           // whether the balls that get no fan are summed into a picture, in place of points
  uint onlyRank, ranked;  // if the first is not 0, only balls of that history show; phosel has `ranked` rows
  uint tinted;            // ids below this have their colours in a table
  uint colourCount;       // in the palette, which may be the stops of a colour map
  uint isSand;            // each ball then has a shade of its own
} View;

// A ball's mark is none, or from 1 on the angle of its spin in so many steps, or the sign of its charge.
// shaders/fan.vert reads them.
enum { SPIN_MARKS = 253, MARK_PLUS, MARK_MINUS };

typedef struct Vertex {
  float2 pixel;
  float radius;  // pixels
  uint colour;   // red, green, blue from the low byte up, then the mark
} Vertex;

END_LAYOUT
