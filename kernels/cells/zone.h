// The part of the world in which a work-group may follow impacts: its tile, and half way to the other tiles
// of the cell. A ball belongs to the zone that its bin lies in, so no impact moves it to another.
#pragma once
#include "broadphase/grid.h"

// In units of 2^-32 of the grid.
typedef struct Zone {
  uint2 middle;
  float2 halfSize;  // less one bin
  float2 perMetre;
  uint level;  // the balls of coarser levels may be read, but not changed
} Zone;

INLINE Zone wholeWorld() {
  return (Zone){(uint2)(0), (float2)(INFINITY), (float2)(0), UINT_MAX};
}

INLINE bool isWholeWorld(const Zone* zone) {
  return zone->level == UINT_MAX;
}

// No ball is further than `displacement` from its bin.
INLINE Zone zoneOfTile(const Step* step, const Grid* grid, global const Tile* tile, float displacement) {
  const Level level = levelAt(grid, tile->level);
  const float2 perMetre = step->ticksPerMetre * (float2)(1U << level.foldsX << (bool)(step->walls & WALLS_X),
                                                         1U << level.foldsY << (bool)(step->walls & WALLS_Y));
  const float2 bin = native_divide((float2)(0x1p32f), (float2)(level.columns, level.rows));
  const float2 halfTile = 0.5f * bin * (float2)(tile->columns, tile->rows);
  const float2 middle = bin * (float2)(tile->column, tile->row) + halfTile;
  const float2 gap = native_divide((float2)(0x1p32f), (float2)(level.halfColumns, level.tileRows));
  float2 widestBin = bin;
#pragma unroll 1
  for (uint index = 0; index < tile->level; ++index)
    widestBin = max(widestBin, 0x1p32f / (float2)(grid->levels[index].columns, grid->levels[index].rows));
  // The balls on another tile's list may lie in bins so far beyond that tile.
  const float2 listed = (2 * level.maxRadius + grid->search.maxGap + displacement) * perMetre;
  const float2 halfSize = halfTile + 0.99f * min(0.5f * gap, gap - listed) - widestBin;
  return (Zone){
      (uint2)((ulong)middle.x, (ulong)middle.y),
      (float2)(level.halfColumns > 2 ? halfSize.x : INFINITY, level.tileRows > 1 ? halfSize.y : INFINITY),
      perMetre, tile->level};
}

// Whether all the bins of a level that come within `reach` of a position are in the zone.
INLINE bool holdsBinsAround(const Step* step, const Zone* zone, const Level* level, int2 position,
                            float2 reach) {
  const uint2 at = (uint2)(fractionOfAxis(position.x, step->walls & WALLS_X) << foldsOf(level).x,
                           fractionOfAxis(position.y, step->walls & WALLS_Y) << foldsOf(level).y);
  const float2 needed = fabs(convert_float2(as_int2(at - zone->middle))) + reach * zone->perMetre;
  return needed.x <= zone->halfSize.x && needed.y <= zone->halfSize.y;
}
