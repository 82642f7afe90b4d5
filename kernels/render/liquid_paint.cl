// From the nodes' sums to the two pictures that shaders/liquid.frag reads.
//
// Depth shows as a lack of daylight, which enters at the free surface, spreads a little to the sides and
// fades on its way down. Unlike the pressure, it does not flicker after a splash. It is kept in a coarse grid
// over the whole world: as a glow that stays near the surface, and as light that goes deep.
#include "colours.h"
#include "render/liquid_nodes.h"

// The lengths over which the two fade, in the world's shorter side.
#define FADING_ASIDE (float2)(0.02f, 0.12f)
#define SCATTERING (float2)(0.015f, 0.2f)
#define FADING_DOWN (float2)(0.05f, 0.27f)
#define FADING_UP (float2)(0.04f, 0.05f)

// 1 on the free surface, and 0 away from it, as also where the liquid ends at a solid.
INLINE float surfaceAt(global const LiquidNode* node, float fill) {
  const float rest = 1 - square((fill - 0.5f) * (1 / 0.36f));
  return rest > 0 && node->gap > 0 ? rest * ramp(0.15f, 0.4f, roomAt(node)) : 0;
}

// The first of the four cells of daylight around a node, and the weights of the next column and row.
INLINE uint cellOfLight(const LiquidView* view, int x, int y, float2* next) {
  const float2 size = convert_float2(view->lightSize);
  const float2 place = ((float2)(x, y) - view->low) * (size / view->size) - 0.5f;
  const float2 at = (float2)(within(place.x, 0, size.x - 1.001f), within(place.y, 0, size.y - 1.001f));
  *next = at - (float2)((int)at.x, (int)at.y);
  return (int)at.y * view->lightSize.x + (int)at.x;
}

// Adds up the length of surface in each cell, in the world's shorter side.
KERNEL admitLight(const LiquidView view, global const uint* reached, global const LiquidNode* nodes,
                  global int* lengths) {
  const float thickness = 0.4f * view.reach;  // of the band that surfaceAt() marks
  const float units = 16 * WHOLE_SHARE / (thickness * min(view.size.x, view.size.y));
  FOR_EACH_STRIP(&view, first, y) {
    if (!reached[tileOfNode(&view, first, y)]) continue;
    for (int x = first; x < first + TILE_NODES; ++x) {
      global const LiquidNode* node = nodes + indexOfNode(&view, x, y);
      const float length = units * surfaceAt(node, fillOf(sharesOf(node->flow).x, roomAt(node)));
      // The last tiles overhang the world.
      if (length == 0 || x > view.low.x + view.size.x || y > view.low.y + view.size.y) continue;
      float2 next;
      global int* cell = lengths + cellOfLight(&view, x, y, &next);
      atomic_add(cell, (int)(length * (1 - next.x) * (1 - next.y)));
      atomic_add(cell + 1, (int)(length * next.x * (1 - next.y)));
      atomic_add(cell + view.lightSize.x, (int)(length * (1 - next.x) * next.y));
      atomic_add(cell + view.lightSize.x + 1, (int)(length * next.x * next.y));
    }
  }
}

INLINE float2 sizeOfCell(const LiquidView* view) {
  return view->size / convert_float2(view->lightSize) / min(view->size.x, view->size.y);
}

// What a cell counts for in a mean along its row. One with no liquid just below its middle counts little, so
// the light is even right up to a shore.
INLINE float weightOfCell(const LiquidView* view, global const uint* reached, global const LiquidNode* nodes,
                          int2 cell) {
  const float dry = 0.1f;
  const float2 at =
      (convert_float2(cell) + (float2)(0.5f, -0.5f)) * view->size / convert_float2(view->lightSize);
  const int2 node = clamp(convert_int2(at), (int2)(0), view->tiles * TILE_NODES - 1);
  if (!reached[tileOfNode(view, node.x, node.y)]) return dry;
  global const LiquidNode* own = nodes + indexOfNode(view, node.x, node.y);
  return dry + within(fillOf(sharesOf(own->flow).x, roomAt(own)), 0, 1);
}

// Each value is the two lights times a weight, and then that weight twice. A sweep that is not kept finds
// what comes round a periodic axis, or back from a wall.
INLINE void blurRow(const LiquidView* view, uint walls, float2 lengths, global float4* values) {
  const int count = view->lightSize.x;
  const float4 kept = exp(-sizeOfCell(view).x / lengths).xyxy;
  float4 carried = 0;
  for (int sweep = 0; sweep < 4; ++sweep) {
    const bool isKept = sweep % 2, isBack = (sweep >= 2) != (walls & WALLS_X && !isKept);
    for (int k = 0; k < count; ++k) {
      global float4* value = values + (isBack ? count - 1 - k : k);
      carried = *value + (carried - *value) * kept;
      if (isKept) *value = carried;
    }
  }
}

// A work-item owns a row. A level surface gives 1.
KERNEL spreadLightAside(const LiquidView view, global const uint* reached, global const LiquidNode* nodes,
                        const uint walls, global const int* lengths, global float4* entering) {
  const int count = view.lightSize.x;
  FOR_EACH (row, view.lightSize.y) {
    for (int k = 0; k < count; ++k) {
      const float light = min(lengths[row * count + k] / (sizeOfCell(&view).x * 16 * WHOLE_SHARE), 1.5f);
      entering[row * count + k] =
          (float4)(light, light, 1, 1) * weightOfCell(&view, reached, nodes, (int2)(k, row));
    }
    blurRow(&view, walls, FADING_ASIDE, entering + row * count);
  }
}

// A work-item owns a column. The light has a bound, so that spray does not brighten the pool beneath it.
KERNEL spreadLightDown(const LiquidView view, const uint walls, global const float4* entering,
                       global float2* light) {
  const int count = view.lightSize.y, rounds = walls & WALLS_Y ? 1 : 2;
  const float height = sizeOfCell(&view).y;
  const float2 down = exp(-height / FADING_DOWN), up = exp(-height / FADING_UP);
  FOR_EACH (column, view.lightSize.x) {
    float2 carried = 0;
    for (int k = rounds * count - 1; k >= 0; --k) {
      const uint cell = k % count * view.lightSize.x + column;
      carried = min(carried * down + entering[cell].xy / entering[cell].zw, 1.15f);
      light[cell] = carried;
    }
    // The cells above a surface take the light of the one below, wherever in its cell the surface lies.
    carried = 0;
    for (int k = 0; k < rounds * count; ++k) {
      const uint cell = k % count * view.lightSize.x + column;
      const float2 source = min(entering[cell].xy / entering[cell].zw, 1.0f), own = light[cell];
      if (k >= (rounds - 1) * count) light[cell] = min(own + carried, 1.15f);
      carried = min(carried * up + source, 1.0f);
    }
  }
}

// Softens the shadows of what floats. A work-item owns a row.
KERNEL scatterLight(const LiquidView view, global const uint* reached, global const LiquidNode* nodes,
                    const uint walls, global float4* scratch, global float2* light) {
  const int count = view.lightSize.x;
  FOR_EACH (row, view.lightSize.y) {
    global float4* values = scratch + row * count;
    for (int k = 0; k < count; ++k)
      values[k] =
          (float4)(light[row * count + k], 1, 1) * weightOfCell(&view, reached, nodes, (int2)(k, row));
    blurRow(&view, walls, SCATTERING, values);
    for (int k = 0; k < count; ++k) light[row * count + k] = values[k].xy / values[k].zw;
  }
}

// Where two liquids meet, their mean would fade from one to the other over twice the reach.
INLINE float3 colourAt(const LiquidView* view, global const LiquidNode* node) {
  const float3 water = unpackColour(WATER_COLOUR) * (1.0f / 255);
  if (node->hues.x == 0) return water;
  const float3 one = unpackColour(node->hues.x) * (1.0f / 255);
  if (node->hues.x == ~node->hues.y || node->paint.w < 64) return one;
  const float3 mean = water + convert_float3(node->paint.xyz) / node->paint.w;
  const float3 way = unpackColour(~node->hues.y) * (1.0f / 255) - one;
  const float share = dot(mean - one, way) / dot(way, way);
  return clamp(mean + way * (ramp(-1, 1, (share - 0.5f) * 1.4f * view->reach) - share), 0.0f, 1.0f);
}

// A thin layer tints the light less than a thick one does.
INLINE float3 shaded(float3 colour, float2 light, float surface) {
  const float level = 0.3f * light.x + 0.6f * light.y;
  const float3 deep = colour * (0.14f + 0.34f * colour),
               shallow = sqrt(colour) * (0.75f + 0.25f * sqrt(colour));
  const float3 lit = level < 0.55f ? deep + (colour - deep) * (level * (1 / 0.55f))
                                   : colour + (shallow - colour) * ((level - 0.55f) * (1 / 0.45f));
  return lit + (sqrt(shallow) - lit) * (0.4f * surface);
}

INLINE uint packed(float4 value) {
  return (uint)(255.5f * within(value.x, 0, 1)) | (uint)(255.5f * within(value.y, 0, 1)) << 8 |
         (uint)(255.5f * within(value.z, 0, 1)) << 16 | (uint)(255.5f * within(value.w, 0, 1)) << 24;
}

// `pictures` has each node's colour, and then each one's shape: a level that passes a half at the liquid's
// edge, whether that is a free surface, the foam, and the mist of drops that are too small to have an edge.
KERNEL paintNodes(const LiquidView view, global const uint* reached, global const LiquidNode* nodes,
                  global const float2* light, const float mist, global uint* pictures) {
  global uint* shapes = pictures + nodeCount(&view);
  FOR_EACH_STRIP(&view, first, y) {
    const bool isReached = reached[tileOfNode(&view, first, y)];
    for (int x = first; x < first + TILE_NODES; ++x) {
      const uint index = indexOfNode(&view, x, y);
      if (!isReached) {
        pictures[index] = 0xFFFFFFFFU;
        shapes[index] = 0;
        continue;
      }
      global const LiquidNode* node = nodes + index;
      const float4 detail = sharesOf(node->detail);
      const float body = fillOf(sharesOf(node->flow).x, roomAt(node)), fill = body + detail.x;
      // Towards a component the level runs straight to a half, from either side. That puts the edge on it.
      const float side =
          node->gap > 0 ? within((fill - 0.5f) * max(view.reach / 4, 1.0f), -0.5f, 0.5f) : -0.5f;
      const float level = 0.5f + side * within(fabs(node->gap) * 0.5f, 0, 1);
      const float surface = max(surfaceAt(node, body), within(4 * detail.x, 0, 1));

      float2 next;
      global const float2* cell = light + cellOfLight(&view, x, y, &next);
      global const float2* above = cell + view.lightSize.x;
      const float2 low = cell[0] + (cell[1] - cell[0]) * next.x,
                   high = above[0] + (above[1] - above[0]) * next.x;
      const float2 lit = max(low + (high - low) * next.y, within(4 * detail.x, 0, 1));
      // Bubbles are made at the surface.
      const float foam = detail.y * within(0.1f + 0.6f * lit.y + lit.x, 0, 1);
      pictures[index] = packed((float4)(shaded(colourAt(&view, node), lit, surface), 1));
      shapes[index] = packed((float4)(level, 2 * surface, 0.75f * foam, mist * detail.x));
    }
  }
}

// A work-item owns a tile. The shader's spline reaches one node further each way.
KERNEL sortTiles(const LiquidView view, global const uint* reached, global const uint* pictures,
                 global uchar* kinds) {
  global const uchar4* shapes = (global const uchar4*)pictures + nodeCount(&view);
  FOR_EACH (tile, view.tiles.x * view.tiles.y) {
    const int2 first = (int2)(tile % view.tiles.x, tile / view.tiles.x) * TILE_NODES;
    const int2 low = max(first - 1, 0), high = min(first + TILE_NODES + 1, view.tiles * TILE_NODES - 1);
    bool shows = false, foams = false, isPlain = reached[tile];
    for (int y = low.y; reached[tile] && y <= high.y; ++y) {
      for (int x = low.x; x <= high.x; ++x) {
        const uchar4 shape = shapes[indexOfNode(&view, x, y)];
        shows |= (shape.x > 112) | (shape.w > 4);
        foams |= shape.z > 12;
        isPlain &= shape.x > 160;
      }
    }
    kinds[tile] = !shows ? TILE_DRY : foams ? TILE_FOAMING : isPlain ? TILE_SUNK : TILE_SURFACE;
  }
}
