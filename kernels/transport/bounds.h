// Takes a ray through the primitives in their order, and passes over the runs of them whose box it misses.
// The copies of a shape and the edges of a polygon lie side by side in the list, so those runs are long.
#pragma once

static bool missesBox(float4 box, float2 position, float2 slowness, float seconds) {
  const float4 times = (box - position.xyxy) * slowness.xyxy;
  const float2 in = fmin(times.lo, times.hi), out = fmax(times.lo, times.hi);
  return fmax(fmax(in.x, in.y), 0.0f) > fmin(fmin(out.x, out.y), seconds);
}

// The first primitive from `k` on that the ray may meet within so many seconds, or else `count` or more. For
// `bounds`, which may be null, see boundsOfPrimitives() on the host.
static uint nextInReach(global const float4* bounds, uint count, uint k, float16 neutron, float seconds) {
  if (!bounds) return k;
  const uint leaves = 1U << (32 - clz(count - 1));
  const float2 slowness = 1 / neutron.s34;
  while (k < count) {
    const uint leaf = leaves + k;
    int level = 31 - clz(leaf & -leaf);
    while (level >= 0 && !missesBox(bounds[leaf >> level], neutron.s01, slowness, seconds)) --level;
    if (level < 0) break;
    k += 1U << level;
  }
  return k;
}
