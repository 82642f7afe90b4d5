// How liquids are drawn as one body. kernels/render/liquid_nodes.h has the method.
#pragma once

#include "layouts/types.h"

BEGIN_LAYOUT

#ifndef __OPENCL_VERSION__
struct alignas(16) int4 {
  std::int32_t x, y, z, w;
};
#endif

// A tile has so many nodes along each side.
#define TILE_NODES 4

// What has to be drawn between a tile's first node and the next tile's.
enum { TILE_DRY, TILE_SUNK, TILE_SURFACE, TILE_FOAMING, TILE_KINDS };

// A square lattice of nodes over the part of the world that is in view. Its unit of length is their pitch.
typedef struct LiquidView {
  int2 origin;       // ticks: the first node
  int2 tiles;        // columns and rows
  float2 low, size;  // the world's lower left corner, and its size
  int2 lightSize;    // of the grid of daylight, which covers the whole world
  float pitch;       // m
  float reach;       // within which a particle counts at a node
  float lag;         // s, as in View
  float slowness;    // s/m: 1 / the speed at which a liquid foams
  uint tinted;       // as in View
  uint unused;
} LiquidView;

// What the particles and balls within reach add up to, as whole numbers.
typedef struct __attribute__((aligned(16))) LiquidNode {
  int4 flow;         // their share of the area, and that times their velocity and its square
  int4 paint;        // red, green and blue less water's, times that share, which follows
  int4 detail;       // the shares of drops, of foam and of ordinary balls
  uint2 hues;        // the greatest of the colours as a number, and the least with its bits inverted
  float open;        // the share of its surroundings that lies in front of its shores
  float gap;         // to the nearest component
  float4 shores[2];  // the direction from each, and its distance
} LiquidNode;

END_LAYOUT
