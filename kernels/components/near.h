// Walks through the primitives that are listed near a ball, and through the lists of the groups among them.
#pragma once
#include "components/components.h"

// What is left out. See liquid/pinch.h.
enum { PASSES_NOTHING, PASSES_MOVING_SOLIDS, PASSES_MOVING };

typedef struct Near {
  int2 position;
  uint2 inWorld, inGroup;  // what is left of each list
#ifdef BODIES
  uint2 ofBodies;  // the free bodies are listed in a grid of their own, which the host renews as they move
#endif
#ifdef WITH_LIQUID
  uint passes;
#endif
} Near;

INLINE Near nearOf(const Step* step, const Components* components, uint2 squares, int2 position) {
  Near near = {position,
               vload2(0, components->primitiveStarts + squareOf(step, position, squares.x, squares.y)),
               (uint2)(0)};
#ifdef BODIES
  global const uint* grid = components->bodyGrid;
  near.ofBodies = vload2(0, grid + 2 + squareOf(step, position, grid[0], grid[1]));
#endif
  return near;
}

INLINE uint2 listInGroup(const Step* step, const Components* components, uint index, int2 position) {
  const PrimitiveGroup group = components->groups[index];
  const float2 middle =
      group.low + native_divide(0.5f * convert_float2(group.squares), group.squaresPerMetre);
  const float2 at = (inFrame(step, components->frames[group.component].now, position, middle) - group.low) *
                    group.squaresPerMetre;
  if (!(at.x >= 0 && at.y >= 0 && at.x < group.squares.x && at.y < group.squares.y)) return (uint2)(0);
  return vload2(0,
                components->primitiveStarts + group.firstSquare + (uint)at.y * group.squares.x + (uint)at.x);
}

INLINE bool hasListed(const Step* step, const Components* components, Near* near) {
  while (near->inGroup.x == near->inGroup.y) {
#ifdef BODIES
    if (near->ofBodies.x < near->ofBodies.y) {
      near->inGroup = listInGroup(step, components, components->bodyGrid[near->ofBodies.x++], near->position);
      continue;
    }
#endif
    if (near->inWorld.x == near->inWorld.y) return false;
    const uint entry = components->listedPrimitives[near->inWorld.x];
    near->inGroup = entry & IS_GROUP ? listInGroup(step, components, entry - IS_GROUP, near->position)
                                     : near->inWorld.xx + (uint2)(0, 1);
    near->inWorld.x++;
  }
  return true;
}

INLINE uint nextNear(const Components* components, Near* near) {
  return components->listedPrimitives[near->inGroup.x++];
}

// Whether there is another. If so, nextNear() gives it.
INLINE bool hasNear(const Step* step, const Components* components, Near* near) {
#ifdef WITH_LIQUID
  for (; near->passes && hasListed(step, components, near); nextNear(components, near)) {
    global const Primitive* piece = &components->primitives[components->listedPrimitives[near->inGroup.x]];
    global const ComponentParameters* owner = &components->table[piece->component];
    const bool isSolid = piece->flags & IS_SOLID || piece->geometry == GEOMETRY_SOLID_CIRCLE;
    if (owner->motion == MOTION_NONE || owner->atCentre || owner->scattering != SCATTERING_SOLID ||
        !(isSolid || near->passes == PASSES_MOVING))
      return true;
  }
#endif
  return hasListed(step, components, near);
}

// As hasNear(), but it passes over the lines that only a ball's centre meets.
INLINE bool hasNearSolid(const Step* step, const Components* components, Near* near) {
  for (; hasNear(step, components, near); nextNear(components, near)) {
    const uint index = components->listedPrimitives[near->inGroup.x];
    if (!components->table[components->primitives[index].component].atCentre) return true;
  }
  return false;
}
