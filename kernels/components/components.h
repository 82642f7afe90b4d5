// The scene's components as a kernel receives them, and the counters that balls share through atomics.
#pragma once
#include "bodies/poses.h"
#include "components/dispatch.h"
#include "components/frames.h"
#include "components/histogram.h"
#include "components/loads.h"
#include "layouts/matter.h"

typedef struct Components {
  global const ComponentParameters* table;
  global const Frame* frames;
  global const Primitive* primitives;
  global const uint *primitiveStarts, *listedPrimitives;
  global const PrimitiveGroup* groups;
  global const float* parameters;
  global uint* counters;
  global const Interaction* interactions;
  global const uchar* componentMaterials;
#ifdef BODIES
  global Mover* movers;
  global const uint* bodyGrid;  // its columns and rows, and then as primitiveStarts and listedPrimitives
#endif
} Components;

#ifdef BODIES
#define BODY_PARAMETERS , global const uint *bodyGrid, global Mover *movers
#define BODY_ARGUMENTS , movers, bodyGrid
#else
#define BODY_PARAMETERS
#define BODY_ARGUMENTS
#endif

// The world is cut into `squares`, each with a list of the primitives that a ball in it may meet.
#define COMPONENT_PARAMETERS                                                                               \
  const uint2 squares, global const uint *primitiveStarts, global const uint *listedPrimitives,            \
      global const PrimitiveGroup *primitiveGroups, global const Primitive *primitives,                    \
      global const ComponentParameters *table, global const Frame *frames, global const float *parameters, \
      global uint *counters BODY_PARAMETERS
#define BEGIN_COMPONENTS                                                                                 \
  {                                                                                                      \
    table, frames, primitives, primitiveStarts, listedPrimitives, primitiveGroups, parameters, counters, \
        interactions, componentMaterials BODY_ARGUMENTS                                                  \
  }

IN_CONTEXT Geometry geometryOf(const Components* components, const Primitive* primitive, float grow) {
  return (Geometry){primitive->b - primitive->a, primitive->size, grow,
                    components->parameters + components->table[primitive->component].firstShapeParameter};
}

// The direction from a primitive to a ball, and their gap, at the end of the step.
INLINE float3 gapToPiece(const Step* step, const Components* components, uint index, int2 position,
                         float radius) {
  const Primitive primitive = components->primitives[index];
  const Pose pose = components->frames[primitive.component].now;
  const float3 gap =
      gapToAny(primitive.geometry, inFrame(step, pose, position, middleOf(&primitive)) - primitive.a,
               geometryOf(components, &primitive, radius));
  return (float3)(turnedOut(pose, gap.xy), gap.z);
}

IN_CONTEXT void count(const Components* components, global const ComponentParameters* component,
                      uint counter) {
  atomic_inc(&components->counters[component->firstCounter + counter]);
}

IN_CONTEXT void countDetection(const Components* components, global const ComponentParameters* component,
                               float2 place, float2 velocity, float time) {
  count(components, component, COUNTER_DETECTED);
  count(components, component, COUNTER_HISTOGRAM + binOfValue(component, place, velocity, time, 0));
}

// Of balls that pass at once, the speed may be any one's.
IN_CONTEXT void notePass(const Components* components, global const ComponentParameters* monitor, float side,
                         float time, float speed) {
  global Passes* passes = (global Passes*)&components->counters[monitor->firstPasses] + (side > 0);
  const uint bits = as_uint(max(time, 0.0f));
  atomic_max(&passes->notFirst, ~bits);
  if (atomic_max(&passes->last, bits) <= bits) atomic_xchg(&passes->speed, as_uint(speed));
}

// `impulse` is what a ball received at `offset` from `position`, and `twist` what it got of a moment besides.
static void pushBack(const Step* step, const Components* components, uint index, float2 impulse,
                     int2 position, float2 offset, float twist) {
  global const ComponentParameters* component = &components->table[index];
#ifdef BODIES
  if (component->motion == MOTION_BODY) {
    global Mover* body = &components->movers[component->mover];
    const float moment = momentOf(separation(step, body->position, position) + offset, impulse) + twist;
    return addWideSums(body->pushes, (float3)(impulse, moment / body->reach) * -step->impulseScale);
  }
#endif
  const float2 arm = separation(step, components->frames[index].now.origin, position) + offset;
  addLoad(step, components->counters + component->firstLoad,
          -(float3)(impulse, momentOf(arm, impulse) + twist));
}

// The velocity, in the frame, at which a primitive that is being resized carries its surface near a point.
INLINE float2 growthAt(const Components* components, uint index, float2 point) {
  const Primitive own = components->primitives[index];
  const uint growth = WITH_EXTRAS ? components->table[own.component].growth : 0;
  if (growth == 0) return 0;
  const Primitive rate = components->primitives[growth + index];
  const float2 way = own.b - own.a, from = point - own.a;
  if (own.geometry == GEOMETRY_SEGMENT) {
    const float share = clamp(inner(from, way) / inner(way, way), 0.0f, 1.0f);
    return mix(rate.a, rate.b, share) + normalize(from - way * share) * rate.size;
  }
  if (own.geometry != GEOMETRY_ARC) return rate.a + normalize(from) * rate.size;
  return rate.a + normalize(from) *
                      (inner(rate.b - rate.a, normalize(way)) + sign(length(from) - length(way)) * rate.size);
}
