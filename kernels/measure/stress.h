// A ball's part in the stress: the forces on it, each times the arm from where it acts to the centre. A
// stress here is xx, yy and xy, times an area, and a compression is positive.
#pragma once
#include "broadphase/grid.h"
#include "components/optional.h"
#include "layouts/matter.h"
#include "layouts/readings.h"
#ifdef COMPONENTS
#include "components/surfaces.h"
#endif

// In radii of the smaller ball.
#define SHELL 0.2f
// Among grains it is no wider than the way of so many steps, since a contact may soon turn either ball.
#define SHELL_STEPS 4

#define CONTACT_PARAMETERS                                                                \
  const uint side, global const StoredContact *contacts, global const ContactLink *links, \
      global const LoggedContact *contactLog

// What a reader needs of the balls and their contacts.
typedef struct Crowd {
  const Step* step;
  global const int2* positions;
  global const float2* velocities;
  global const uint* ids;
  global const BallProperties* properties;
  global const ContactState* contactStates;
  global const uint2* contactChains;
  global const ushort* materialIds;
  global const Interaction* interactions;
  global const StoredContact* contacts;
  global const ContactLink* links;
  global const LoggedContact* contactLog;
  uint side, unused;
} Crowd;

typedef struct Disc {
  int2 position;
  float2 velocity;
  float radius, mass;
  float rim;  // m/s: its spin times its radius
  uint materialId;
} Disc;

INLINE Disc discOf(const Crowd* crowd, uint i) {
  const BallProperties shape = crowd->properties[i & crowd->step->propertyMask];
  const float3 motion = crowd->contactStates
                            ? motionNow(crowd->step, crowd->velocities[i], crowd->contactStates[i])
                            : (float3)(crowd->velocities[i], 0);
  return (Disc){crowd->positions[i],
                motion.xy,
                shape.radius,
                shape.mass,
                motion.z * shape.radius,
                crowd->materialIds ? withoutMarks(crowd->materialIds[i]) : 0};
}

// The mean of xy and yx. They differ by the torque, which a steady state has none of.
INLINE float4 outerOf(float2 a, float2 b) {
  return (float4)(a * b, 0.5f * (a.x * b.y + a.y * b.x), 0);
}

// `normal` points at the ball, and `force` is along that and its tangent.
INLINE float4 stressOfForce(float2 normal, float2 force, float arm) {
  return outerOf(normal * arm, normal * force.x + tangentOf(normal) * force.y);
}

// From half the sum of xx and yy, and from half their difference and xy.
INLINE float4 stressOfParts(float mean, float2 shear) {
  return (float4)(mean + shear.x, mean - shear.x, shear.y, 0);
}

INLINE float2 forceOfStored(StoredContact contact, bool isBetweenBalls) {
  const uint state = contact.tag >> CONTACT_STATE_SHIFT;
  return state < CONTACT_RESTING
             ? (float2)(0)
             : (float2)(contact.normal, frictionOf(contact.tangent, state, isBetweenBalls));
}

// The step is the one to come, so the last has written the entries of the log that are not its own.
#define FOR_EACH_LOGGED(entry, crowd, i)                                                            \
  for (uint entry = (crowd)->contactStates[i].logged; entry && !isOfThisStep((crowd)->step, entry); \
       entry = (crowd)->contactLog[entry - 1].link.next)

// Along the normal and the tangent, which is the same for either ball.
static float2 restingForceBetween(const Crowd* crowd, uint i, float radius, uint j, float otherRadius) {
  if (!crowd->contactStates) return 0;
  const uint owner = ownsContact(radius, crowd->ids[i], otherRadius, crowd->ids[j]) ? i : j,
             partner = crowd->ids[i + j - owner];
  for (uint entry = crowd->side ? crowd->contactChains[owner].y : crowd->contactChains[owner].x; entry;
       entry = crowd->links[entry - 1].next) {
    if (crowd->links[entry - 1].partner == partner) return forceOfStored(crowd->contacts[entry - 1], true);
  }
  FOR_EACH_LOGGED(entry, crowd, owner) {
    if (crowd->contactLog[entry - 1].link.partner == partner)
      return forceOfStored(crowd->contactLog[entry - 1].contact, true);
  }
  return 0;
}

static float4 stressOfRestingOnSurfaces(const Crowd* crowd, uint i, float radius) {
  float4 stress = 0;
  FOR_EACH_LOGGED(entry, crowd, i) {
    const LoggedContact own = crowd->contactLog[entry - 1];
    if (own.link.partner >= FIRST_OBSTACLE_ID)
      stress += stressOfForce(
          own.normal, forceOfStored(own.contact, false),
          radius - own.contact.normal * crowd->step->softness / max(crowd->step->pushRate, FLT_MIN));
  }
  return stress;
}

// Impacts last no time, so an instant holds none. But a pair that closes at speed u across a gap of under
// SHELL meets at the rate u / SHELL, with a known impulse. The weight 4 - 6x averages 1 and has no first
// moment, which gives the density of pairs at touching, even if that changes across the shell.
//
// `motion` is that of the ball's rim against the other's, along the normal and the tangent.
static float2 forceOfApproach(const Crowd* crowd, float restitution, float friction, float mass, float gap,
                              float2 motion, float radius) {
  const float shell = crowd->contactStates
                          ? min(SHELL * radius, -SHELL_STEPS * motion.x * crowd->step->plannedH)
                          : SHELL * radius,
              x = gap / shell;
  if (!(motion.x < 0 && x >= 0 && x < 1)) return 0;
  const float push = (1 + restitution) * -motion.x;
  return (float2)(push, clamp(motion.y * (-1.0f / 3), -friction * push, friction * push)) *
         (mass * -motion.x * (4 - 6 * x) / shell);
}

INLINE float2 motionAlong(float2 normal, float2 velocity, float rims) {
  return (float2)(inner(velocity, normal), inner(velocity, tangentOf(normal)) - rims);
}

// The restitution and the friction in one column of a ball's row of the table.
INLINE float2 lossesOf(const Crowd* crowd, const Disc* ball, uint column) {
  if (!crowd->interactions)
    return (float2)(crowd->step->material.restitution, crowd->step->material.friction);
  global const Interaction* with = crowd->interactions + ball->materialId * MATERIAL_COLUMNS + column;
  return (float2)(with->restitution, with->friction);
}

static float4 stressOfNearingWalls(const Crowd* crowd, const Disc* ball) {
  const Step* step = crowd->step;
  const float2 losses = lossesOf(crowd, ball, WALL_MATERIAL);
  float4 stress = 0;
  for (int wall = 0; wall < WALL_COUNT; ++wall) {
    if (!hasWall(step, wall)) continue;
    const float2 normal = wallNormal(wall), belt = fabs(normal.yx) * beltOfWall(step, wall);
    stress +=
        stressOfForce(normal,
                      forceOfApproach(crowd, losses.x, losses.y, ball->mass,
                                      wallGap(step, ball->position, ball->radius, wall),
                                      motionAlong(normal, ball->velocity - belt, ball->rim), ball->radius),
                      ball->radius);
  }
  return stress;
}

#ifdef COMPONENTS
// Only the nearest piece counts, so that the end of an edge is not taken for a second surface.
static float4 stressOfNearingComponents(const Crowd* crowd, const Components* components, const Near allNear,
                                        const Disc* ball) {
  const Step* step = crowd->step;
  Near near = allNear;
  float3 nearest = (float3)(0, 0, SHELL * ball->radius);
  uint chosen = UINT_MAX;
  while (hasNearSolid(step, components, &near)) {
    const uint index = nextNear(components, &near);
    const float3 gap = gapToPiece(step, components, index, near.position, ball->radius);
    if (!(gap.z < nearest.z)) continue;
    nearest = gap;
    chosen = index;
  }
  if (chosen == UINT_MAX) return 0;
  const Pose pose = components->frames[components->primitives[chosen].component].now;
  const Surface surface = surfaceOfPrimitive(
      step, components, chosen, ball->materialId,
      (Meeting){near.position, ball->velocity, ball->radius, .normal = turnedIn(pose, nearest.xy)});
  const float2 force = forceOfApproach(
      crowd, surface.material.restitution, surface.material.friction,
      ball->mass / (1 + ball->mass * surface.yield.x), nearest.z,
      motionAlong(surface.normal, ball->velocity - surface.velocity, ball->rim + surface.belt), ball->radius);
  return stressOfForce(surface.normal, force, ball->radius);
}
#endif

// Adds what the balls in some slots do to ball `i`, as if there were `weight` times as many.
static void addStressOfNeighbours(const Crowd* crowd, uint i, const Disc* ball, uint2 slots, float weight,
                                  GaugeSums* sums) {
  for (uint j = slots.x; j < slots.y; ++j) {
    const float2 apart = separation(crowd->step, crowd->positions[j], ball->position);
    const float squared = inner(apart, apart),
                touching = ball->radius + crowd->properties[j & crowd->step->propertyMask].radius;
    if (!(squared > 0 && squared < square(touching + SHELL * ball->radius)) || crowd->ids[j] == NO_BALL)
      continue;
    const Disc other = discOf(crowd, j);
    if (crowd->interactions &&
        !hasHardCore(crowd->interactions[ball->materialId * MATERIAL_COLUMNS + other.materialId].attraction))
      continue;
    const float distance = sqrt(squared);
    const float2 normal = apart / distance,
                 resting = restingForceBetween(crowd, i, ball->radius, j, other.radius);
    if (resting.x > 0) {
      if (weight == 1) sums->contacts += stressOfForce(normal, resting, ball->radius * distance / touching);
      continue;
    }
    const float2 losses = lossesOf(crowd, ball, other.materialId);
    const float2 force = forceOfApproach(
        crowd, losses.x, losses.y, ball->mass * (other.mass / (ball->mass + other.mass)), distance - touching,
        motionAlong(normal, ball->velocity - other.velocity, ball->rim + other.rim),
        min(ball->radius, other.radius));
    sums->impacts += stressOfForce(normal, force, weight * ball->radius);
  }
}
