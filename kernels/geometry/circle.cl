// A circle about the origin: solid, interior, or flat (a thin ring, met from either side).
#pragma once
#include "components/neutron.h"

// The two times at which the particle is `radius` from `centre`; both are -1 if it never is.
static float2 crossCircle(float16 neutron, float2 centre, float radius) {
  const float2 from = neutron.s01 - centre, velocity = neutron.s34;
  const float a = dot(velocity, velocity), nearest = -dot(from, velocity) / a;
  const float2 miss = from + velocity * nearest;
  const float halfSquared = (radius * radius - dot(miss, miss)) / a;
  return halfSquared > 0 ? nearest + (float2)(-1, 1) * sqrt(halfSquared) : (float2)(-1);
}

// A particle that is already inside, and going deeper, hits at once.
static float8 intersectSolidCircle(float16 neutron, float8 intersection, Geometry shape) {
  const float2 times = crossCircle(neutron, (float2)(0), shape.size + shape.grow);
  if (times.x + times.y <= 0) return intersection;
  return keepEarlier(neutron, intersection, max(times.x, 0.0f), times.y);
}

static float8 intersectInteriorCircle(float16 neutron, float8 intersection, Geometry shape) {
  const float leaves = crossCircle(neutron, (float2)(0), shape.size - shape.grow).y;
  const float time = max(leaves, 0.0f);
  return time > 0 || dot(NEUTRON_POS, NEUTRON_VEL) > 0 ? keepEarlier(neutron, intersection, time, time)
                                                       : intersection;
}

static float8 intersectFlatCircle(float16 neutron, float8 intersection, Geometry shape) {
  if (lengthOf(neutron.s01) < shape.size) return intersectInteriorCircle(neutron, intersection, shape);
  const float8 solid = intersectSolidCircle(neutron, intersection, shape);
  return solid.s3 < INTERSECTION_T1 ? (float8)(solid.lo, solid.lo) : intersection;
}

static float3 circleNormal(float3 point) {
  const float distance = lengthOf(point.xy);
  return distance > 0 ? point / distance : (float3)(0, 1, 0);
}
