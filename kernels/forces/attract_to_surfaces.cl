// The force of walls and components. They stay hard, and stand at the bottom of Lennard-Jones' well, where
// its force is 0. A table goes by the distance from the ball's centre. A ball feels each wall, and each piece
// of a component that no nearer one hides.
#define LENNARD_JONES 1
#define COHESION 1
#include "components/optional.h"
#include "forces/forces.h"
#include "forces/potentials.h"

#define BOTTOM_OF_WELL 1.122462048f  // in sigma

// The force towards the surface, and the energy. Sigma is the ball's diameter, unless the pair has its own.
INLINE float2 forceOfSurface(global const Interaction* with, global const PotentialPiece* pieces,
                             float radius, float gap) {
  if (with->attraction == ATTRACTION_TABLE)
    return radius + gap < with->sigma ? tabulatedAt(pieces + with->firstPiece, radius + gap) : (float2)(0);
  const float sigma = with->sigma > 0 ? with->sigma : 2 * radius;
  const bool isSoft = with->attraction == ATTRACTION_LENNARD_JONES;
  const float distance = isSoft ? sigma * BOTTOM_OF_WELL + max(gap, 0.0f) : sigma + gap;
  if (!(distance < sigma * with->cutoff)) return (float2)(0);
  const Potentials found = potentialsAt(
      (Attractions){with->attraction, with->strength, with->cutoff, with->shift}, sigma, square(distance));
  return (float2)(found.pull.s0 * distance, found.energy.s0);
}

#ifdef COMPONENTS
// The end of the next edge of a flat floor is no second surface. Of two that hide each other, the first
// counts.
INLINE bool isHiddenPiece(const Step* step, const Components* components, const Near allNear, uint index,
                          float3 gap, float radius) {
  for (Near near = allNear; hasNearSolid(step, components, &near);) {
    const uint other = nextNear(components, &near);
    if (other == index) continue;
    const float3 cover = gapToPiece(step, components, other, near.position, radius);
    if (hidesPoint(cover, gap, radius) && (other < index || !hidesPoint(gap, cover, radius))) return true;
  }
  return false;
}
#endif

// A work-item owns its balls.
KERNEL attractToSurfaces(STEP_AND_SOLVER_ARRAYS, global EpochStatus* status, MATERIAL_PARAMETERS,
                         global const PotentialPiece* pieces, const uint isFirst, COMPONENT_PARAMETERS) {
  if (hasCollisionsLeft(status, &step)) return;
  const Components components = BEGIN_COMPONENTS;
  float onWalls[WALL_COUNT] = {0}, onComponents = 0;
  FOR_EACH (i, step.count) {
    if (ids[i] == NO_BALL) continue;
    const int2 position = positions[i];
    const BallProperties shape = properties[i & step.propertyMask];
    global const Interaction* row =
        interactions + (materialIds ? withoutMarks(materialIds[i]) : 0) * MATERIAL_COLUMNS;
    float2 force = 0;
    float energy = 0;
#pragma unroll
    for (int wall = 0; wall < WALL_COUNT; ++wall) {
      if (!hasWall(&step, wall)) continue;
      const float2 found = forceOfSurface(row + WALL_MATERIAL, pieces, shape.radius,
                                          wallGap(&step, position, shape.radius, wall));
      force -= wallNormal(wall) * found.x;
      energy += found.y;
      onWalls[wall] -= found.x * step.h;
    }
#ifdef COMPONENTS
    const Near allNear = nearOf(&step, &components, squares, position);
    for (Near near = allNear; hasNearSolid(&step, &components, &near);) {
      const uint index = nextNear(&components, &near), owner = primitives[index].component;
      global const Interaction* with = row + componentMaterials[owner];
      if (with->attraction == ATTRACTION_NONE) continue;
      const float3 gap = gapToPiece(&step, &components, index, position, shape.radius);
      const float2 found = forceOfSurface(with, pieces, shape.radius, gap.z);
      if ((found.x == 0 && found.y == 0) ||
          isHiddenPiece(&step, &components, allNear, index, gap, shape.radius))
        continue;
      pushBack(&step, &components, owner, gap.xy * (-found.x * step.h), position, 0, 0);
      force -= gap.xy * found.x;
      energy += found.y;
      onComponents -= found.x * step.h;
    }
#endif
    if (isFirst || energy != 0 || force.x != 0 || force.y != 0)
      addForce(&step, FORCE_ARRAYS, i, (Force){force / shape.mass, energy}, isFirst);
  }
  reportPushes(status, &step,
               (Pushes){(float4)(onWalls[0], onWalls[1], onWalls[2], onWalls[3]), onComponents});
}
