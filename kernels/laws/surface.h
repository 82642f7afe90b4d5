// A wall or a component, as a ball near it sees it.
#pragma once
#include "laws/materials.h"
#include "laws/under_forces.h"

typedef struct Surface {
  float2 normal;        // points at the ball
  float2 velocity;      // of the point that the ball touches
  float2 acceleration;  // of its frame, at the ball's centre
  float gap;            // negative when they overlap
  float rounding;       // m: how well the gap is known
  float opening;  // m/s^2: how the gap widens as the ball flies straight past a curved or turning surface
  float spin;
  float2 yield;  // 1/kg: along the normal and the tangent, of a body
  Material material;
  uint id;
  int boundary;  // minus a component's number, or 0 for a wall
  uint isBody;
  float belt;  // m/s: at which it runs along the tangent, besides. Only friction feels that
  uint unused;
} Surface;

// In radii: a bump or an overlap that is too small to matter.
#define SLOP 2e-4f

INLINE Surface surfaceOfWall(const Step* step, int wall, float gap, Material material) {
  return (Surface){
      .normal = wallNormal(wall),
      .velocity = wallNormal(wall) * -speedOfWall(step, wall),
      .gap = gap,
      .rounding = step->metresPerTick.x + step->metresPerTick.y,
      .material = material,
      .id = FIRST_OBSTACLE_ID + wall,
      .belt = wall == WALL_LEFT || wall == WALL_CEILING ? beltOfWall(step, wall) : -beltOfWall(step, wall)};
}

INLINE float beltOf(const Surface* surface) {
  return WITH_BELTS ? surface->belt : 0;
}

// m/s^2: gravity along the normal, as it is felt in the surface's frame. A body's acceleration is only a
// forecast, and is left out.
INLINE float weightOn(const Step* step, const Surface* surface) {
  return -inner(step->gravity, surface->normal) +
         (surface->isBody ? 0 : inner(surface->normal, surface->acceleration));
}

// m/s^2: how fast a ball that nothing held would gain on the surface.
INLINE float pressingOn(const Step* step, const Surface* surface) {
  return -inner(step->gravity, surface->normal) + inner(surface->normal, surface->acceleration) -
         surface->opening;
}

// The velocity of a ball that is lifted off a surface by `height`, such that its energy in the surface's
// frame stays the same. The work comes out of the speed along the normal, and only then out of the rest.
INLINE float2 liftedVelocity(const Step* step, const Surface* surface, float2 velocity, float radius,
                             float height) {
  const float2 normal = surface->normal, tangent = tangentOf(normal), relative = velocity - surface->velocity;
  const float parting = inner(relative, normal), passing = inner(relative, tangent) - surface->spin * radius;
  const float cost = 2 * height * (weightOn(step, surface) - surface->spin * passing);
  if (cost == 0) return velocity;
  const float left = square(parting) - cost;
  if (left >= 0) return velocity + normal * (copysign(sqrt(left), parting) - parting);
  return velocity - normal * parting +
         tangent * (copysign(sqrt(max(0.0f, square(passing) + left)), passing) - passing);
}
