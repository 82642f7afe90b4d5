// A ball's path in one step, and the first thing that it meets. As in RAMP, the ball is presented to every
// geometry kernel as a neutron, here in registers.
//
// The path runs from the ball's anchor, so it includes the shifts that other balls gave it, and has no gaps
// for a thin wall or a monitor to slip through.
#pragma once
#include "components/find_surface.h"
#include "components/near.h"

// In radii. A surface that holds a ball stops its path only this deep, as a last defence. It is softer if it
// is a body, or if the ball is tied or soft.
#define GUARD_DEPTH 0.01f
#define SOFT_GUARD_DEPTH 0.4f

typedef struct Path {
  int2 from;
  float seconds;           // from there to the end of the step
  float counter;           // of random draws
  uint previous;           // the id of the surface last hit
  uint previousComponent;  // from 1
  uint isHeld;             // its impacts on solids are left to the end of the step
  uint passed;             // the turn of the line that it has just gone through, or 0
  uint isTied;
} Path;

typedef struct Crossing {
  float8 intersection;
  uint id;  // as in Surface, or 0 for none
  uint isMonitored;
  uint isAtCentre;
} Crossing;

INLINE float guardDepthOf(const Step* step, const Path* path, bool isOnBody) {
  return isSoft(step) || (WITH_MATERIALS && (path->isTied || isOnBody)) ? SOFT_GUARD_DEPTH : GUARD_DEPTH;
}

static float growthFor(const Step* step, const Path* path, global const ComponentParameters* component,
                       float radius) {
  if (component->atCentre) return 0;
  return path->isHeld && isLeftToLaw(component)
             ? (1 - guardDepthOf(step, path, component->motion == MOTION_BODY)) * radius
             : radius;
}

// Among surfaces that lie on one another, the one with the lower turn acts first. It is never 0.
INLINE uint turnAmongSurfaces(global const ComponentParameters* component, uint index) {
  return component->precedence << 28 | (index + 1);
}

// In s: two hits that are closer together than this are in one place, for all that rounding lets us tell.
INLINE float doubtOf(const Step* step, float16 neutron, Geometry shape) {
  return 4 * roundingAt(step, neutron.s01, shape) / max(lengthOf(neutron.s34), 1e-20f);
}

// The path as a straight flight, in the component's frame.
INLINE float16 asNeutron(const Step* step, const Components* components, uint index,
                         const Primitive* primitive, const Path* path, int2 to) {
  global const Frame* frame = &components->frames[primitive->component];
  const float2 arm = armTo(step, frame->now, path->from, middleOf(primitive)),
               now = turnedIn(frame->now, arm);
  float2 start = now;
  if (frame->spin != 0 || any(frame->before.origin != frame->now.origin)) {
    const Pose then = poseAt(step, frame, path->seconds);
    start = turnedIn(then, arm + separation(step, then.origin, frame->now.origin));
  }
  if (WITH_EXTRAS) start += growthAt(components, index, start) * path->seconds;
  const float2 travel = now - start + turnedIn(frame->now, separation(step, path->from, to));
  float16 neutron = (float16)(0);
  NEUTRON_POS = (float3)(start, 0);
  NEUTRON_VEL = (float3)(travel / path->seconds, 0);
  NEUTRON_P = 1;
  NEUTRON_TOF = step->time - path->seconds;
  NEUTRON_COUNTER = path->counter;
  NEUTRON_PREVIOUS = path->previousComponent;
  return neutron;
}

// As INTERSECTION_NONE, whose time a step of a very slow world could exceed.
#define NEVER 1e30f
INLINE float8 noneBefore(float time) {
  return (float8)(0, 0, 0, time, 0, 0, 0, time);
}

// The time by which a hit on an edge competes with others: for a round end, that at which it is met once it
// is set back. See seamDepth.
static float timeSetBack(const Step* step, const Primitive* primitive, float16 neutron, float8 found,
                         Geometry shape) {
  if (primitive->geometry != GEOMETRY_SEGMENT || shape.grow == 0 || !isBeyondEdge(found.s01, shape))
    return found.s3;
  const float2 end = inner(found.s01, shape.end) < 0 ? (float2)(0) : shape.end;
  const float radius = shape.size + shape.grow - seamDepth(step, found.s01 + primitive->a, shape);
  const float2 times = crossCircle(neutron, end, radius);
  return times.x + times.y > 0 ? max(times.x, 0.0f) : NEVER;
}

// Walls are set back too, so that a component that lies along one is met first, however it is rounded.
static void crossWalls(const Step* step, const Path* path, int2 to, float radius, float earliest,
                       Crossing* crossing) {
  if (path->isHeld) radius *= 1 - guardDepthOf(step, path, false);
  const float setBack =
      SLOP * radius + 3e-7f * (2.0f * WALL_TICKS) * (step->metresPerTick.x + step->metresPerTick.y);
#pragma unroll
  for (int wall = 0; wall < WALL_COUNT; ++wall) {
    const float end = wallGap(step, to, radius, wall);
    if (!hasWall(step, wall) || end >= -setBack || path->previous == FIRST_OBSTACLE_ID + wall) continue;
    const float start = wallGap(step, path->from, radius, wall) - speedOfWall(step, wall) * path->seconds;
    if (end >= start) continue;
    const float2 times = max(start + (float2)(0, setBack), 0.0f) * (path->seconds / (start - end));
    if (times.y >= earliest) continue;
    earliest = times.y;
    crossing->intersection.s3 = times.x;
    crossing->id = FIRST_OBSTACLE_ID + wall;
    crossing->isAtCentre = false;
  }
}

// Only a solid lets a particle of liquid come as near as its core. A drain between two rows must touch one.
INLINE float radiusAgainst(const SolverContext* solver, uint i, global const ComponentParameters* component,
                           float radius) {
#ifdef WITH_LIQUID
  if (component->scattering != SCATTERING_SOLID && solver->materialIds[i] & IS_LIQUID)
    return 1.1f / LIQUID_CORE * radius;
#endif
  return radius;
}

IN_CONTEXT Crossing firstCrossing(const SolverContext* solver, const Components* components,
                                  const Near allNear, int2 clear, uint i, const Path* path) {
  Near near = allNear;
  const Step* step = solver->step;
  const float radius = ballOf(solver, i).radius;
  const int2 to = solver->positions[i];
  Crossing crossing = {noneBefore(NEVER), 0, false, false};
  uint firstTurn = 0;
  float earliest = path->seconds;
  while (hasNear(step, components, &near)) {
    const uint index = nextNear(components, &near), id = FIRST_OBSTACLE_ID + WALL_COUNT + index;
    const Primitive primitive = components->primitives[index];
    global const ComponentParameters* component = &components->table[primitive.component];
    if (component->scattering == SCATTERING_MONITOR) {
      crossing.isMonitored = true;
      continue;
    }
    float16 neutron = asNeutron(step, components, index, &primitive, path, to);
    const Geometry shape =
        geometryOf(components, &primitive,
                   growthFor(step, path, component, radiusAgainst(solver, i, component, radius)));
    // A radius to spare covers the rounding.
    const float travel = (fabs(NEUTRON_VX) + fabs(NEUTRON_VY)) * path->seconds;
    if (isPlainlyFar(primitive.geometry, neutron.s01 - primitive.a, shape, travel + radius)) continue;
    // From on a line, look from a little behind for those whose turn is to come, and from ahead for the
    // others.
    const uint turn = turnAmongSurfaces(component, index);
    const float doubt = doubtOf(step, neutron, shape);
    const float start = !path->passed || !component->atCentre ? 0 : turn > path->passed ? -doubt : doubt;
    neutron.s01 += neutron.s34 * start;
    const float latest = min(earliest + doubt, path->seconds) - start;
    float8 found = intersectPrimitive(&primitive, neutron, noneBefore(latest), shape,
                                      roundingAt(step, neutron.s01, shape));
    if (!(found.s3 < latest)) continue;
    found.s37 = max(found.s37 + start, 0.0f);
    // The primitive last hit may be hit again, but not at the point where that was.
    const bool isRepeat = id == path->previous &&
                          found.s3 * lengthOf(neutron.s34) < 0.01f * radius + 1e-6f * lengthOf(neutron.s01);
    neutron.s01 -= primitive.a;
    const float time = timeSetBack(step, &primitive, neutron, found, shape);
    const bool goesByTurn = firstTurn && fabs(time - earliest) < doubt &&
                            (component->atCentre || firstTurn >> 28 != component->precedence);
    if (isRepeat || !(goesByTurn ? turn < firstTurn : time < earliest)) continue;
    earliest = min(time, path->seconds);
    firstTurn = turn;
    crossing.intersection = found;
    crossing.id = id;
    crossing.isAtCentre = component->atCentre;
  }
  if (!isClear(to, clear)) crossWalls(step, path, to, radius, earliest, &crossing);
  return crossing;
}
