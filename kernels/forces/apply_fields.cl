// Fields, drag and propulsion. A work-item owns its balls.
//
// A magnetic field turns a free ball's velocity, by half a step's angle before the flight and half after, so
// no collision and no edge of a field changes its speed. On a ball that rests on something, or is tied, it is
// a force like the others, which the contacts and the links can bear.
#include "edits/census.h"
#include "edits/maxwell.h"
#include "forces/fields.h"
#include "forces/forces.h"

INLINE bool fliesFreely(global const ContactState* contactStates, global const ushort* materialIds, uint i) {
  return !(contactStates && (contactStates[i].load > 0 || contactStates[i].pressed != 0)) &&
         !(materialIds && materialIds[i] & (IS_TIED | IS_PINNED));
}

// At the instant of its position, if its force were the last one again.
INLINE float2 likelyVelocity(const Step* step, float2 velocity, global const ContactState* state,
                             Force last) {
  const float2 withLast = velocity + last.acceleration * (0.5f * step->h);
  if (!state) return withLast;
  const float lead = state->load > 0 ? (step->h > 0 ? 0.5f * step->h : step->lead) : 0;
  return withLast - last.acceleration * last.virial - (state->warmStart + step->gravity) * lead;
}

// A ball first heads the way that it moves, or at rest any way.
INLINE float nextHeading(const Step* step, uint id, float heading, float2 velocity, float diffusion) {
  if (heading == 0)
    heading = any(velocity != 0) ? atan2(velocity.y, velocity.x)
                                 : philox((uint4)(id, 0, 0, 5), step->seed).x * (2 * M_PI_F * 0x1p-32f);
  heading += thermalVelocity(step, id, (uint2)(0, 6), 2 * diffusion * step->h, 1).x;
  return heading - 2 * M_PI_F * (rint(heading / (2 * M_PI_F)) - 1);
}

// It is the first force of a step, since it needs the last one. `propellers` are in the order of a census.
KERNEL applyFields(STEP_AND_BALLS, global EpochStatus* status, LOAD_PARAMETERS, FIELD_PARAMETERS,
                   global const Propeller* propellers, const uint groupCount, const uint censusSize) {
  local uint scratch[FORCE_LOADS];
  if (hasCollisionsLeft(status, &step)) return;
  ForceLoad load = {0};
  FOR_EACH (i, step.count) {
    if (step.mayRemove && ids[i] == NO_BALL) continue;
    const BallProperties shape = properties[i & step.propertyMask];
    const Force last = forces[i];
    const float inverseMass = 1 / shape.mass;
    Probe probe = {placeOf(&step, positions[i]),
                   likelyVelocity(&step, velocities[i], contactStates ? contactStates + i : 0, last),
                   charges ? charges[i] * inverseMass : 0, 2 * shape.radius * inverseMass};
    const bool isTurned = probe.charge != 0 && fliesFreely(contactStates, materialIds, i);
    if (isTurned)
      probe.velocity -= tangentOf(probe.velocity) *
                        (magneticAlong(FIELDS, probe.place, probe.place) * probe.charge * 0.5f * step.h);
    Push push = pushOfFields(&step, FIELDS, probe, &load);
    push.circling = isTurned ? 0 : push.circling;
    push.acceleration -= tangentOf(probe.velocity) * push.circling;

    const Propeller own =
        propellers ? propellers[placeInCensus(groups, i, groupCount, censusSize)] : (Propeller){0};
    if (own.isOn) {
      const float heading = headings[i] =
          nextHeading(&step, ids[i], headings[i], probe.velocity, own.diffusion);
      const float rate = own.rate > 0 ? own.rate : own.speed / shape.radius;
      const float taken = rate / max(1.0f, rate * step.h);
      push.acceleration += ((float2)(cos(heading), sin(heading)) * own.speed - probe.velocity) * taken;
      push.damping += taken;
      load.damping = max(load.damping, max(rate, own.diffusion));
      load.driven = max(load.driven, rate * own.speed);
    }
    const float2 total = last.acceleration + step.gravity + (contactStates ? contactStates[i].warmStart : 0);
    addForce(&step, FORCE_ARRAYS, i, (Force){settled(&step, push, total), push.potential * shape.mass}, true);
  }
  REPORT_LOAD(load, scratch);
}

// `side` is 1 for the half of the path that is to come, and -1 for the half that is behind. The turn is made
// of three shears, whose rounding neither adds to a speed nor takes from it over many turns.
KERNEL turnCharges(STEP_AND_BALLS, global EpochStatus* status, FIELD_PARAMETERS, const float side) {
  if (side > 0 ? isHalted(status, &step) : hasCollisionsLeft(status, &step)) return;
  FOR_EACH (i, step.count) {
    if (charges[i] == 0 || !fliesFreely(contactStates, materialIds, i)) continue;
    float2 velocity = velocities[i];
    const float2 place = placeOf(&step, positions[i]);
    const float field = magneticAlong(FIELDS, place, place + velocity * (side * 0.5f * step.h));
    const float angle = -0.5f * step.h * field * charges[i] / properties[i & step.propertyMask].mass;
    if (angle == 0) continue;
    const float tangent = tan(0.5f * angle), sine = 2 * tangent / (1 + tangent * tangent);
    velocity.x = accelerated(&step, velocity.x, -tangent * velocity.y);
    velocity.y = accelerated(&step, velocity.y, sine * velocity.x);
    velocity.x = accelerated(&step, velocity.x, -tangent * velocity.y);
    velocities[i] = velocity;
  }
}
