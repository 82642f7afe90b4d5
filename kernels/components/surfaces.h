// A primitive as a Surface.
#pragma once
#include "components/components.h"
#include "laws/surface.h"

// In m. `point` is in the frame.
INLINE float roundingAt(const Step* step, float2 point, Geometry shape) {
  const float2 size = fabs(point) + fabs(shape.end);
  return 3e-7f * (size.x + size.y) + step->metresPerTick.x + step->metresPerTick.y;
}

// An edge's round ends are set back by this much, so that where two edges are flush, rounding cannot make a
// bump of the second one's end.
INLINE float seamDepth(const Step* step, float2 point, Geometry shape) {
  return SLOP * shape.grow + roundingAt(step, point, shape);
}

INLINE bool isBeyondEdge(float2 centre, Geometry shape) {
  const float along = inner(centre, shape.end);
  return along < 0 || along > inner(shape.end, shape.end);
}

// A quick test that most listed edges and pegs pass. A peg is an edge of no length.
INLINE bool isPlainlyFar(uint geometry, float2 centre, Geometry shape, float gap) {
  if (geometry != GEOMETRY_SEGMENT && geometry != GEOMETRY_SOLID_CIRCLE) return false;
  const float2 away = awayFromSegment(centre, shape);
  return inner(away, away) > square(shape.size + shape.grow + gap);
}

// 1/m: of the path of a ball that slides on the shape, positive where that is convex.
static float curvatureOf(uint geometry, float2 centre, float2 normal, Geometry shape) {
  if (geometry == GEOMETRY_SEGMENT) return isBeyondEdge(centre, shape) ? 1 / (shape.size + shape.grow) : 0;
  if (isArc(geometry) && isInGap(centre, shape)) return 1 / (shape.size + shape.grow);
  if (geometry < GEOMETRY_USER) {
    const float outward = inner(centre, normal);
    return fabs(outward) > 0.01f * shape.grow ? 1 / outward : 0;
  }
  const float2 aside = tangentOf(normal) * (0.05f * shape.grow);
  const float3 turn = normalOfAny(geometry, (float3)(centre + aside, 0), shape) -
                      normalOfAny(geometry, (float3)(centre - aside, 0), shape);
  return clamp(inner(turn.xy, aside) / (2 * inner(aside, aside)), -1 / shape.grow, 1 / shape.grow);
}

// The material in which a ball of this material meets a component.
INLINE Material materialOn(const Step* step, const Components* components, uint materialId, uint index) {
  if (HAS_TABLE(components))
    return materialIn(step, components->interactions + materialId * MATERIAL_COLUMNS +
                                components->componentMaterials[index]);
  const float restitution = components->table[index].restitution,
              friction = components->table[index].friction;
  return (Material){restitution < 0 ? step->material.restitution : restitution,
                    friction < 0 ? step->material.friction : friction, step->material.rollingResistance,
                    friction < 0 ? step->material.friction : friction};
}

// A ball, where it meets a primitive.
typedef struct Meeting {
  int2 position;
  float2 velocity;
  float radius;
  float since;    // s before the end of the step
  float2 centre;  // relative to the primitive
  float2 normal;  // in its frame
} Meeting;

// Each ball that rests on a body finds its force by itself, as if it had only its share of the body's mass
// (Tonge, Benevolenski and Voroshilov 2012). A piston has an `axis`. `arm` ends at the ball's centre.
INLINE void yieldAsBody(Surface* surface, global const Mover* body, float2 axis, float2 arm, float radius) {
  // A push along the normal also slides the body's surface, and the other way round.
  const float2 margins = (float2)(1.2f, 3);
  const float2 normal = surface->normal,
               levers = (float2)(momentOf(arm, normal), inner(arm, normal) - radius);
  const float2 along = any(axis != 0) ? (float2)(inner(axis, normal), momentOf(normal, axis)) : (float2)(1);
  surface->isBody = true;
  surface->yield = (along * along * body->yield.x + levers * levers * body->yield.z) * margins *
                   (float)max(body->sharers, 1U);
  surface->acceleration = velocityAtArm(body->first, arm) - square(surface->spin) * arm;
}

static Surface surfaceOfPrimitive(const Step* step, const Components* components, uint index, uint materialId,
                                  Meeting meeting) {
  const Primitive primitive = components->primitives[index];
  global const ComponentParameters* component = &components->table[primitive.component];
  global const Frame* frame = &components->frames[primitive.component];
  const Pose pose =
      meeting.since > 0 && component->motion != MOTION_NONE ? poseAt(step, frame, meeting.since) : frame->now;
  const float2 normal = turnedOut(pose, meeting.normal),
               arm = armTo(step, pose, meeting.position, middleOf(&primitive));
  const float spin = frame->spin;
  float2 velocity = velocityAt(component, frame, meeting.since) + spin * tangentOf(arm);
  if (WITH_EXTRAS) velocity += turnedOut(pose, growthAt(components, index, meeting.centre + primitive.a));

  Surface surface = {.normal = normal,
                     .velocity = velocity - spin * meeting.radius * tangentOf(normal),
                     .acceleration = component->axis * frame->acceleration - square(spin) * arm,
                     .spin = spin,
                     .material = materialOn(step, components, materialId, primitive.component),
                     .id = FIRST_OBSTACLE_ID + WALL_COUNT + index,
                     .boundary = -(int)primitive.component - 1,
                     .belt = -component->belt};
#ifdef BODIES
  if (component->motion == MOTION_BODY)
    yieldAsBody(&surface, &components->movers[component->mover], component->axis,
                arm - turnedOut(pose, components->movers[component->mover].centre), meeting.radius);
#endif
  if (component->scattering != SCATTERING_SOLID || component->atCentre) return surface;
  const float passing = inner(meeting.velocity - velocity, tangentOf(normal));
  const float curvature = curvatureOf(primitive.geometry, meeting.centre, meeting.normal,
                                      geometryOf(components, &primitive, meeting.radius));
  surface.opening = passing * (2 * spin + curvature * passing);
  return surface;
}
