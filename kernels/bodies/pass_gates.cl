#include "components/components.h"
#include "status.h"

INLINE int2 centreOfMass(const Step* step, Pose pose, global const Mover* body) {
  return shiftedFar(step, pose.origin, turnedOut(pose, body->centre));
}

// A monitor counts a body when its centre of mass crosses, as it does a ball. It comes right after the
// mechanism's turn. A work-item owns its bodies, and changes only counters.
KERNEL passGates(const Step step, global EpochStatus* status, const uint isEarly, const uint bodyCount,
                 global const uint* bodies, const uint gateCount, global const Primitive* gates,
                 COMPONENT_PARAMETERS) {
  if (isEarly ? isHalted(status, &step) : hasCollisionsLeft(status, &step)) return;
  const Components components = {.table = table, .parameters = parameters, .counters = counters};
  FOR_EACH (k, bodyCount) {
    global const Mover* body = &movers[bodies[k]];
    const int2 from = centreOfMass(&step, frames[body->component].before, body),
               to = centreOfMass(&step, frames[body->component].now, body);
    const float2 way = separation(&step, from, to);
    for (uint index = 0; index < gateCount; ++index) {
      const Primitive gate = gates[index];
      global const ComponentParameters* monitor = &table[gate.component];
      global const Frame* frame = &frames[gate.component];
      const float2 arm = armTo(&step, frame->before, from, middleOf(&gate)),
                   start = turnedIn(frame->before, arm),
                   end = turnedIn(frame->now,
                                  arm + way - separation(&step, frame->before.origin, frame->now.origin));
      float16 neutron = (float16)(0);
      NEUTRON_POS = (float3)(start, 0);
      NEUTRON_VEL = (float3)((end - start) * step.inverseH, 0);
      const Geometry shape = geometryOf(&components, &gate, 0);
      const float8 intersection =
          intersectPrimitive(&gate, neutron, (float8)(0, 0, 0, FLT_MAX, 0, 0, 0, FLT_MAX), shape, 0);
      if (!(INTERSECTION_T1 < step.h) || gate.component == body->component) continue;

      const float side = dot(normalOfAny(gate.geometry, INTERSECTION_POS1, shape), NEUTRON_VEL) > 0 ? -1 : 1;
      count(&components, monitor, COUNTER_HITS);
      if (parameters[monitor->firstParameter] * side < 0) continue;
      // The drift has the velocity of the middle of the step.
      const float2 velocity = way * step.inverseH + body->first.xy * (INTERSECTION_T1 - 0.5f * step.h);
      const float time = step.time - step.h + INTERSECTION_T1;
      const float2 place = placeOf(&step, shifted(&step, from, way * (INTERSECTION_T1 * step.inverseH)));
      countDetection(&components, monitor, place, velocity, time);
      notePass(&components, monitor, side, time, length(velocity));
    }
  }
}
