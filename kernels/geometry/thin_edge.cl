// An edge of no thickness, met by a point. Whether the point's line passes between the two ends is decided by
// the side of it that each end lies on. Two edges work that out alike for the corner that they share, so a
// line through a corner crosses exactly one of them (Woop, Benthin and Wald, JCGT 2013).
#pragma once

#include "components/neutron.h"
#include "layouts/components.h"

// The fma is written out so that the compiler cannot round one use of this differently from another.
static float crossOf(float2 a, float2 b) {
  return fma(a.x, b.y, -(a.y * b.x));
}

// `neutron` is in the component's frame, and the result relative to the edge's start. A line that misses a
// free end by less than `slack` metres hits it, which seals the joint with any other shape that ends there.
static float8 intersectThinEdge(float16 neutron, float8 intersection, const Primitive* edge, float slack) {
  const float2 a = edge->a - neutron.s01, b = edge->b - neutron.s01, velocity = neutron.s34;
  const float leftA = crossOf(velocity, a), leftB = crossOf(velocity, b);
  const float2 along = edge->b - edge->a;
  const float speedSquared = dot(velocity, velocity);
  float time = crossOf(a, along) / crossOf(velocity, along);
  if ((leftA > 0) == (leftB > 0)) {
    const bool nearsStart = fabs(leftA) < fabs(leftB);
    const float miss = nearsStart ? leftA : leftB;
    if (!(edge->flags & (nearsStart ? FREE_START : FREE_END)) || !(time >= 0) || leftA == leftB ||
        miss * miss >= slack * slack * speedSquared)
      return intersection;
    time = dot(nearsStart ? a : b, velocity) / speedSquared;
  }
  neutron.s01 = -a;
  return keepEarlier(neutron, intersection, time, time);
}
