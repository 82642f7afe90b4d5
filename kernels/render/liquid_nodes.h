// Liquids are drawn from a lattice of nodes. Each particle spreads its area over the nodes within reach, and
// a node is wet if the liquid fills over half of the room that there is around it. Walls, components and
// ordinary balls take their share off that room, so the liquid reaches right up to them. A node counts only
// the particles in front of its shores, so none shows through a thin wall.
#pragma once
#include "layouts/liquid_view.h"
#include "liquid/smoothing.h"

#define WHOLE_SHARE 0x1p18f
#define WATER_COLOUR 0x1C8FE8U

// The weight here is (1 - q^2)^3. Wendland's is much the same, if it reaches so much further.
#define WENDLAND_REACH 1.26f

// Sums of whole numbers do not depend on the order of the work-items. A CPU is quicker with no atomics, and
// gives the kernels that use these a single work-item.
INLINE void addShares(global int4* sums, float4 shares) {
  const int4 parts = convert_int4(shares * WHOLE_SHARE);
#if GROUP_SIZE == 1
  *sums += parts;
#else
  if (parts.x) atomic_add((global int*)sums, parts.x);
  if (parts.y) atomic_add((global int*)sums + 1, parts.y);
  if (parts.z) atomic_add((global int*)sums + 2, parts.z);
  if (parts.w) atomic_add((global int*)sums + 3, parts.w);
#endif
}

INLINE void keepGreater(global uint* greatest, uint value) {
#if GROUP_SIZE == 1
  *greatest = max(*greatest, value);
#else
  atomic_max(greatest, value);
#endif
}

INLINE float4 sharesOf(int4 sums) {
  return convert_float4(sums) * (1 / WHOLE_SHARE);
}

INLINE float within(float value, float low, float high) {
  return value < low ? low : value < high ? value : high;
}

// From 0 at `from` smoothly to 1 at `to`, which may be the smaller.
INLINE float ramp(float from, float to, float value) {
  const float t = within((value - from) * (1 / (to - from)), 0, 1);
  return t * t * (3 - 2 * t);
}

INLINE uint nodeCount(const LiquidView* view) {
  return view->tiles.x * view->tiles.y * TILE_NODES * TILE_NODES;
}

INLINE uint indexOfNode(const LiquidView* view, int x, int y) {
  return y * view->tiles.x * TILE_NODES + x;
}

INLINE uint tileOfNode(const LiquidView* view, int x, int y) {
  return y / TILE_NODES * view->tiles.x + x / TILE_NODES;
}

// A work-item takes the nodes that a tile has in one row.
#define FOR_EACH_STRIP(view, first, y)                                                                  \
  FOR_EACH (strip, nodeCount(view) / TILE_NODES)                                                        \
    for (int y = strip / (view)->tiles.x, first = (strip - y * (view)->tiles.x) * TILE_NODES, once = 1; \
         once; once = 0)

// The nodes within `reach` of a place along both axes: the first, and then the last.
INLINE int4 nodesAround(const LiquidView* view, float2 at, float2 reach) {
  const float2 end = convert_float2(view->tiles * TILE_NODES);
  return (int4)((int)within(at.x - reach.x + 1, 0, end.x), (int)within(at.y - reach.y + 1, 0, end.y),
                (int)within(at.x + reach.x + 1, 0, end.x) - 1, (int)within(at.y + reach.y + 1, 0, end.y) - 1);
}

// The share of a node's surroundings that liquid could fill. It reads no other part of `detail`.
INLINE float roomAt(global const LiquidNode* node) {
  return node->open * (1 - ((global const int*)&node->detail)[2] * (1 / WHOLE_SHARE));
}

// The share of that room which it does fill.
INLINE float fillOf(float share, float room) {
  return share / (room > 0.1f ? room : 0.1f);
}
