// What a ball does about the primitives of components that are listed near it.
#pragma once
#include "components/trace.h"
#include "laws/chosen.h"

// Hands a primitive to the law, as if it were a wall.
static void meetPrimitive(SolverContext* solver, const Components* components, uint index, uint i) {
  const Step* step = solver->step;
  const Primitive primitive = components->primitives[index];
  global const ComponentParameters* component = &components->table[primitive.component];
  if (LAW == LAW_CONTACT ? !isLeftToLaw(component) : component->atCentre) return;
  const Frame frame = components->frames[primitive.component];
  const Geometry shape = geometryOf(components, &primitive, ballOf(solver, i).radius);
  const float2 centre = inFrame(step, frame.now, solver->positions[i]) - primitive.a;
  const float3 gap = gapToAny(primitive.geometry, centre, shape);
  if (!(gap.z < step->reach)) return;

  const float2 velocity = velocityOfPoint(&frame, centre + primitive.a - gap.xy * shape.grow);
  const float2 relative = turnedIn(frame.now, solver->velocities[i] - velocity);
  const float approach = -inner(relative, gap.xy);
  float2 touchNormal = gap.xy;
  if (gap.z < 0 && approach > 0) {
    touchNormal = gapToAny(primitive.geometry, centre - relative * min(step->h, -gap.z / approach), shape).xy;
  }
  const Surface surface = {turnedOut(frame.now, gap.xy),
                           turnedOut(frame.now, touchNormal),
                           velocity,
                           gap.z,
                           frame.spin,
                           ownOrWorlds(component->restitution, step->restitution),
                           ownOrWorlds(component->friction, step->friction),
                           FIRST_OBSTACLE_ID + WALL_COUNT + index,
                           -(int)primitive.component - 1};
  const uint hitsBefore = solver->counters.wallHits;
  const float impulse = meetSurface(solver, i, surface);
  if (LAW != LAW_CONTACT) return;
  pushBack(step, components, component, surface.normal * impulse);
  if (solver->counters.wallHits != hitsBefore) count(components, component, COUNTER_HITS);
}

static void meetComponents(SolverContext* solver, const Components* components, uint2 near, uint i,
                           int2 anchor, bool traceOnly) {
#if LAW == LAW_ELASTIC || LAW == LAW_CONTACT
  tracePath(solver, components, near, i, anchor);
#endif
#if LAW != LAW_ELASTIC
  for (uint k = near.x; k < near.y && !traceOnly && !isRemoved(solver, i); ++k)
    meetPrimitive(solver, components, components->listedPrimitives[k], i);
#endif
}
