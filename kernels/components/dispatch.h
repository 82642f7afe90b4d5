// Picks a primitive's geometry kernel and a component's scattering kernel. The host includes the
// scattering kernels, and lists them and the users' shapes: see engine/colliders/dispatch.cpp.
#pragma once

#include "geometry/arc.cl"
#include "geometry/segment.cl"
#include "geometry/thin_edge.cl"
#include "layouts/components.h"

// Their code takes registers, so it is among the extras of KernelFeatures.
static bool isArc(uint geometry) {
  return WITH_EXTRAS && geometry == GEOMETRY_ARC;
}

static float16 withSlots(float16 neutron, float2 values) {
  neutron.sde = values;
  return neutron;
}

// While a user's kernel runs, sd and se are its own.
static float16 lendSlots(float16 neutron, Hit* hit) {
  hit->wavelength = NEUTRON_WAVELENGTH;
  hit->material = NEUTRON_MATERIAL;
  return withSlots(neutron, hit->stored);
}

static float16 takeSlotsBack(float16 neutron, Hit* hit) {
  hit->stored = neutron.sde;
  return withSlots(neutron, (float2)(hit->wavelength, hit->material));
}

static Geometry withRay(const Geometry given, float16 neutron) {
  Geometry shape = given;
  shape.wavelength = NEUTRON_WAVELENGTH;
  shape.material = NEUTRON_MATERIAL;
  return shape;
}

static float8 intersectAny(uint geometry, float16 neutron, float8 intersection, Geometry shape) {
  if (geometry == GEOMETRY_SEGMENT) return intersectSegment(neutron, intersection, shape);
  if (geometry == GEOMETRY_SOLID_CIRCLE) return intersectSolidCircle(neutron, intersection, shape);
  if (geometry == GEOMETRY_INTERIOR_CIRCLE) return intersectInteriorCircle(neutron, intersection, shape);
  if (isArc(geometry)) return intersectArc(neutron, intersection, shape);
#define CASE(n)                      \
  if (geometry == GEOMETRY_USER + n) \
    return userIntersect##n(withSlots(neutron, shape.stored), intersection, withRay(shape, neutron));
  USER_GEOMETRIES(CASE);
#undef CASE
  return intersectFlatCircle(neutron, intersection, shape);
}

// `neutron` is in the component's frame. The result is relative to the primitive, as its normals take it.
// See intersectThinEdge for `slack`.
static float8 intersectPrimitive(const Primitive* primitive, float16 neutron, float8 intersection,
                                 const Geometry exact, float slack) {
  Geometry shape = exact;
  const bool isThin = shape.size + shape.grow == 0;
  if (isThin && primitive->geometry == GEOMETRY_SEGMENT)
    return intersectThinEdge(neutron, intersection, primitive, slack);
  if (isThin && isArc(primitive->geometry)) shape.end += unitOf((float2)(shape.end.y, -shape.end.x)) * slack;
  neutron.s01 -= primitive->a;
  return intersectAny(primitive->geometry, neutron, intersection, shape);
}

// Such a result in the component's frame, as a scattering kernel takes it.
static float8 inComponent(const Primitive* primitive, float8 intersection) {
  intersection.s0145 += primitive->a.xyxy;
  return intersection;
}

// For a history: the component's number, negative on the way in. A thin edge's front is its left.
static int boundaryOf(const Primitive* primitive, float grow, const Hit* hit) {
  const bool frontIsInside = primitive->size + grow == 0 && (primitive->flags & FILLED_ON_LEFT);
  return ((hit->side > 0) == frontIsInside ? 1 : -1) * (int)(primitive->component + 1);
}

static float3 normalOfAny(uint geometry, float3 point, Geometry shape) {
  if (geometry == GEOMETRY_SEGMENT) return segmentNormal(point, shape);
  if (isArc(geometry)) return arcNormal(point, shape);
#define CASE(n) \
  if (geometry == GEOMETRY_USER + n) return normalize(userNormal##n(point, shape));
  USER_GEOMETRIES(CASE);
#undef CASE
  return circleNormal(point);
}

// The normal (x, y) that points at a ball, and the gap (z) between them.
static float3 gapToAny(uint geometry, float2 centre, Geometry shape) {
  const float2 normal = normalOfAny(geometry, (float3)(centre, 0), shape).xy;
  if (geometry == GEOMETRY_SEGMENT) {
    return (float3)(normal, length(awayFromSegment(centre, shape)) - shape.size - shape.grow);
  }
  if (isArc(geometry)) return (float3)(normal, length(awayFromArc(centre, shape)) - shape.size - shape.grow);
  if (geometry < GEOMETRY_USER) {
    const float outside = length(centre) - shape.size;
    const bool inward =
        geometry == GEOMETRY_INTERIOR_CIRCLE || (geometry == GEOMETRY_FLAT_CIRCLE && outside < 0);
    return inward ? (float3)(-normal, -outside - shape.grow) : (float3)(normal, outside - shape.grow);
  }
  // A user's shape gives no distance, so back away along its normal and come in at a radius a second.
  float16 neutron = (float16)(0);
  NEUTRON_POS = (float3)(centre + normal * shape.grow, 0);
  NEUTRON_VEL = (float3)(-normal * shape.grow, 0);
  return (float3)(normal, (intersectAny(geometry, neutron, INTERSECTION_NONE, shape).s3 - 1) * shape.grow);
}

#define SCATTER_IF(n, function) \
  if (scattering == n) return function(neutron, intersection, hit);

static float16 scatterAny(uint scattering, float16 neutron, float8 intersection, Hit* hit) {
  SCATTERINGS(SCATTER_IF);
  return scatterSolid(neutron, intersection, hit);
}
