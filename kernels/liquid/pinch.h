// A drop under a falling box could neither bear that nor get away in time. Between two surfaces that lie along
// each other, its core therefore meets only what stands still. The cushion of the other eases it out again.
#pragma once
#include "components/near.h"
#include "layouts/liquid.h"

INLINE bool isPinched(const Step* step, const Components* components, Near near, float core) {
  const float widest = 2 * core;
  float2 first = 0;
  uint owner = 0;
  while (hasNearSolid(step, components, &near)) {
    const uint index = nextNear(components, &near), component = components->primitives[index].component;
    const float3 gap = gapToPiece(step, components, index, near.position, core);
    if (gap.z > widest) continue;
    if (component != owner && fabs(inner(first, gap.xy)) > 0.5f) return true;
#pragma unroll
    for (int wall = 0; wall < WALL_COUNT; ++wall) {
      if (hasWall(step, wall) && wallGap(step, near.position, core, wall) < widest && fabs(inner(wallNormal(wall), gap.xy)) > 0.5f)
        return true;
    }
    first = gap.xy;
    owner = component;
  }
  return false;
}
