#include "components/frames.h"
#include "hits/effects.h"
#include "status.h"

// In m: how far a point of the frame lies beyond the middle line of a shape. It is negative inside.
static float distanceBeyond(global const Enclosure* shape, global const float4* edges, float2 point) {
  float nearest = FLT_MAX;
  bool isInside = false;
  for (uint k = shape->firstEdge; k < shape->firstEdge + shape->edges; ++k) {
    const float2 a = edges[k].xy - point, b = edges[k].zw - point, way = b - a;
    const float along = clamp(-inner(a, way) / max(inner(way, way), FLT_MIN), 0.0f, 1.0f);
    nearest = min(nearest, length(a + way * along));
    if ((a.y > 0) != (b.y > 0) && (momentOf(a, b) > 0) == (way.y > 0)) isInside = !isInside;
  }
  return isInside ? -nearest : nearest - shape->radius;
}

// Lists the balls that have got wholly out of a shape that their centre was in. Each ball has a mark for each
// shape, by its place among the `known` ids, so one that only touches a shape from outside never counts. A
// work-item owns its balls and their marks.
KERNEL findLeavers(STEP_AND_SOLVER_ARRAYS, global EpochStatus* status, global const Frame* frames,
                   global const HitRule* rules, global ListedHit* listed, const uint halts,
                   global const Enclosure* shapes, const uint shapeCount, global const float4* edges,
                   global const uint* known, const uint knownCount, global uchar* marks) {
  if (isHalted(status, &step) || knownCount == 0) return;
  FOR_EACH (i, step.count) {
    const uint place = placeAmongIds(ids[i], known, knownCount);
    if (known[place] != ids[i]) continue;
    const float radius = properties[i & step.propertyMask].radius;
    for (uint k = 0; k < shapeCount; ++k) {
      global const Enclosure* shape = &shapes[k];
      global const HitRule* rule = &rules[shape->component];
      if (!rule->watches) continue;
      const Pose pose = frames[shape->component].now;
      const float2 point = inFrame(&step, pose, positions[i], (float2)(0));
      const float beyond = distanceBeyond(shape, edges, point);
      // Where the next ring is too close for a ball to get wholly out, it need only get nearly as far as it
      // can.
      const float out = max(shape->halfThickness + min(radius, shape->room - 1.5f * radius),
                            -shape->halfThickness - 0.5f * radius);
      global uchar* wasInside = &marks[(size_t)place * shapeCount + k];
      // One that starts in a gap may have been saved on its way out.
      if (beyond < min(step.time < 1.5f * step.h ? FLT_MAX : 0, out - 0.25f * radius)) *wasInside = 1;
      if (beyond <= out || !*wasInside) continue;
      *wasInside = 0;
      if (length(velocities[i]) < rule->minSpeed || step.time < rule->readyAt) continue;
      listHit(listed, &step, ids[i], shape->component, FOR_RULE, 0, turnedOut(pose, point));
      if (halts) atomic_or(&flagsOf(status, &step)->stop, NEEDS_PLAN);
    }
  }
}
