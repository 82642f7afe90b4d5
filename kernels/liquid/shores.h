// Walls and components, as a particle meets them. It takes the nearest for a straight shore with solid
// behind it, and one more where that stands out in front, as in a corner.
#pragma once
#include "laws/surface.h"
#include "liquid/last_row.h"
#include "liquid/pairs.h"
#ifdef COMPONENTS
#include "components/surfaces.h"
#endif

// A wall's number, or a primitive's plus WALL_COUNT, with the direction from it and its distance.
typedef struct Candidate {
  float3 away;
  uint number;
  float weight, rank;
  uint unused;
} Candidate;

#ifdef COMPONENTS
// Only a solid surface is a shore. Any other, such as a drain, is left to collideWalls. `core` may
// be any small length.
INLINE bool findPiece(const Step* step, const Components* components, uint index, int2 position, float core,
                      float reach, Candidate* found) {
  const Primitive primitive = components->primitives[index];
  if (components->table[primitive.component].scattering != SCATTERING_SOLID) return false;
  const Pose pose = components->frames[primitive.component].now;
  const float2 centre = inFrame(step, pose, position, middleOf(&primitive)) - primitive.a;
  const Geometry shape = geometryOf(components, &primitive, core);
  if (isPlainlyFar(primitive.geometry, centre, shape, reach - core)) return false;
  const float3 gap = gapToAny(primitive.geometry, centre, shape);
  *found = (Candidate){(float3)(turnedOut(pose, gap.xy), gap.z + core), WALL_COUNT + index, 1};
  return found->away.z < reach;
}

#define WITH_PIECES(position, core, reach, statement)                                                     \
  for (Near near = nearOf(step, components, squares, position); hasNearSolid(step, components, &near);) { \
    Candidate candidate;                                                                                  \
    if (findPiece(step, components, nextNear(components, &near), position, core, reach, &candidate))      \
      statement;                                                                                          \
  }
#else
#define WITH_PIECES(position, core, reach, statement)
#endif

// Runs the statement for each `candidate` that is nearer than `reach`.
#define WITH_CANDIDATES(position, core, reach, statement)                                                  \
  WITH_PIECES(position, core, reach, statement)                                                            \
  if (!isClear(position,                                                                                   \
               WALL_TICKS - 256 - convert_int2(min(1.001f * (reach)*step->ticksPerMetre, 0x1p30f)))) {     \
    _Pragma("unroll") for (int wall = 0; wall < WALL_COUNT; ++wall) {                                      \
      const Candidate candidate = {(float3)(wallNormal(wall), wallGap(step, position, 0, wall)), wall, 1}; \
      if (hasWall(step, wall) && candidate.away.z < (reach)) statement;                                    \
    }                                                                                                      \
  }

// An edge has two sides, but it pushes a particle that has passed it back out of a solid. See liquid/pinch.h.
INLINE Candidate fromOutside(const Components* components, Candidate found, float deepest) {
#ifdef COMPONENTS
  if (found.number < WALL_COUNT || found.away.z > deepest) return found;
  const Primitive edge = components->primitives[found.number - WALL_COUNT];
  if (!(edge.flags & IS_SOLID)) return found;
  const float2 along = turnedOut(components->frames[edge.component].now, normalize(edge.b - edge.a));
  if (momentOf(along, found.away.xy) * (edge.flags & FILLED_ON_LEFT ? 1 : -1) > 0.999f)
    return (Candidate){-found.away, found.number, found.weight};
#endif
  return found;
}

INLINE void keepNearer(Candidate* best, uint* found, Candidate candidate) {
  if ((*found)++ == 0 || candidate.away.z < best->away.z) *best = candidate;
}

// It counts by how far its nearest point lies in front of the first shore.
INLINE void keepSecond(Candidate* best, Candidate first, Candidate candidate, float reach) {
  const float behind =
      candidate.away.z * inner(first.away.xy, candidate.away.xy) / max(first.away.z, 1e-3f * reach);
  const float weight = clamp(1 - behind, 0.0f, 1.0f);
  const float rank = weight > 0.01f ? weight * square(reach - candidate.away.z) : 0;
  if (candidate.number != first.number && rank > best->rank)
    *best = (Candidate){candidate.away, candidate.number, weight, rank};
}

// It lacks its slope.
INLINE Shore shoreOf(const Particle* own, const Components* components, Candidate found) {
  const Step* step = own->step;
  Surface surface = surfaceOfWall(step, found.number, 0, step->material);
  int boundary = found.number;
#ifdef COMPONENTS
  if (found.number >= WALL_COUNT) {
    const uint index = found.number - WALL_COUNT;
    const Primitive primitive = components->primitives[index];
    const Pose pose = components->frames[primitive.component].now;
    const float2 centre = inFrame(step, pose, own->position, middleOf(&primitive)) - primitive.a;
    surface = surfaceOfPrimitive(
        step, components, index, own->material,
        (Meeting){own->position, own->velocity, found.away.z, 0, centre, turnedIn(pose, found.away.xy)});
    boundary = surface.boundary;
  }
#endif
  return (Shore){
      found.away.xy,
      surface.velocity + tangentOf(found.away.xy) * surface.belt - surface.acceleration * (0.5f * step->h),
      found.away.z,
      0,
      found.weight,
      boundary};
}

// The velocity of its drift in this step.
INLINE float2 driftOf(const Step* step, float2 velocity) {
  return velocity - step->gravity * (0.5f * step->h);
}

// Notes them in `shores`, and returns what goes in shoreCounts.
INLINE uint findShores(const Particle* own, const Components* components, uint2 squares, global Shore* shores,
                       Crowding* crowding) {
  const Step* step = own->step;
  const float reach = LIQUID_REACH * own->radius, core = LIQUID_CORE * own->radius;
  Candidate nearest = {(float3)(0)}, second = {(float3)(0)};
  uint found = 0;
  WITH_CANDIDATES(own->position, core, reach, keepNearer(&nearest, &found, candidate))
  if (found == 0) return 0;
  nearest = fromOutside(components, nearest, reach);
  if (found > 1) {
    WITH_CANDIDATES(own->position, core, reach,
                    keepSecond(&second, nearest, fromOutside(components, candidate, 1.2f * core), reach))
  }
  const uint count = second.rank > 0 ? 2 : 1;
  // Two shores that cross share some of what they cover.
  const float crossing = count > 1 ? fabs(momentOf(nearest.away.xy, second.away.xy)) : 0;
  const float2 covered = (float2)(shareBeyond(nearest.away.z / reach),
                                  count > 1 ? second.weight * shareBeyond(second.away.z / reach) : 0);
  crowding->share += covered.x + covered.y - crossing * covered.x * covered.y;
  uint shade = 0;
#pragma unroll 1
  for (uint k = 0; k < count; ++k) {
    // A choice between the whole structs would keep them in memory on NVIDIA.
    const Candidate chosen = {k ? second.away : nearest.away, k ? second.number : nearest.number,
                              k ? second.weight : 1};
    Shore shore = shoreOf(own, components, chosen);
    const float parting = inner(driftOf(step, own->velocity) - shore.velocity, shore.normal);
    const float factor = shore.weight * (1 - crossing * (k ? covered.x : covered.y)) / reach;
    crowding->rate -= parting * factor * slopeOfShare((shore.distance - 0.5f * step->h * parting) / reach);
    shore.slope = factor * slopeOfShare(shore.distance / reach);
    shores[2UL * own->i + k] = shore;
    shade |= shore.boundary < 0 ? IS_SHADED : 0;
  }
  return count | shade;
}

// `impulse` is what a particle has received from a shore, whose nearest point lies at `offset` from
// `position`.
INLINE void pushShoreBack(const Step* step, const Components* components, Pushes* pushes, Shore shore,
                          float2 impulse, int2 position, float2 offset) {
  if (shore.boundary >= 0) {
    const int4 isWall = (int4)(shore.boundary) == (int4)(0, 1, 2, 3);
    pushes->onWalls += select((float4)(0), (float4)(inner(impulse, shore.normal)), isWall);
    pushes->alongWalls -= select((float4)(0), impulse.yyxx, isWall);
    return;
  }
#ifdef COMPONENTS
  const uint index = -shore.boundary - 1;
  pushes->onComponents += inner(impulse, shore.normal);
  pushBack(step, components, index, impulse, position, offset, 0);
  global WideSum* sums = (global WideSum*)(components->counters + components->table[index].firstLiquidLoad);
  addWide(sums, convert_long_rte(-impulse.x * step->loadScale));
  addWide(sums + 1, convert_long_rte(-impulse.y * step->loadScale));
#endif
}

INLINE void addPushOfShores(const Particle* own, const Components* components, Pushes* pushes, uint count,
                            float2 unlike, Push* all) {
  const Step* step = own->step;
#pragma unroll 1
  for (uint k = 0; k < count; ++k) {
    Shore shore = own->shores[2UL * own->i + k];
    shore.slope *= peelingOf(shore, unlike);
    Push push = pushOfSurface(own, shore, driftOf(step, own->velocity) - shore.velocity);
    if (count > 1)
      push.force += drainingOf(own, components, shore, own->shores[2UL * own->i + 1 - k], push.force);
    *all = (Push){all->force + push.force, all->energy + push.energy, all->virial + push.virial};
    if (any(push.force != 0))
      pushShoreBack(step, components, pushes, shore, push.force * step->h, own->position,
                    shore.normal * -shore.distance);
  }
}
