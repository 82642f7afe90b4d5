// Real water seeps between two faces that lie on each other, but no particle fits there. A box on the floor
// would be held down like a suction cup. So the dry part of such a face gets the pressure that is found at
// its two ends, and evenly between them.
#include "liquid/shores.h"

// In radii of a particle: a narrower gap has no room for one, and a wider one fills at once.
#define SHUT_GAP 1.0f
#define OPEN_GAP 2.7f

// The pressure at a point, from the particles within reach that have it in sight, and whether one is right
// there.
typedef struct Probe {
  float weight, pressure;  // the second is times the first
  uint isTouched;
} Probe;

INLINE void addToProbe(const Particle* own, global const Force* forces, int2 point, uint2 slots,
                       Probe* probe) {
  const Step* step = own->step;
  for (uint j = slots.x; j < slots.y; ++j) {
    if (!(own->materialIds[j] & IS_LIQUID) || own->ids[j] == NO_BALL) continue;
    const BallProperties other = own->properties[j & step->propertyMask];
    const float2 offset = separation(step, own->positions[j], point);
    const float distance = length(offset), area = M_PI_F * square(other.radius);
    const float weight = max(1 - square(distance / (LIQUID_REACH * own->law.radius)), 0.0f);
    if (weight == 0 || !isInSight(own, j, offset * max(1 - 0.5f * other.radius / distance, 0.0f))) continue;
    probe->weight += weight * area;
    probe->pressure += weight * (0.5f * forces[j].virial + other.mass * inner(step->gravity, offset));
    probe->isTouched |= distance < 1.2f * other.radius;
  }
}

#define PROBE(name, point)                                                                    \
  Probe name = {0};                                                                           \
  WITH_RUNS_AROUND(&step, &grid, point, 0, 0, LIQUID_REACH* law.radius + search.displacement, \
                   addToProbe(&crowd, forces, point, slots, &name))

// A stray drop gives less.
INLINE float pressureOf(Probe probe, float radius) {
  return max(probe.pressure, 0.0f) / max(probe.weight, 2 * M_PI_F * square(radius));
}

// The nearest flat surface of something else that faces an edge, at one point of that. Its rank is 0 if there
// is none.
INLINE Candidate coverOf(const Step* step, const Components* components, uint2 squares, const Primitive* edge,
                         float2 left, int2 point, float radius) {
  // Bodies rest a little inside each other, so a filled one looks from further within.
  const float inset = edge->flags & FILLED_ON_LEFT ? radius : edge->flags & FILLED_ON_RIGHT ? -radius : 0;
  point = shifted(step, point, left * inset);
  Candidate cover = {(float3)(0, 0, edge->size + OPEN_GAP * radius + fabs(inset))};
#define PIECE components->primitives[candidate.number - WALL_COUNT]
#define IS_OTHER_FACE               \
  (candidate.number < WALL_COUNT || \
   (PIECE.component != edge->component && PIECE.geometry == GEOMETRY_SEGMENT))
#define FACES(towards) \
  (towards > 0.9f ? !(edge->flags & FILLED_ON_RIGHT) : towards < -0.9f && !(edge->flags & FILLED_ON_LEFT))
  WITH_CANDIDATES(point, LIQUID_CORE * radius, cover.away.z,
                  if (IS_OTHER_FACE && FACES(inner(candidate.away.xy, left))) cover =
                      ((Candidate){candidate.away, candidate.number, 1, 1}))
  cover.away.z -= fabs(inset);
  return cover;
}

// After applyPressures. A work-item owns one of the points along an edge of a body, and the covered stretch
// that starts there, if one does.
KERNEL seepUnderBodies(LIQUID_PARAMETERS, const uint primitiveCount) {
  if (hasCollisionsLeft(status, &step)) return;
  const Grid grid = BEGIN_GRID;
  const Components components = BEGIN_COMPONENTS;
  const Particle crowd = {&step, positions,   velocities, ids, properties, materialIds,
                          flows, shoreCounts, shores,     0,   law};
  Pushes pushes = {(float4)(0)};
  FOR_EACH (index, SEEP_SAMPLES * primitiveCount) {
    const Primitive edge = primitives[index / SEEP_SAMPLES];
    global const ComponentParameters* body = &table[edge.component];
    if (edge.geometry != GEOMETRY_SEGMENT || body->motion != MOTION_BODY || body->atCentre) continue;
    const Pose pose = frames[edge.component].now;
    const int2 start = shiftedFar(&step, pose.origin, turnedOut(pose, edge.a));
    const float2 stride = turnedOut(pose, edge.b - edge.a) / SEEP_SAMPLES, along = normalize(stride);
    if (SEEP_SAMPLES * length(stride) < 2 * law.radius) continue;

    Candidate cover;
    uint dry = 0;
    const int first = index % SEEP_SAMPLES;
    int last = -1;
    // The point before comes second, since most are not covered themselves.
    for (int turn = 0; first + turn <= SEEP_SAMPLES; ++turn) {
      const int k = turn == 1 ? first - 1 : first + max(turn - 1, 0);
      if (k < 0) continue;
      const int2 point = shiftedFar(&step, start, stride * (k + 0.5f));
      const Candidate found =
          coverOf(&step, &components, squares, &edge, tangentOf(along), point, law.radius);
      if (turn == 1 && found.rank == 0) continue;
      if (turn == 1) dry = 0;
      if (turn == 1 || found.rank == 0) break;
      cover = found;
      last = k;
      dry |= 1U << k;
      if (found.away.z - edge.size < SHUT_GAP * law.radius) continue;
      const int2 middle = shifted(&step, point, found.away.xy * (-0.5f * (found.away.z + edge.size)));
      PROBE(inGap, middle)
      dry ^= inGap.isTouched << k;
    }
    if (dry == 0) continue;

    float2 ends = 0;
#pragma unroll 1
    for (int side = 0; side < 2; ++side) {
      const int2 point =
          shiftedFar(&step, start,
                     stride * (side ? last + 1 : first) + along * (side ? law.radius : -law.radius) -
                         cover.away.xy * edge.size);
      PROBE(atEnd, point)
      ends = (float2)(ends.y, pressureOf(atEnd, law.radius));
    }
    float2 total = 0;  // of the pressures, and of those times their places
    for (int k = first; k <= last; ++k)
      total += (float2)(1, k + 0.5f) *
               ((dry >> k & 1) * mix(ends.x, ends.y, (k + 0.5f - first) / (last + 1 - first)));
    if (!(total.x > 0)) continue;

    const int boundary = cover.number < WALL_COUNT
                             ? (int)cover.number
                             : -(int)primitives[cover.number - WALL_COUNT].component - 1;
    // Another body has an edge of its own there, which gives the other half.
    const float share = boundary < 0 && table[-boundary - 1].motion == MOTION_BODY ? 0.5f : 1;
    const float2 impulse = cover.away.xy * (share * total.x * length(stride) * step.h),
                 place = stride * (total.y / total.x);
    pushShoreBack(&step, &components, &pushes, (Shore){-cover.away.xy, .boundary = -(int)edge.component - 1},
                  -impulse, start, place);
    pushShoreBack(&step, &components, &pushes, (Shore){cover.away.xy, .boundary = boundary}, impulse, start,
                  place);
  }
  reportPushes(status, &step, pushes);
}
