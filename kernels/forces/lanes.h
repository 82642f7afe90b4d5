// Arithmetic on several neighbours of a ball at once.
#pragma once
#include "balls.h"
#include "laws/quick.h"

// A CPU fills its registers, and a GPU waits for memory once for all four.
#if GROUP_SIZE == 1
#define WIDTH 8
#define WIDE(Type) Type##8
#define TWICE_AS_WIDE(Type) Type##16
#define EACH(Type, of) (Type##8)(of(0), of(1), of(2), of(3), of(4), of(5), of(6), of(7))
#else
#define WIDTH 4
#define WIDE(Type) Type##4
#define TWICE_AS_WIDE(Type) Type##8
#define EACH(Type, of) (Type##4)(of(0), of(1), of(2), of(3))
#endif
typedef WIDE(float) Floats;

typedef struct Vectors {
  Floats x, y;
} Vectors;

INLINE Floats inversesOf(Floats values) {
#if GROUP_SIZE == 1
  return 1 / values;
#else
  return (Floats)(quickRecip(values.x), quickRecip(values.y), quickRecip(values.z), quickRecip(values.w));
#endif
}

INLINE Floats rootsOf(Floats values) {
#if GROUP_SIZE == 1
  return sqrt(values);
#else
  const Floats above = max(values, 1e-30f);
  return values *
         (Floats)(quickRsqrt(above.x), quickRsqrt(above.y), quickRsqrt(above.z), quickRsqrt(above.w));
#endif
}

// PoCL's max allows for a NaN, which takes three times as long.
INLINE Floats positiveParts(Floats values) {
  return values > 0 ? values : 0;
}

INLINE float totalOf(Floats values) {
#if WIDTH == 8
  const float4 four = values.lo + values.hi;
#else
  const float4 four = values;
#endif
  return (four.x + four.y) + (four.z + four.w);
}

// From a position to those in some slots, in metres.
INLINE Vectors separations(const Step* step, int2 from, global const int2* positions,
                           const uint slots[WIDTH]) {
#define POSITION_IN(n) as_ulong(positions[slots[n]])
  const TWICE_AS_WIDE(uint) at = TWICE_AS_WIDE(as_uint)(EACH(ulong, POSITION_IN));
  return (Vectors){WIDE(convert_float)(WIDE(as_int)(at.even - as_uint(from.x))) * step->metresPerTick.x,
                   WIDE(convert_float)(WIDE(as_int)(at.odd - as_uint(from.y))) * step->metresPerTick.y};
}
