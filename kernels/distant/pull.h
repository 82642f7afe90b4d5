// The inverse-square law, on a row of balls. A program that defines CHARGES sums those, and any other masses.
#pragma once
#include "forces/load.h"
#include "laws/quick.h"

// The balls that a work-item takes at once.
#if GROUP_SIZE == 1 && !defined(ONE_LANE)
#define LANES 8
typedef float8 Lanes;
typedef int8 IntLanes;
#define LANE_NUMBERS (int8)(0, 1, 2, 3, 4, 5, 6, 7)
#define asLanes convert_float8
#define loadLanes(array) vload8(0, array)
#define storeLanes(values, array) vstore8(values, 0, array)
#else
#define LANES 1
typedef float Lanes;
typedef int IntLanes;
#define LANE_NUMBERS 0
#define asLanes convert_float
#define loadLanes(array) (array)[0]
#define storeLanes(values, array) (array)[0] = (values)
#endif

#ifdef CHARGES
#define SOURCE_OF(i) charges[i]
#else
#define SOURCE_OF(i) properties[(i)&step.propertyMask].mass
#endif

// Sums over sources s, at the distances r.
typedef struct Pull {
  Lanes x, y;       // of s / r^2, towards them
  Lanes potential;  // of s / r
  Lanes tide;       // of |s| / r^3
} Pull;

// (x, y) leads to the source. Within `core` the law is that inside an even sphere.
INLINE void addSource(Pull* pull, Lanes x, Lanes y, Lanes source, Lanes core) {
  const Lanes squared = x * x + y * y, least = core * core;
  const Lanes inverse = quickRsqrt(squared > least ? squared : least), second = inverse * inverse;
  const Lanes potential = source * inverse, strength = potential * second;
  pull->x += strength * x;
  pull->y += strength * y;
  pull->potential += potential * (1.5f - 0.5f * squared * second);
  pull->tide += fabs(strength);
}
