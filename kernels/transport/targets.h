// A primitive as a ray meets it.
//
// After a hit a ray is put just clear of the surface. In a corner, or where two surfaces lie on one another,
// that may put it behind a second one, as may rounding. So a ray remembers a point that was clear of
// everything, and a surface that has come between that and the ray still acts on it.
#pragma once

#include "transport/ray.h"

#define TABLE_PARAMETERS global const ComponentParameters *table, global const float *parameters

typedef struct Target {
  Primitive primitive;
  float4 place;
  Geometry shape;
  float slack;  // see intersectThinEdge. A monitor has none, so that it counts where it is and no more
} Target;

static Target targetOf(const Flight* flight, const Primitive* primitive, global const float4* places,
                       float2 stored, TABLE_PARAMETERS) {
  global const ComponentParameters* component = &table[primitive->component];
  return (Target){
      *primitive,
      places[primitive->component],
      {primitive->b - primitive->a, primitive->size, 0, parameters + component->firstShapeParameter, stored},
      component->scattering == SCATTERING_MONITOR ? 0 : flight->clearance};
}

static float16 intoFrame(float16 neutron, float4 place) {
  neutron.s01 = intoPlace(neutron.s01 - place.xy, place);
  neutron.s34 = intoPlace(neutron.s34, place);
  neutron.s67 = intoPlace(neutron.s67, place);
  return neutron;
}

static float16 outOfFrame(float16 neutron, float4 place) {
  neutron.s01 = outOfPlace(neutron.s01, place);
  neutron.s34 = turnedBy(neutron.s34, place.zw);
  neutron.s67 = turnedBy(neutron.s67, place.zw);
  return neutron;
}

// Here and below, the ray is in the component's frame.
static float8 intersectTarget(const Target* target, float16 neutron) {
  return intersectPrimitive(&target->primitive, neutron, INTERSECTION_NONE, target->shape, target->slack);
}

static float3 normalOn(const Target* target, float8 intersection) {
  return normalOfAny(target->primitive.geometry, INTERSECTION_POS1, target->shape);
}

// It may err towards true. A shape with an inside needs no such care: see intersectSolidCircle.
static bool isBeside(const Target* target, float2 point, float distance) {
  const uint geometry = target->primitive.geometry;
  const Geometry shape = target->shape;
  point -= target->primitive.a;
  if (geometry == GEOMETRY_SEGMENT) {
    const float height = crossOf(shape.end, point);
    return shape.size == 0 && height * height < distance * distance * dot(shape.end, shape.end);
  }
  if (geometry == GEOMETRY_FLAT_CIRCLE) return fabs(lengthOf(point) - shape.size) < distance;
  if (isArc(geometry)) return shape.size == 0 && fabs(lengthOf(point) - lengthOf(shape.end)) < distance;
  return geometry >= GEOMETRY_USER;
}

// For a ray that may have got behind the target. If it has, and is going deeper, it hits at once; if it is on
// its way back, it is let through.
static float8 intersectFromBeside(const Target* target, float16 neutron, float2 clearPoint, float clearance) {
  float16 hop = neutron;
  hop.s01 = intoPlace(clearPoint - target->place.xy, target->place);
  const float2 way = neutron.s01 - hop.s01;
  const float speed = lengthOf(neutron.s34), seconds = lengthOf(way) / speed;
  hop.s34 = unitOf(way) * speed;
  const float8 crossed = seconds > 0 ? intersectTarget(target, hop) : INTERSECTION_NONE;
  const float2 outward = normalOn(target, crossed).xy, front = dot(outward, way) > 0 ? -outward : outward;
  const float depth = (crossed.s3 - seconds) * dot(hop.s34, front);
  if (crossed.s3 == INTERSECTION_NONE.s3 || !(depth > -0.25f * clearance && depth < 20 * clearance))
    return intersectTarget(target, neutron);
  if (dot(neutron.s34, front) < 0) return (float8)(crossed.s012, 0, crossed.s456, crossed.s7 - crossed.s3);
  neutron.s01 += front * (depth + clearance);
  return intersectTarget(target, neutron);
}
