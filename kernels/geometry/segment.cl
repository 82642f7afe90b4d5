// An edge from the origin to shape.end. Grown by a radius, it is a band with a half circle on each end.
// Polylines, boxes and polygons are sets of these. thin_edge.cl takes over where the band has no width.
#pragma once
#include "geometry/circle.cl"

// From the nearest point of the edge.
static float2 awayFromSegment(float2 point, Geometry shape) {
  const float2 across = (float2)(-shape.end.y, shape.end.x);
  const float lengthSquared = dot(shape.end, shape.end), along = dot(point, shape.end);
  if (along <= 0) return point;
  return along >= lengthSquared ? point - shape.end : across * (dot(point, across) / lengthSquared);
}

static float8 intersectSegment(float16 neutron, float8 intersection, Geometry shape) {
  const float radius = shape.size + shape.grow;
  const float2 from = neutron.s01, velocity = neutron.s34, away = awayFromSegment(from, shape);
  if (dot(away, away) < radius * radius) {
    return dot(away, velocity) < 0 ? keepEarlier(neutron, intersection, 0, 0) : intersection;
  }
  const float edgeLength = lengthOf(shape.end);
  const float2 along = shape.end / edgeLength, left = (float2)(-along.y, along.x);
  const float height = dot(from, left), side = height > 0 ? 1 : -1, approach = -side * dot(velocity, left);
  if (approach > 0) {
    // Rounding may put a particle that has just been found outside the band a little within it.
    const float time = max(0.0f, side * height - radius) / approach,
                place = dot(from + velocity * time, along);
    if (place >= 0 && place < edgeLength) intersection = keepEarlier(neutron, intersection, time, time);
  }
  for (int end = 0; end < 2; ++end) {
    const float time = crossCircle(neutron, shape.end * (float)end, radius).x;
    intersection = keepEarlier(neutron, intersection, time, time);
  }
  return intersection;
}

static float3 segmentNormal(float3 point, Geometry shape) {
  const float2 away = awayFromSegment(point.xy, shape);
  const bool onEdge = shape.size + shape.grow == 0 || dot(away, away) == 0;
  return (float3)(unitOf(onEdge ? (float2)(-shape.end.y, shape.end.x) : away), 0);
}
