// A drop under a falling box could neither bear that nor get away in time. So the core of a particle passes
// into what moves, if that is solid or if another surface is close. The cushion eases it out again.
#pragma once
#include "components/near.h"
#include "layouts/liquid.h"

INLINE uint yieldingOf(const Step* step, const Components* components, const Near allNear, float core) {
  const float widest = 2 * core;
  uint close = 0, last = NO_BALL;
#pragma unroll
  for (int wall = 0; wall < WALL_COUNT; ++wall)
    close += hasWall(step, wall) && wallGap(step, allNear.position, core, wall) < widest;
  for (Near near = allNear; hasNearSolid(step, components, &near);) {
    const uint index = nextNear(components, &near), owner = components->primitives[index].component;
    if (owner == last || gapToPiece(step, components, index, allNear.position, core).z > widest) continue;
    last = owner;
    close++;
  }
  return close > 1 ? PASSES_MOVING : PASSES_MOVING_SOLIDS;
}
