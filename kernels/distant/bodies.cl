// Gravitation and charge between bodies and everything else, and the fields on bodies. A body's points pull
// on each ball directly, so the two always feel the same force.
#define ONE_LANE
#include "bodies/poses.h"
#include "distant/pull.h"
#include "forces/fields.h"
#include "forces/forces.h"
#include "measure/reduce.h"

// G and Coulomb's constant, and the units of the sums: see DistantLaw.
#define CONSTANTS const float2 constants, const float unitsPerMetre

// A source whose pull is the acceleration of a target with so much charge for its mass.
INLINE void addPoint(Pull* pull, const Step* step, CONSTANTS, int2 target, float charge, float core,
                     BodyPoint source) {
  const float2 way = separation(step, target, source.position) * unitsPerMetre;
  addSource(pull, way.x, way.y,
            (constants.x * source.mass - constants.y * charge * source.charge) * unitsPerMetre,
            (core + source.core) * unitsPerMetre);
}

// A work-item owns its points.
KERNEL placePoints(const Step step, global const Mover* movers, global BodyPoint* points, const uint count) {
  FOR_EACH (k, count) {
    global const Mover* body = movers + points[k].mover;
    points[k].position = shiftedFar(&step, body->position, armOf(body, points[k].offset));
  }
}

// A work-item owns its balls.
KERNEL pullBalls(STEP_AND_BALLS, global EpochStatus* status, LOAD_PARAMETERS, CONSTANTS,
                 global const BodyPoint* points, const uint count, const uint isFirst) {
  local uint scratch[FORCE_LOADS];
  if (hasCollisionsLeft(status, &step)) return;
  ForceLoad load = {0};
  FOR_EACH (i, step.count) {
    if (step.mayRemove && ids[i] == NO_BALL) continue;
    const BallProperties shape = properties[i & step.propertyMask];
    const float charge = charges ? charges[i] / shape.mass : 0;
    Pull pull = {0};
    for (uint k = 0; k < count; ++k)
      addPoint(&pull, &step, constants, unitsPerMetre, positions[i], charge, CORE * shape.radius, points[k]);
    const float2 acceleration = (float2)(pull.x, pull.y) * unitsPerMetre;
    addForce(&step, FORCE_ARRAYS, i, (Force){acceleration, -0.5f * shape.mass * pull.potential}, isFirst);
    load.orbiting = max(load.orbiting, pull.tide * square(unitsPerMetre));
    load.pulled = max(load.pulled, sqrt(inner(acceleration, acceleration)));
  }
  REPORT_LOAD(load, scratch);
}

#define ADD(a, b) ((a) + (b))

// A work-group owns an element of `parts`: the Pull on one point, from one of so many `stretches` of the
// balls and the other bodies' points.
KERNEL pullPoints(STEP_AND_BALLS, CONSTANTS, global const BodyPoint* points, const uint count,
                  const uint stretches, global float4* parts) {
  local float4 scratch[GROUP_SIZE];
  FOR_EACH_BY_GROUP (part, count * stretches) {
    const BodyPoint own = points[part / stretches];
    const uint all = step.count + count, length = (all + stretches - 1) / stretches;
    const uint first = part % stretches * length, end = min(first + length, all);
    Pull pull = {0};
    for (uint j = first + get_local_id(0); j < end; j += GROUP_SIZE) {
      const bool isBall = j < step.count;
      if (isBall ? ids[j] == NO_BALL : points[j - step.count].mover == own.mover) continue;
      const BodyPoint source = isBall ? (BodyPoint){.position = positions[j],
                                                    .mass = properties[j & step.propertyMask].mass,
                                                    .charge = charges ? charges[j] : 0,
                                                    .core = CORE * properties[j & step.propertyMask].radius}
                                      : points[j - step.count];
      addPoint(&pull, &step, constants, unitsPerMetre, own.position, own.charge / own.mass, own.core, source);
    }
    float4 sum = (float4)(pull.x, pull.y, pull.potential, pull.tide);
    COMBINE_GROUP(sum, scratch, ADD)
    if (get_local_id(0) == 0) parts[part] = sum;
  }
}

// A work-item owns its bodies. Each `outside` is an acceleration, as a Mover has them, and then an energy.
KERNEL pushBodies(const Step step, global EpochStatus* status, LOAD_PARAMETERS, FIELD_PARAMETERS,
                  const float unitsPerMetre, global const Mover* movers, global const PulledBody* bodies,
                  const uint count, global const BodyPoint* points, const uint stretches,
                  global const float4* parts, global float4* outside) {
  local uint scratch[FORCE_LOADS];
  if (hasCollisionsLeft(status, &step)) return;
  ForceLoad load = {0};
  FOR_EACH (k, count) {
    global const Mover* mover = movers + k;
    const PulledBody body = bodies[k];
    if (mover->kind == MOVER_GONE) continue;
    float4 pulled = 0;
    float tide = 0;
    for (uint p = body.firstPoint; p < body.firstPoint + body.points; ++p) {
      float4 sum = 0;
      for (uint part = p * stretches; part < (p + 1) * stretches; ++part) sum += parts[part];
      const float2 force = sum.xy * unitsPerMetre * points[p].mass;
      pulled += (float4)(force / body.mass, momentOf(armOf(mover, points[p].offset), force) * mover->yield.z,
                         -0.5f * points[p].mass * sum.z);
      tide += sum.w * (points[p].mass / body.mass);
    }
    const float2 last = mover->first.xy, velocity = mover->motion[VELOCITY].xy + last * (0.5f * step.h);
    const Probe probe = {placeOf(&step, mover->position), velocity, body.charge / body.mass,
                         body.diameter / body.mass};
    Push push = pushOfFields(&step, FIELDS, probe, &load);
    push.acceleration -= tangentOf(velocity) * push.circling;
    outside[k] = pulled + (float4)(settled(&step, push, last), 0, push.potential * body.mass);
    load.orbiting = max(load.orbiting, tide * square(unitsPerMetre));
    load.pulled = max(load.pulled, sqrt(inner(pulled.xy, pulled.xy)));
  }
  REPORT_LOAD(load, scratch);
}

// Tells the mechanism how fast a magnetic field turns each body and each tied ball. A work-item owns its
// movers.
KERNEL noteCirclings(STEP_AND_BALLS, FIELD_PARAMETERS, global const Mover* movers, const uint count,
                     global const PulledBody* bodies, global float* circlings) {
  FOR_EACH (k, count) {
    const uint i = movers[k].slot;
    const bool isBall = movers[k].component == NO_COMPONENT;
    if (isBall && (!charges || i >= step.count)) continue;
    const float2 place = placeOf(&step, isBall ? positions[i] : movers[k].position);
    circlings[k] =
        magneticAlong(FIELDS, place, place) *
        (isBall ? charges[i] / properties[i & step.propertyMask].mass : bodies[k].charge / bodies[k].mass);
  }
}
