// Follows a ball's path since the last step through the components, as RAMP follows a ray: every geometry
// kernel, then the scattering kernel of the earliest hit, then again from there.
//
// The path runs from the ball's anchor, so it includes the shifts that other balls gave it, and has no gaps
// for a thin wall or a monitor to slip through. The ball is presented as a neutron in registers.
#pragma once
#include "components/components.h"
#include "solver_context.h"

#define MAX_HITS 8  // in one step; a ball in a wedge then stays where it is

typedef struct Path {
  int2 from;
  float seconds;                     // from there to the end of the step
  float counter;                     // of random draws
  uint previous, previousComponent;  // the primitive last hit, and its component, both from 1
} Path;

// Where the contact law holds balls off a solid, the path is only a last defence, half a radius deeper.
static bool isLeftToLaw(global const ComponentParameters* component) {
  return LAW == LAW_CONTACT && component->scattering == SCATTERING_SOLID && !component->atCentre;
}

static float growthFor(global const ComponentParameters* component, float radius) {
  return component->atCentre ? 0 : isLeftToLaw(component) ? 0.5f * radius : radius;
}

// The path as a straight flight, relative to the primitive.
INLINE float16 asNeutron(const Step* step, global const Frame* frame, const Primitive* primitive,
                         const Path* path, int2 to) {
  const float2 now = inFrame(step, frame->now, path->from);
  float2 start = now;
  if (frame->spin != 0 || frame->velocity.x != 0 || frame->velocity.y != 0) {
    const float2 carried = separation(step, frame->before.origin, frame->now.origin);
    const float2 before = turnedIn(frame->before, separation(step, frame->now.origin, path->from) + carried);
    start = mix(now, before, path->seconds / step->h);
  }
  const float2 travel = now - start + turnedIn(frame->now, separation(step, path->from, to));
  float16 neutron = (float16)(0);
  NEUTRON_POS = (float3)(start - primitive->a, 0);
  NEUTRON_VEL = (float3)(travel / path->seconds, 0);
  NEUTRON_P = 1;
  NEUTRON_TOF = step->time - path->seconds;
  NEUTRON_COUNTER = path->counter;
  NEUTRON_PREVIOUS = path->previousComponent;
  return neutron;
}

// A moving edge is listed wherever it may ever be, and most balls there are far from it. A radius to spare
// covers the rounding.
INLINE bool isFarFromEdge(float16 neutron, float seconds, Geometry shape, float radius) {
  const float2 away = awayFromSegment(neutron.s01, shape);
  const float travel = (fabs(NEUTRON_VX) + fabs(NEUTRON_VY)) * seconds;
  return inner(away, away) > square(shape.size + shape.grow + travel + radius);
}

// Shifts a ball, and takes the work against gravity out of its speed.
static void lift(SolverContext* solver, uint i, float2 shift) {
  solver->positions[i] = shifted(solver->step, solver->positions[i], shift);
  const float2 velocity = solver->velocities[i];
  const float speedSquared = inner(velocity, velocity), cost = 2 * solver->step->gravity * shift.y;
  if (cost != 0 && speedSquared > 0)
    setVelocity(solver, i, velocity * sqrt(max(0.0f, 1 - cost / speedSquared)));
}

// Runs the scattering kernel, and returns whether the ball turned back. `point` is the hit in the world.
static bool scatterBall(SolverContext* solver, const Components* components, const Primitive* primitive,
                        uint i, int2 point, Path* path, float16 neutron, float8 intersection, Hit* hit) {
  const Step* step = solver->step;
  global const ComponentParameters* component = &components->table[primitive->component];
  const Frame frame = components->frames[primitive->component];
  const float2 atTouch = solver->velocities[i] + (float2)(0, step->gravity * path->seconds);
  const float2 arriving =
      turnedIn(frame.now, atTouch - velocityOfPoint(&frame, intersection.s01 + primitive->a));

  // Another ball may have shifted this one over a line that it is flying away from. It still has to ask.
  const float parting = max(0.0f, inner(arriving, hit->normal.xy));
  if (parting > 0 && !component->atCentre) return true;
  const float2 presented = arriving - 2 * parting * hit->normal.xy;
  NEUTRON_VEL = (float3)(presented, 0);
  neutron = scatterAny(component->scattering, neutron, intersection, hit);
  path->counter = NEUTRON_COUNTER;

  count(components, component, COUNTER_HITS);
  solver->counters.wallHits += !component->atCentre && NEUTRON_DIE == 0;
  if (hit->detected)
    countDetection(components, component, placeOf(step, point), atTouch, step->time - path->seconds);
  if (NEUTRON_DIE != 0) {
    count(components, component, COUNTER_ABSORBED);
    pushBack(step, components, component, -atTouch * hit->mass);
    noteSurface(solver, i, flagOfHit(neutron, hit), -(int)hit->side * (int)(primitive->component + 1),
                path->seconds);
    solver->ids[i] = NO_BALL;
    solver->velocities[i] = (float2)(0);
    return false;
  }
  if (NEUTRON_VX != presented.x || NEUTRON_VY != presented.y) {
    float2 change = turnedOut(frame.now, neutron.s34 - arriving);
    if (component->motion == MOTION_PISTON) {
      change /= 1 + square(inner(turnedOut(frame.now, hit->normal.xy), component->axis)) * hit->mass /
                        component->mass;
    }
    pushBack(step, components, component, change * hit->mass);
    solver->positions[i] = shifted(step, solver->positions[i], change * path->seconds);
    setVelocity(solver, i, solver->velocities[i] + change);
  }
  noteSurface(solver, i, flagOfHit(neutron, hit), -(int)hit->side * (int)(primitive->component + 1),
              path->seconds);
  return !component->atCentre || inner(neutron.s34, hit->normal.xy) > 0;
}

static Hit hitOf(const SolverContext* solver, const Components* components, const Primitive* primitive,
                 uint i, float16 neutron, float8 intersection, Geometry shape) {
  global const ComponentParameters* component = &components->table[primitive->component];
  const BallProperties ball = ballOf(solver, i);
  const float3 outward = normalOfAny(primitive->geometry, INTERSECTION_POS1, shape);
  const float side = dot(outward, NEUTRON_VEL) > 0 ? -1 : 1;
  return (Hit){outward * side,
               side,
               ball.radius,
               ball.mass,
               ownOrWorlds(component->restitution, solver->step->restitution),
               solver->ids[i],
               components->parameters + component->firstParameter,
               false,
               solver->step->seed,
               solver->step->stamp};
}

// Moves the start of the path to the hit, and lets the component act there.
static void takeHit(SolverContext* solver, const Components* components, uint index, uint i, Path* path,
                    float8 intersection) {
  const Step* step = solver->step;
  const Primitive primitive = components->primitives[index - 1];
  global const ComponentParameters* component = &components->table[primitive.component];
  global const Frame* frame = &components->frames[primitive.component];
  const BallProperties ball = ballOf(solver, i);
  const Geometry shape = geometryOf(components, &primitive, growthFor(component, ball.radius));
  const float16 neutron = asNeutron(step, frame, &primitive, path, solver->positions[i]);
  Hit hit = hitOf(solver, components, &primitive, i, neutron, intersection, shape);

  const float2 flown = separation(step, path->from, solver->positions[i]) * (INTERSECTION_T1 / path->seconds);
  *path = (Path){shifted(step, path->from, flown), max(path->seconds - INTERSECTION_T1, 1e-6f * step->h),
                 path->counter, index, primitive.component + 1};
  if (!isLeftToLaw(component) &&
      !scatterBall(solver, components, &primitive, i, path->from, path, neutron, intersection, &hit)) {
    return;
  }

  // Whatever shifts the ball has had, it must end on the side that it came from, and clear of rounding.
  const float16 onward = asNeutron(step, frame, &primitive, path, solver->positions[i]);
  float depth = -dot(onward.s345, hit.normal) * path->seconds;
  if (component->atCentre) {
    depth += 1e-4f * ball.radius + 5e-7f * length(intersection.s01 + primitive.a);
  } else if (INTERSECTION_T1 == 0) {
    depth -= 0.5f * min(0.0f, gapToAny(primitive.geometry, intersection.s01, shape).z);
  }
  if (depth > 0) lift(solver, i, turnedOut(frame->now, hit.normal.xy) * depth);
}

// Monitors change nothing, so each looks at the stretch of path for itself, and two in one place both count.
static void passMonitors(SolverContext* solver, const Components* components, uint2 near, uint i,
                         const Path* path, float seconds) {
  const Step* step = solver->step;
  for (uint k = near.x; k < near.y; ++k) {
    const Primitive primitive = components->primitives[components->listedPrimitives[k]];
    global const ComponentParameters* component = &components->table[primitive.component];
    if (component->scattering != SCATTERING_MONITOR) continue;
    const float16 neutron =
        asNeutron(step, &components->frames[primitive.component], &primitive, path, solver->positions[i]);
    const Geometry shape = geometryOf(components, &primitive, 0);
    const float8 intersection = intersectAny(primitive.geometry, neutron, INTERSECTION_NONE, shape);
    if (INTERSECTION_T1 >= seconds) continue;

    Hit hit = hitOf(solver, components, &primitive, i, neutron, intersection, shape);
    const float time = scatterMonitor(neutron, intersection, &hit).sa;
    const float2 flown =
        separation(step, path->from, solver->positions[i]) * (INTERSECTION_T1 / path->seconds);
    const float2 velocity =
        solver->velocities[i] + (float2)(0, step->gravity * (path->seconds - INTERSECTION_T1));
    count(components, component, COUNTER_HITS);
    if (hit.detected)
      countDetection(components, component, placeOf(step, shifted(step, path->from, flown)), velocity, time);
  }
}

static void tracePath(SolverContext* solver, const Components* components, uint2 near, uint i, int2 anchor) {
  const float radius = ballOf(solver, i).radius;
  Path path = {anchor, solver->step->h, 0, 0, 0};
  for (int hits = 0; hits < MAX_HITS; ++hits) {
    float8 intersection = INTERSECTION_NONE;
    uint index = 0;
    bool monitored = false;
    for (uint k = near.x; k < near.y; ++k) {
      const uint candidate = components->listedPrimitives[k] + 1;
      const Primitive primitive = components->primitives[candidate - 1];
      if (components->table[primitive.component].scattering == SCATTERING_MONITOR) {
        monitored = true;
        continue;
      }
      const float16 neutron = asNeutron(solver->step, &components->frames[primitive.component], &primitive,
                                        &path, solver->positions[i]);
      const Geometry shape =
          geometryOf(components, &primitive, growthFor(&components->table[primitive.component], radius));
      if (primitive.geometry == GEOMETRY_SEGMENT && isFarFromEdge(neutron, path.seconds, shape, radius))
        continue;
      const float8 found = intersectAny(primitive.geometry, neutron, intersection, shape);
      // The primitive last hit may be hit again, but not at the point where that was.
      const bool isRepeat = candidate == path.previous &&
                            found.s3 * length(NEUTRON_VEL) <
                                0.01f * radius + 1e-6f * length(NEUTRON_POS + (float3)(primitive.a, 0));
      if (found.s3 < INTERSECTION_T1 && found.s3 < path.seconds && !isRepeat) {
        intersection = found;
        index = candidate;
      }
    }
    if (monitored) passMonitors(solver, components, near, i, &path, min(path.seconds, INTERSECTION_T1));
    if (!index) return;
    takeHit(solver, components, index, i, &path, intersection);
    if (isRemoved(solver, i)) return;
  }
  lift(solver, i, separation(solver->step, solver->positions[i], path.from));
}
