// What the fields do to a ball or a body.
#pragma once
#include "forces/load.h"

#define FIELD_PARAMETERS global const UniformField *fields, const uint fieldCount
#define FIELDS fields, fieldCount

// Whatever a field acts on.
typedef struct Probe {
  float2 place;  // m, from the lower left
  float2 velocity;
  float charge, diameter;  // over its mass
} Probe;

// An acceleration, and how that changes with the velocity: by -damping times the change, and by circling
// times the change turned clockwise.
typedef struct Push {
  float2 acceleration;
  float damping, circling;
  float potential;  // J/kg
} Push;

// How much of a straight path lies in a field. A force that is weighted so gives the right impulse in the
// step in which a ball crosses its edge.
INLINE float shareWithin(global const UniformField* field, float2 from, float2 to) {
  if (all(min(from, to) >= field->low & max(from, to) <= field->high)) return 1;
  const float2 way = to - from;
  if (any(field->period > 0)) {
    const float2 laps = rint(0.5f * (from + to - field->low - field->high) / field->period);
    from -= field->period > 0 ? laps * field->period : (float2)(0);
    to = from + way;
  }
  if (any(max(from, to) < field->low | min(from, to) > field->high)) return 0;
  const float2 first = (field->low - from) / way, second = (field->high - from) / way;
  const float2 enters = way == 0 ? (float2)(0) : min(first, second);
  const float2 leaves = way == 0 ? (float2)(1) : max(first, second);
  return max(0.0f, min(min(leaves.x, leaves.y), 1.0f) - max(max(enters.x, enters.y), 0.0f));
}

// In T: the mean along a path.
INLINE float magneticAlong(FIELD_PARAMETERS, float2 from, float2 to) {
  float sum = 0;
  for (uint k = 0; k < fieldCount; ++k) {
    if (fields[k].magnetic != 0) sum += fields[k].magnetic * shareWithin(fields + k, from, to);
  }
  return sum;
}

// Along each axis it is that of a slope between two levels, for whatever is in line with the field.
INLINE float potentialIn(global const UniformField* field, float2 place, float2 acceleration) {
  const float2 within = clamp(place, field->low, field->high);
  const float2 isInLine = (within == place).yx ? field->hasPotential : (float2)(0);
  return -inner(acceleration * isInLine, within - field->origin);
}

// For the kick about this instant. `load` takes what all the fields would do, wherever they are, so that the
// step suits a field before a ball flies into it.
INLINE Push pushOfFields(const Step* step, FIELD_PARAMETERS, Probe probe, ForceLoad* load) {
  Push push = {(float2)(0)};
  float circling = 0, damping = 0, carried = 0;
  const float2 halfPath = probe.velocity * (0.5f * step->h);
  for (uint k = 0; k < fieldCount; ++k) {
    global const UniformField* field = fields + k;
    const float share = shareWithin(field, probe.place - halfPath, probe.place + halfPath);
    const float2 steady = field->acceleration + field->electric * probe.charge;
    const float2 through = probe.velocity - field->wind;
    const float speed = sqrt(inner(through, through));
    const float quadratic = field->quadratic * speed * probe.diameter;
    const float rate = field->linear * probe.diameter + quadratic;
    // Only a fixed step can be too long for a drag, which would then throw the ball back.
    const float taken = share / max(1.0f, rate * step->h);
    push.acceleration += steady * share - through * (rate * taken);
    push.damping += (rate + quadratic) * taken;
    push.circling += field->magnetic * probe.charge * share;
    push.potential += potentialIn(field, probe.place, steady);
    circling += fabs(field->magnetic * probe.charge);
    damping += rate + quadratic;
    carried += sqrt(inner(steady, steady)) + rate * min(speed, sqrt(inner(field->wind, field->wind)));
  }
  load->circling = max(load->circling, circling);
  load->damping = max(load->damping, damping);
  load->carried = max(load->carried, carried);
  return push;
}

// A force that depends on the velocity is wanted at the end of the step, and so depends on itself. `push`
// was found at the velocity that the `last` acceleration, of all forces, would give. This corrects it to the
// trapezoid rule: with J for how it changes with the velocity, and z = J h / 2, that velocity is off by z /
// (1 - z) times the last acceleration times h. J is a complex number here.
INLINE float2 settled(const Step* step, Push push, float2 last) {
  const float2 slope = (float2)(-push.damping, -push.circling), z = slope * (0.5f * step->h);
  const float2 rest = (float2)(1 - z.x, z.y) / (square(1 - z.x) + square(z.y));
  const float2 ratio = z.x * rest + z.y * tangentOf(rest);
  const float2 error = (ratio.x * last + ratio.y * tangentOf(last)) * step->h;
  return push.acceleration + slope.x * error + slope.y * tangentOf(error);
}
