// The pull of walls and components. They stay hard, and stand at the bottom of Lennard-Jones' well, where its
// force is 0. A ball feels each wall, and of all the components' edges the one that binds it most.
#define LENNARD_JONES
#define COHESION
#include "forces/potentials.h"
#include "forces/pulls.h"
#ifdef COMPONENTS
#include "components/near.h"
#else
#define COMPONENT_PARAMETERS const uint unused
#endif

#define BOTTOM_OF_WELL 1.122462048f  // in sigma

// The force towards the surface, and the energy. Sigma is the ball's diameter.
INLINE float2 pullOfSurface(global const Interaction* with, float radius, float gap) {
  const bool isSoft = with->attraction == ATTRACTION_LENNARD_JONES;
  const float distance = isSoft ? 2 * radius * BOTTOM_OF_WELL + max(gap, 0.0f) : 2 * radius + gap;
  if (!(distance < 2 * radius * with->reach)) return (float2)(0);
  const Potentials found =
      potentialsAt((Attractions){with->attraction, with->strength, with->reach, with->shift}, 2 * radius,
                   square(distance));
  return (float2)(found.pull.s0 * distance, found.energy.s0);
}

// A work-item owns its balls, and its element of `wallImpulses`.
KERNEL attractToSurfaces(STEP_AND_BALLS, global EpochStatus* status, global const Interaction* interactions,
                         global const uchar* componentKinds, global float4* wallImpulses, const uint isFirst,
                         COMPONENT_PARAMETERS) {
  if (isWithoutLists(status, &step)) return;
#ifdef COMPONENTS
  const Components components = BEGIN_COMPONENTS;
#endif
  float onWalls[WALL_COUNT] = {0};
  FOR_EACH (i, step.count) {
    if (ids[i] == NO_BALL) continue;
    const int2 position = positions[i];
    const BallProperties shape = properties[i & step.propertyMask];
    global const Interaction* row = interactions + (kinds ? kindWithoutPin(kinds[i]) : 0) * KIND_COLUMNS;
    float2 force = 0;
    float energy = 0;
#pragma unroll
    for (int wall = 0; wall < WALL_COUNT; ++wall) {
      if (!hasWall(&step, wall)) continue;
      const float2 found =
          pullOfSurface(row + WALL_KIND, shape.radius, wallGap(&step, position, shape.radius, wall));
      force -= wallNormal(wall) * found.x;
      energy += found.y;
      onWalls[wall] -= found.x * step.h;
    }
#ifdef COMPONENTS
    float2 strongest = 0;
    float deepest = 0;
    uint owner = 0;
    for (Near near = nearOf(&step, &components, squares, position); hasNear(&step, &components, &near);) {
      const Primitive primitive = primitives[nextNear(&components, &near)];
      global const Interaction* with = row + componentKinds[primitive.component];
      if (with->attraction == ATTRACTION_NONE || table[primitive.component].atCentre) continue;
      const Pose pose = frames[primitive.component].now;
      const float3 gap = gapToAny(primitive.geometry, inFrame(&step, pose, position) - primitive.a,
                                  geometryOf(&components, &primitive, shape.radius));
      const float2 found = pullOfSurface(with, shape.radius, gap.z);
      if (!(found.y < deepest)) continue;
      strongest = turnedOut(pose, gap.xy) * -found.x;
      deepest = found.y;
      owner = primitive.component;
    }
    if (deepest < 0) pushBack(&step, &components, table + owner, strongest * step.h);
    force += strongest;
    energy += deepest;
#endif
    if (isFirst || energy != 0) addPull(&step, PULL_ARRAYS, i, (Pull){force / shape.mass, energy}, isFirst);
  }
  const float4 impulses = (float4)(onWalls[0], onWalls[1], onWalls[2], onWalls[3]);
  if (wallImpulses && any(impulses != 0)) wallImpulses[get_global_id(0)] += impulses;
}
