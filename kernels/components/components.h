// The scene's components as a kernel receives them, and the counters that balls share through atomics.
#pragma once
#include "components/dispatch.h"
#include "components/frames.h"
#include "components/histogram.h"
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
} Components;

// The world is cut into `squares`, each with a list of the primitives that a ball in it may meet.
#define COMPONENT_PARAMETERS                                                                               \
  const uint2 squares, global const uint *primitiveStarts, global const uint *listedPrimitives,            \
      global const PrimitiveGroup *primitiveGroups, global const Primitive *primitives,                    \
      global const ComponentParameters *table, global const Frame *frames, global const float *parameters, \
      global uint *counters

#define BEGIN_COMPONENTS                                                                                 \
  {                                                                                                      \
    table, frames, primitives, primitiveStarts, listedPrimitives, primitiveGroups, parameters, counters, \
        interactions, componentMaterials                                                                 \
  }

static Geometry geometryOf(const Components* components, const Primitive* primitive, float grow) {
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

static void count(const Components* components, global const ComponentParameters* component, uint counter) {
  atomic_inc(&components->counters[component->firstCounter + counter]);
}

static void countDetection(const Components* components, global const ComponentParameters* component,
                           float2 place, float2 velocity, float time) {
  count(components, component, COUNTER_DETECTED);
  count(components, component, COUNTER_HISTOGRAM + binOfValue(component, place, velocity, time, 0));
}

// Of balls that pass at once, the speed may be any one's.
static void notePass(const Components* components, global const ComponentParameters* monitor, float side,
                     float time, float speed) {
  global Passes* passes = (global Passes*)&components->counters[monitor->firstPasses] + (side > 0);
  const uint bits = as_uint(max(time, 0.0f));
  atomic_max(&passes->notFirst, ~bits);
  if (atomic_max(&passes->last, bits) <= bits) atomic_xchg(&passes->speed, as_uint(speed));
}

// `impulse` is what a ball received.
static void pushBack(const Step* step, const Components* components,
                     global const ComponentParameters* component, float2 impulse) {
  if (component->motion != MOTION_PISTON) return;
  const int units = roundTicks(-inner(impulse, component->axis) / (component->mass * pistonSpeedUnit(step)));
  if (units) atomic_add(&components->counters[component->firstCounter + COUNTER_IMPULSE], as_uint(units));
}
