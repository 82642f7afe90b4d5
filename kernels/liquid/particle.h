// What a work-item knows of its particle. The host defines each of these as 0 or 1:
//   ALIKE    all particles have one size, mass and material
//   SOLIDS   there are ordinary balls
//   TENSION  some liquid has a surface tension
#pragma once
#include "broadphase/neighbours.h"
#include "components/optional.h"
#include "forces/forces.h"
#include "liquid/near_balls.h"
#include "liquid/smoothing.h"

// `shores` has two places for each slot, of which `shoreCounts` are in use.
#define LIQUID_PARAMETERS                                                                        \
  STEP_AND_SOLVER_ARRAYS, global Flow *flows, global EpochStatus *status, GRID_PARAMETERS,       \
      NEIGHBOUR_PARAMETERS, MATERIAL_PARAMETERS, const LiquidLaw law, global uchar *shoreCounts, \
      global Shore *shores, COMPONENT_PARAMETERS

typedef struct Particle {
  const Step* step;
  global const int2* positions;
  global const float2* velocities;
  global const uint* ids;
  global const BallProperties* properties;
  global const ushort* materialIds;
  global Flow* flows;
  global const uchar* shoreCounts;
  global const Shore* shores;
  global const Interaction* row;  // of its material
  LiquidLaw law;
  int2 position;
  float2 velocity;  // with all of gravity's kick in this step, and the first half of the other forces'
  uint i, material;
  float radius, mass, area;
  float pressure;
} Particle;

#define BEGIN_PARTICLE(name, slot)                                                           \
  const uint material = ALIKE && !SOLIDS ? 0 : withoutMarks(materialIds[slot]);              \
  const BallProperties shape =                                                               \
      ALIKE ? (BallProperties){law.radius, law.mass} : properties[slot & step.propertyMask]; \
  Particle name = {&step,                                                                    \
                   positions,                                                                \
                   velocities,                                                               \
                   ids,                                                                      \
                   properties,                                                               \
                   materialIds,                                                              \
                   flows,                                                                    \
                   shoreCounts,                                                              \
                   shores,                                                                   \
                   interactions + material * MATERIAL_COLUMNS,                               \
                   law,                                                                      \
                   positions[slot],                                                          \
                   velocities[slot],                                                         \
                   slot,                                                                     \
                   material,                                                                 \
                   shape.radius,                                                             \
                   shape.mass,                                                               \
                   M_PI_F * square(shape.radius)}

#define IS_PARTICLE(slot) \
  (!(step.mayRemove && ids[slot] == NO_BALL) && (!SOLIDS || materialIds[slot] & IS_LIQUID))

INLINE float viscosityOf(const Particle* own) {
  return ALIKE ? own->law.viscosity : own->row[own->material].strength;
}

INLINE float tensionOf(const Particle* own) {
  return ALIKE ? own->law.tension : own->row[own->material].shift;
}

// What the things around a particle do to its share of the area, which is 1 at rest.
typedef struct Crowding {
  float share;
  float rate;  // 1/s
} Crowding;

// What they do to it, as in Force.
typedef struct Push {
  float2 force;
  float energy, virial;
} Push;

// The push of a surface, or of a large ball. `relative` is the particle's velocity over it.
//
// The pressure acts on the share of the particle's surroundings that is solid. A lone drop has no pressure,
// and is stopped by the cushion. The liquid sticks to the surface as if it went on beyond, the other way
// round. Water's own boundary layer is far too thin for that, and has a turbulent drag instead.
INLINE Push pushOfSurface(const Particle* own, Shore shore, float2 relative) {
  const float skinFriction = 0.003f;
  const float stiffness = 0.36f * own->law.modulus;  // N/m, which swings a particle by 0.85 rad in a step
  const float cushion = LIQUID_CUSHION * own->radius, parting = inner(relative, shore.normal);
  float push = own->area * own->pressure * shore.slope, energy = 0;
  if (shore.distance < cushion) {
    // One that an edit has left deep inside a ball is eased out.
    const float depth = shore.distance > -cushion ? min(cushion - shore.distance, cushion) : 0.05f * cushion;
    push += shore.weight * stiffness * max(depth - own->law.settling * parting, 0.0f);
    energy = 0.5f * shore.weight * stiffness * square(depth);
  }
  if (TENSION) {
    // Half as much as more liquid would hold it, so that the two meet at a right angle.
    const float reach = LIQUID_REACH * own->radius, u = clamp(1 - shore.distance / reach, 0.0f, 1.0f);
    const float hold = 4 * shore.weight * own->area * tensionOf(own) / reach * u * u;
    push -= 3 * hold / reach;
    energy -= hold * u;
  }
  const float2 tangent = tangentOf(shore.normal);
  const float sliding = inner(relative, tangent);
  const float drag = 2 * shore.slope * sliding *
                     max(own->area * viscosityOf(own) / max(shore.distance, cushion),
                         skinFriction * own->mass * fabs(sliding));
  return (Push){shore.normal * push - tangent * drag, energy, push * shore.distance};
}
