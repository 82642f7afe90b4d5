// A ring about the origin with a gap about +x. shape.end is its upper end, which gives both the radius and
// the gap. Grown by a radius, it is a curved band with a half circle on each end.
#pragma once
#include "geometry/circle.cl"

static bool isInGap(float2 point, Geometry shape) {
  return point.x * shape.end.y > fabs(point.y) * shape.end.x;
}

// From the nearest point of the arc.
static float2 awayFromArc(float2 point, Geometry shape) {
  if (isInGap(point, shape)) return point - (float2)(shape.end.x, copysign(shape.end.y, point.y));
  return circleNormal((float3)(point, 0)).xy * (lengthOf(point) - lengthOf(shape.end));
}

static float8 keepIfOn(bool gapSide, float16 neutron, float8 intersection, Geometry shape, float time) {
  const bool isOn = isInGap(neutron.s01 + neutron.s34 * time, shape) == gapSide;
  return isOn ? keepEarlier(neutron, intersection, time, time) : intersection;
}

// As with a circle, a particle that is already in the band, and going deeper, hits at once.
static float8 intersectArc(float16 neutron, float8 intersection, Geometry shape) {
  const float radius = lengthOf(shape.end), width = shape.size + shape.grow;
  const bool facesGap = isInGap(neutron.s01, shape), isInside = lengthOf(neutron.s01) < radius;
  const float2 outer = crossCircle(neutron, (float2)(0), radius + width);
  const bool comesIn = !facesGap && !isInside && outer.x + outer.y > 0;
  intersection = keepIfOn(false, neutron, intersection, shape, comesIn ? max(outer.x, 0.0f) : outer.x);
  const float leaves = radius > width ? crossCircle(neutron, (float2)(0), radius - width).y : -1;
  const bool goesOut = !facesGap && isInside && dot(neutron.s01, neutron.s34) > 0;
  intersection = keepIfOn(false, neutron, intersection, shape, goesOut ? max(leaves, 0.0f) : leaves);
  for (int side = -1; side < 2 && width > 0; side += 2) {
    const float2 times = crossCircle(neutron, shape.end * (float2)(1, side), width);
    const float time = facesGap && times.x + times.y > 0 ? max(times.x, 0.0f) : times.x;
    intersection = keepIfOn(true, neutron, intersection, shape, time);
  }
  return intersection;
}

static float3 arcNormal(float3 point, Geometry shape) {
  const float2 away = awayFromArc(point.xy, shape);
  const bool onArc = shape.size + shape.grow == 0 || dot(away, away) == 0;
  return onArc ? circleNormal(point) : (float3)(unitOf(away), 0);
}
