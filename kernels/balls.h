// The ball buffers as every kernel receives them, and arithmetic on positions in ticks.
#pragma once

#include "layouts/matter.h"
#include "layouts/step.h"
#include "work.h"

#define AS_BALL_PARAMETER(Type, name, key, Number, feature) , global Type* name
#define AS_BALL_ARGUMENT(Type, name, key, Number, feature) , name
#define STEP_AND_BALLS const Step step BALL_ARRAYS(AS_BALL_PARAMETER)
#define STEP_AND_SOLVER_ARRAYS const Step step SOLVER_ARRAYS(AS_BALL_PARAMETER)

INLINE float square(float x) {
  return x * x;
}

INLINE float inner(float2 a, float2 b) {
  return a.x * b.x + a.y * b.y;
}

// A quarter turn anticlockwise.
INLINE float2 tangentOf(float2 normal) {
  return (float2)(-normal.y, normal.x);
}

INLINE float momentOf(float2 arm, float2 force) {
  return arm.x * force.y - arm.y * force.x;
}

// From a to b in metres, by the shortest way round a periodic axis.
INLINE float2 separation(const Step* step, int2 a, int2 b) {
  return convert_float2(as_int2(as_uint2(b) - as_uint2(a))) * step->metresPerTick;
}

INLINE float separationSquared(const Step* step, int2 a, int2 b) {
  const float2 apart = separation(step, a, b);
  return inner(apart, apart);
}

INLINE bool isLiquid(const Step* step, global const ushort* materialIds, uint i) {
  return step->hasLiquid && materialIds[i] & IS_LIQUID;
}

// Whether a ball owns its contact with another. See ContactLink.
INLINE bool ownsContact(float radius, uint id, float otherRadius, uint otherId) {
  return radius < otherRadius || (radius == otherRadius && id < otherId);
}

// Each step writes the even or the odd entries of the contact log, which count from 1.
INLINE bool isOfThisStep(const Step* step, uint entry) {
  return (entry - 1) % 2 == step->stamp % 2;
}

// Where an id is among some that rise, if it is there at all.
INLINE uint placeAmongIds(uint id, global const uint* rising, uint count) {
  uint low = 0;
  for (uint left = count; left > 1; left -= left / 2) low += rising[low + left / 2] <= id ? left / 2 : 0;
  return low;
}

// Rounds the size up if its fraction and `dither` make 1, so that left and right are treated alike.
INLINE int ditheredTicks(float ticks, float dither) {
  const float maximum = WALL_TICKS - 64;  // no single shift may overflow; NaN fails the first comparison
  ticks = ticks < maximum ? ticks : maximum;
  ticks = ticks > -maximum ? ticks : -maximum;
  return (int)(ticks + as_float(as_uint(dither) | (as_uint(ticks) & 0x80000000U)));
}

INLINE int roundTicks(float ticks) {
  return ditheredTicks(ticks, 0.5f);
}

INLINE int2 ditheredShift(const Step* step, int2 position, float2 metres, float dither) {
  const float2 ticks = metres * step->ticksPerMetre;
  return as_int2(as_uint2(position) +
                 as_uint2((int2)(ditheredTicks(ticks.x, dither), ditheredTicks(ticks.y, dither))));
}

INLINE int2 shifted(const Step* step, int2 position, float2 metres) {
  return ditheredShift(step, position, metres, 0.5f);
}

// For a shift that recurs in every step. Rounded to the nearest tick, it would always err the same way.
INLINE int2 drifted(const Step* step, int2 position, float2 metres) {
  return ditheredShift(step, position, metres, step->dither.x);
}

// Likewise for a speed: a change far below its last bit still tells, over many steps.
INLINE float accelerated(const Step* step, float speed, float change) {
  const float leadingBit = as_float(as_uint(speed) & 0xFF800000U);
  return change == 0 ? speed : speed + (change + leadingBit * ((step->dither.y - 0.5f) * 0x1p-23f));
}

// A loaded ball's velocity and spin, as they were at the instant of its position. See Step::lead.
INLINE float3 motionNow(const Step* step, float2 velocity, ContactState state) {
  const float3 change = (float3)(state.warmStart + step->gravity, state.spinWarmStart);
  return (float3)(velocity, state.spin) - change * (state.load > 0 ? step->lead : 0);
}

// How far along an axis a position lies, from 0 to 2^32 - 1.
INLINE uint fractionOfAxis(int position, bool walled) {
  return walled ? as_uint(clamp(position, -WALL_TICKS, WALL_TICKS - 1) + WALL_TICKS) << 1
                : as_uint(position) ^ 0x80000000U;
}

// The part that such a fraction falls in, of so many. PoCL's mul_hi would take 17 instructions for it.
INLINE uint partAt(uint fraction, uint parts) {
  return (uint)((ulong)fraction * parts >> 32);
}

// The square that a position lies in, when the world is cut into so many columns and rows.
INLINE uint squareOf(const Step* step, int2 position, uint columns, uint rows) {
  return partAt(fractionOfAxis(position.y, step->walls & WALLS_Y), rows) * columns +
         partAt(fractionOfAxis(position.x, step->walls & WALLS_X), columns);
}

// In metres from the lower left.
INLINE float2 placeOf(const Step* step, int2 position) {
  const bool wallsX = step->walls & WALLS_X, wallsY = step->walls & WALLS_Y;
  return (float2)(fractionOfAxis(position.x, wallsX) >> wallsX,
                  fractionOfAxis(position.y, wallsY) >> wallsY) *
         step->metresPerTick;
}

// In m/s, away from the balls.
INLINE float speedOfWall(const Step* step, int wall) {
  return wall == WALL_RIGHT ? step->wallSpeed.x : wall == WALL_CEILING ? step->wallSpeed.y : 0;
}

// In m/s, upward or to the right.
INLINE float beltOfWall(const Step* step, int wall) {
  const float2 both = wall < WALL_FLOOR ? step->beltsUp : step->beltsAcross;
  return wall & 1 ? both.y : both.x;
}

// Whether the scene states the stiffness of resting contacts. Their overlaps are then meant, and stay.
INLINE bool isSoft(const Step* step) {
  return step->softness > 0;
}

// The gap between a ball and one wall, negative when they overlap.
INLINE float wallGap(const Step* step, int2 position, float radius, int wall) {
  const bool sideways = wall < WALL_FLOOR;
  const long along = sideways ? position.x : position.y;
  const long ticks = WALL_TICKS + (wall & 1 ? -along : along);
  return (float)ticks * (sideways ? step->metresPerTick.x : step->metresPerTick.y) -
         (radius - speedOfWall(step, wall) * step->trendTime);
}

// Each has the direction from a surface to a ball, and their gap. Whether the nearest point of `other` lies
// on or behind the plane of `surface`. A ball cannot reach such a point, however sunk it is.
INLINE bool hidesPoint(float3 surface, float3 other, float radius) {
  return (radius + other.z) * inner(surface.xy, other.xy) >= 0.999999f * (radius + surface.z) &&
         other.z >= surface.z;
}

// Within +-clear of the centre even the largest ball is out of the walls' reach.
INLINE bool isClear(int2 at, int2 clear) {
  return ((at.x < 0 ? ~at.x : at.x) <= clear.x) & ((at.y < 0 ? ~at.y : at.y) <= clear.y);
}

INLINE bool hasWall(const Step* step, int wall) {
  return step->walls & (wall < WALL_FLOOR ? WALLS_X : WALLS_Y);
}

// Points from the wall into the world.
INLINE float2 wallNormal(int wall) {
  const float sign = wall & 1 ? -1.0f : 1.0f;
  return wall < WALL_FLOOR ? (float2)(sign, 0) : (float2)(0, sign);
}
