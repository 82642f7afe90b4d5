// Follows a ball's path since the last step through the components, as RAMP follows a ray: every geometry
// kernel, then the scattering kernel of the earliest hit, then again from there.
//
// The path runs from the ball's anchor, so it includes the shifts that other balls gave it, and has no gaps
// for a thin wall or a monitor to slip through. The ball is presented as a neutron in registers.
#pragma once
#include "components/components.h"
#include "sweep.h"

#define MAX_HITS 8  // in one step; a ball in a wedge then stays where it is

typedef struct Path {
  int2 from;
  float seconds;                     // from there to the end of the step
  float counter;                     // of random draws
  uint previous, previousComponent;  // the piece last hit, and its component, both from 1
} Path;

// Where the contact law holds balls off a solid, the path is only a last defence, half a radius deeper.
static bool isLeftToLaw(global const Fixture* fixture) {
  return LAW == LAW_CONTACT && fixture->scattering == SCATTERING_SOLID && !fixture->atCentre;
}

static float growthFor(global const Fixture* fixture, float radius) {
  return fixture->atCentre ? 0 : isLeftToLaw(fixture) ? 0.5f * radius : radius;
}

// The path as a straight flight, relative to the piece.
static float16 asNeutron(const Step* step, global const Frame* frame, const Piece* piece, const Path* path,
                         int2 to) {
  const float2 now = inFrame(step, frame->now, path->from);
  float2 start = now;
  if (frame->spin != 0 || frame->velocity.x != 0 || frame->velocity.y != 0) {
    const float2 carried = separation(step, frame->before.origin, frame->now.origin);
    const float2 before = turnedIn(frame->before, separation(step, frame->now.origin, path->from) + carried);
    start = mix(now, before, path->seconds / step->h);
  }
  const float2 travel = now - start + turnedIn(frame->now, separation(step, path->from, to));
  float16 neutron = (float16)(0);
  NEUTRON_POS = (float3)(start - piece->a, 0);
  NEUTRON_VEL = (float3)(travel / path->seconds, 0);
  NEUTRON_P = 1;
  NEUTRON_TOF = step->time - path->seconds;
  NEUTRON_COUNTER = path->counter;
  NEUTRON_PREVIOUS = path->previousComponent;
  return neutron;
}

// Shifts a ball, and takes the work against gravity out of its speed.
static void lift(Sweep* sweep, uint i, float2 shift) {
  sweep->positions[i] = shifted(sweep->step, sweep->positions[i], shift);
  const float2 velocity = sweep->velocities[i];
  const float speedSquared = inner(velocity, velocity), cost = 2 * sweep->step->gravity * shift.y;
  if (cost != 0 && speedSquared > 0)
    setVelocity(sweep, i, velocity * sqrt(max(0.0f, 1 - cost / speedSquared)));
}

// Runs the scattering kernel, and returns whether the ball turned back. `point` is the hit in the world.
static bool scatterBall(Sweep* sweep, const Components* components, const Piece* piece, uint i, int2 point,
                        Path* path, float16 neutron, float8 intersection, Hit* hit) {
  const Step* step = sweep->step;
  global const Fixture* fixture = &components->fixtures[piece->component];
  const Frame frame = components->frames[piece->component];
  const float2 atTouch = sweep->velocities[i] + (float2)(0, step->gravity * path->seconds);
  const float2 arriving = turnedIn(frame.now, atTouch - velocityOfPoint(&frame, intersection.s01 + piece->a));

  // Another ball may have shifted this one over a line that it is flying away from. It still has to ask.
  const float parting = max(0.0f, inner(arriving, hit->normal.xy));
  if (parting > 0 && !fixture->atCentre) return true;
  const float2 presented = arriving - 2 * parting * hit->normal.xy;
  NEUTRON_VEL = (float3)(presented, 0);
  neutron = scatterAny(fixture->scattering, neutron, intersection, hit);
  path->counter = NEUTRON_COUNTER;

  count(components, fixture, COUNTER_HITS);
  sweep->tally.wallHits += !fixture->atCentre && NEUTRON_DIE == 0;
  if (hit->detected)
    countDetection(components, fixture, placeOf(step, point), atTouch, step->time - path->seconds);
  if (NEUTRON_DIE != 0) {
    count(components, fixture, COUNTER_ABSORBED);
    pushBack(step, components, fixture, -atTouch * hit->mass);
    noteSurface(sweep, i, flagOfHit(neutron, hit), -(int)hit->side * (int)(piece->component + 1),
                path->seconds);
    sweep->ids[i] = NO_BALL;
    sweep->velocities[i] = (float2)(0);
    return false;
  }
  if (NEUTRON_VX != presented.x || NEUTRON_VY != presented.y) {
    float2 change = turnedOut(frame.now, neutron.s34 - arriving);
    if (fixture->motion == MOTION_PISTON) {
      change /=
          1 + square(inner(turnedOut(frame.now, hit->normal.xy), fixture->axis)) * hit->mass / fixture->mass;
    }
    pushBack(step, components, fixture, change * hit->mass);
    sweep->positions[i] = shifted(step, sweep->positions[i], change * path->seconds);
    setVelocity(sweep, i, sweep->velocities[i] + change);
  }
  noteSurface(sweep, i, flagOfHit(neutron, hit), -(int)hit->side * (int)(piece->component + 1),
              path->seconds);
  return !fixture->atCentre || inner(neutron.s34, hit->normal.xy) > 0;
}

static Hit hitOf(const Sweep* sweep, const Components* components, const Piece* piece, uint i,
                 float16 neutron, float8 intersection, Geometry shape) {
  global const Fixture* fixture = &components->fixtures[piece->component];
  const Shape ball = shapeOf(sweep, i);
  const float3 outward = normalOfAny(piece->geometry, INTERSECTION_POS1, shape);
  const float side = dot(outward, NEUTRON_VEL) > 0 ? -1 : 1;
  return (Hit){outward * side,
               side,
               ball.radius,
               ball.mass,
               ownOrWorlds(fixture->restitution, sweep->step->restitution),
               sweep->ids[i],
               components->parameters + fixture->firstParameter,
               false,
               sweep->step->seed,
               sweep->step->stamp};
}

// Moves the start of the path to the hit, and lets the component act there.
static void takeHit(Sweep* sweep, const Components* components, uint index, uint i, Path* path,
                    float8 intersection) {
  const Step* step = sweep->step;
  const Piece piece = components->pieces[index - 1];
  global const Fixture* fixture = &components->fixtures[piece.component];
  global const Frame* frame = &components->frames[piece.component];
  const Shape ball = shapeOf(sweep, i);
  const Geometry shape = geometryOf(components, &piece, growthFor(fixture, ball.radius));
  const float16 neutron = asNeutron(step, frame, &piece, path, sweep->positions[i]);
  Hit hit = hitOf(sweep, components, &piece, i, neutron, intersection, shape);

  const float2 flown = separation(step, path->from, sweep->positions[i]) * (INTERSECTION_T1 / path->seconds);
  *path = (Path){shifted(step, path->from, flown), max(path->seconds - INTERSECTION_T1, 1e-6f * step->h),
                 path->counter, index, piece.component + 1};
  if (!isLeftToLaw(fixture) &&
      !scatterBall(sweep, components, &piece, i, path->from, path, neutron, intersection, &hit)) {
    return;
  }

  // Whatever shifts the ball has had, it must end on the side that it came from, and clear of rounding.
  const float16 onward = asNeutron(step, frame, &piece, path, sweep->positions[i]);
  float depth = -dot(onward.s345, hit.normal) * path->seconds;
  if (fixture->atCentre) {
    depth += 1e-4f * ball.radius + 5e-7f * length(intersection.s01 + piece.a);
  } else if (INTERSECTION_T1 == 0) {
    depth -= 0.5f * min(0.0f, gapToAny(piece.geometry, intersection.s01, shape).z);
  }
  if (depth > 0) lift(sweep, i, turnedOut(frame->now, hit.normal.xy) * depth);
}

// Monitors change nothing, so each looks at the stretch of path for itself, and two in one place both count.
static void passMonitors(Sweep* sweep, const Components* components, uint2 near, uint i, const Path* path,
                         float seconds) {
  const Step* step = sweep->step;
  for (uint k = near.x; k < near.y; ++k) {
    const Piece piece = components->pieces[components->listedPieces[k]];
    global const Fixture* fixture = &components->fixtures[piece.component];
    if (fixture->scattering != SCATTERING_MONITOR) continue;
    const float16 neutron =
        asNeutron(step, &components->frames[piece.component], &piece, path, sweep->positions[i]);
    const Geometry shape = geometryOf(components, &piece, 0);
    const float8 intersection = intersectAny(piece.geometry, neutron, INTERSECTION_NONE, shape);
    if (INTERSECTION_T1 >= seconds) continue;

    Hit hit = hitOf(sweep, components, &piece, i, neutron, intersection, shape);
    const float time = scatterMonitor(neutron, intersection, &hit).sa;
    const float2 flown =
        separation(step, path->from, sweep->positions[i]) * (INTERSECTION_T1 / path->seconds);
    const float2 velocity =
        sweep->velocities[i] + (float2)(0, step->gravity * (path->seconds - INTERSECTION_T1));
    count(components, fixture, COUNTER_HITS);
    if (hit.detected)
      countDetection(components, fixture, placeOf(step, shifted(step, path->from, flown)), velocity, time);
  }
}

static void tracePath(Sweep* sweep, const Components* components, uint2 near, uint i, int2 anchor) {
  const float radius = shapeOf(sweep, i).radius;
  Path path = {anchor, sweep->step->h, 0, 0, 0};
  for (int hits = 0; hits < MAX_HITS; ++hits) {
    float8 intersection = INTERSECTION_NONE;
    uint index = 0;
    bool monitored = false;
    for (uint k = near.x; k < near.y; ++k) {
      const uint candidate = components->listedPieces[k] + 1;
      const Piece piece = components->pieces[candidate - 1];
      if (components->fixtures[piece.component].scattering == SCATTERING_MONITOR) {
        monitored = true;
        continue;
      }
      const float16 neutron =
          asNeutron(sweep->step, &components->frames[piece.component], &piece, &path, sweep->positions[i]);
      const Geometry shape =
          geometryOf(components, &piece, growthFor(&components->fixtures[piece.component], radius));
      const float8 found = intersectAny(piece.geometry, neutron, intersection, shape);
      // The piece last hit may be hit again, but not at the point where that was.
      const bool isRepeat = candidate == path.previous &&
                            found.s3 * length(NEUTRON_VEL) <
                                0.01f * radius + 1e-6f * length(NEUTRON_POS + (float3)(piece.a, 0));
      if (found.s3 < INTERSECTION_T1 && found.s3 < path.seconds && !isRepeat) {
        intersection = found;
        index = candidate;
      }
    }
    if (monitored) passMonitors(sweep, components, near, i, &path, min(path.seconds, INTERSECTION_T1));
    if (!index) return;
    takeHit(sweep, components, index, i, &path, intersection);
    if (isRemoved(sweep, i)) return;
  }
  lift(sweep, i, separation(sweep->step, sweep->positions[i], path.from));
}
