// The impulse law: J = (1 + e) m* u along the line of centres, at the moment of touch.
//
// A touch is found only after the step that made it. Rewinding to it, changing the velocity by dv and flying
// on again shifts the ball by dv times the time since, in any uniform gravity. Energy is kept whatever that
// time is, so it can safely be capped at one step.
#pragma once
#include "solver_context.h"

typedef struct Touch {
  float2 normal;  // from the first body to the second; of unit length unless they overlapped already
  float closing;  // m/s: the approach speed, over the squared length of `normal`. Positive for an impact
  float since;    // s
} Touch;

static Touch touchAlong(float2 normal, float2 relativeVelocity, float since) {
  // Dividing by the squared length, with no square root, keeps rounding out of the energy. The odd factor
  // moves the divisor away from 1, where the spacing of floats changes and rounding is lopsided.
  const float2 scaled = normal * 1.37f;
  const float divisor = inner(scaled, normal);
  return (Touch){normal, divisor > 0 ? -inner(scaled, relativeVelocity) / divisor : 0, since};
}

// `apart` is in units of `distance`, the sum of the radii. A pair that grazed and parted again within the
// step is found too.
static Touch findTouch(float2 apart, float2 relativeVelocity, float distance, float h) {
  // Solve |apart - s travel| = 1 for s, the fraction of the step since the touch.
  const float2 travel = relativeVelocity * (h / distance);
  const float a = inner(travel, travel), b = inner(apart, travel), c = inner(apart, apart) - 1;
  const float discriminant = b * b - a * c;
  if (discriminant <= 0 || (c > 0 && b <= 0)) return (Touch){apart, 0, c < 0 ? h : 0};
  const float root = sqrt(discriminant);
  const float s = b > 0 ? (b + root) / a : c / (b - root);
  if (s > 1 && c > 0) return (Touch){apart, 0, 0};
  const float capped = min(s, 1.0f);
  return touchAlong(apart - capped * travel, relativeVelocity, capped * h);
}

// For a ball that overlaps a flat surface, whose `normal` points at the ball. Gravity does not cancel here,
// so the rewind follows the parabola.
static Touch findSurfaceTouch(const Step* step, float2 normal, float gap, float2 velocity) {
  const float speed = inner(normal, velocity), acceleration = -step->gravity * normal.y;
  const float touchSpeedSquared = speed * speed - 2 * acceleration * gap;
  float since = step->h;
  if (touchSpeedSquared > 0) {
    const float meanApproach = 0.5f * (sqrt(touchSpeedSquared) - speed);
    if (meanApproach * since > -gap) since = -gap / meanApproach;
  }
  return (Touch){normal, acceleration * since - speed, since};
}

// The change of relative velocity, along touch.normal.
static float rebound(const Step* step, Touch touch) {
  return (1 + step->restitution) * touch.closing;
}

// An overlap too deep to have come from the present speeds: impacts alone will not end it.
static bool isStuck(const Step* step, float depth, float radius, float2 velocity, float2 otherVelocity) {
  const float speedSquared = max(inner(velocity, velocity), inner(otherVelocity, otherVelocity));
  return depth > 0.04f * radius && square(depth) > 100 * speedSquared * square(step->plannedH);
}
