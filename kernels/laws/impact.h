// The impulse law: J = (1 + e) m* u along the line of centres, at the moment of touch.
//
// A touch is found only after the step that made it. Rewinding to it, changing the velocity by dv and flying
// on again shifts the ball by dv times the time since, in any uniform gravity. Energy is kept whatever that
// time is, so it can safely be capped, at the start of the step.
#pragma once
#include "laws/deferral.h"
#include "rounding.h"

#define NO_TOUCH -1.0f  // in place of a time

typedef struct Touch {
  float2 normal;  // from the first body to the second; of unit length unless they overlapped already
  float closing;  // m/s: the approach speed, over the squared length of `normal`. Positive for an impact
  float since;    // s
  uint isLate;    // the overlap is older than can be rewound
} Touch;

INLINE Touch touchAlong(float2 normal, float2 relativeVelocity, float since) {
  // Dividing by the squared length, with no square root, keeps rounding out of the energy. The odd factor
  // moves the divisor away from 1, where the spacing of floats changes and rounding is lopsided.
  const float2 scaled = normal * 1.37f;
  const float divisor = inner(scaled, normal);
  return (Touch){normal, divisor > 0 ? roundedQuotient(-inner(scaled, relativeVelocity), divisor) : 0, since};
}

// For two free balls, the second of which is `j`.
INLINE Touch underForces(const SolverContext* solver, uint i, uint j, const Touch unforced) {
  Touch touch = unforced;
  if (HAS_FORCES(solver) && touch.closing > 0)
    touch.closing +=
        touchAlong(touch.normal,
                   gainFromForce(solver, j, touch.since) - gainFromForce(solver, i, touch.since), 0)
            .closing;
  return touch;
}

typedef struct Rewind {
  float2 apart;  // as it was then
  float since;
  uint isFound, isLate;
} Rewind;

INLINE float masked(float value, bool isKept) {
  return as_float(as_uint(value) & -(uint)isKept);
}

// `apart` is in units of `distance`, the sum of the radii. A pair that grazed and parted again within the
// last `straight` seconds is found too.
INLINE Rewind findRewind(const Step* step, float2 apart, float2 relativeVelocity, float distance,
                         float straight) {
  // Solve |apart - s travel| = 1 for s, the steps since the touch.
  const float2 travel = relativeVelocity * native_divide(step->h, distance);
  const float a = inner(travel, travel), b = inner(apart, travel), c = inner(apart, apart) - 1;
  const float discriminant = b * b - a * c;
  // A pair that is apart now, and was closest before that, has been dealt with.
  const bool isFound = (discriminant > 0) & ((c <= 0) | ((b > 0) & (b * step->h < a * straight)));
  const float root = native_sqrt(fabs(discriminant));
  const float2 parts = (int2)(-(b > 0)) ? (float2)(b + root, a) : (float2)(c, b - root);
  const float s = masked(clamp(native_divide(parts.x, parts.y), FLT_MIN, 1.0f), isFound);
  return (Rewind){apart - s * travel, s * step->h, isFound, (c < 0) & (!isFound | (s == 1))};
}

// For a ball that overlaps a flat surface, whose `normal` points at the ball. Gravity does not cancel here,
// so the rewind follows the parabola.
INLINE Touch findSurfaceTouch(const Step* step, float2 normal, float gap, float2 velocity) {
  const float speed = inner(normal, velocity), acceleration = inner(step->gravity, normal);
  const float touchSpeedSquared = speed * speed - 2 * acceleration * gap;
  float since = step->h;
  if (touchSpeedSquared > 0) {
    const float meanApproach = 0.5f * (sqrt(touchSpeedSquared) - speed);
    if (meanApproach * since > -gap) since = -gap / meanApproach;
  }
  return (Touch){normal, acceleration * since - speed, since, since == step->h};
}

// The change of relative velocity, along touch.normal.
INLINE float rebound(Material material, Touch touch) {
  return (1 + material.restitution) * (WITH_MATERIALS && material.swelling != 0
                                           ? max(touch.closing + material.swelling, 0.5f * touch.closing)
                                           : touch.closing);
}

// An overlap too deep to have come from the present speeds: impacts alone will not end it.
INLINE bool isStuck(const Step* step, float depth, float radius, float2 velocity, float2 otherVelocity) {
  const float speedSquared = max(inner(velocity, velocity), inner(otherVelocity, otherVelocity));
  return depth > 0.04f * radius && square(depth) > 100 * speedSquared * square(step->plannedH);
}
