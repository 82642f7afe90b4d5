// How a particle weighs what lies around it. The weight is Wendland's function, 7 (1 - q)^4 (1 + 4 q) / (pi
// H^2), where q is the distance over the reach H.
#pragma once
#include "balls.h"
#include "layouts/liquid.h"

// The weight at q = 0, times the area of a particle. Over a triangular lattice the weights would add up to
// 1.0054. The part that is not divided out makes up for half of what the liquid's own weight compresses it.
#define PEAK_WEIGHT (7 / (LIQUID_REACH * LIQUID_REACH) / 1.003f)

// The share of the weight that lies beyond a straight line at this q. It is good to 0.003.
INLINE float shareBeyond(float q) {
  q = clamp(q, -1.0f, 1.0f);
  const float s = q * q;
  return 0.5f -
         1.4663086f * q *
             (1 +
              s * (-2 + s * (3 + s * (-20.0f / 7 + s * (5.0f / 3 + s * (-6.0f / 11 + s * (1.0f / 13)))))));
}

// Minus its derivative.
INLINE float slopeOfShare(float q) {
  const float rest = max(1 - q * q, 0.0f), cube = rest * rest * rest;
  return 1.4663086f * cube * cube;
}

// In m: no particle feels a ball whose centre is further away.
INLINE float reachToBall(float particleRadius, float ballRadius) {
  return max(GRAIN_REACH * particleRadius, LIQUID_REACH * particleRadius + ballRadius);
}

// The share that lies within a ball, and minus its derivative by the distance of the centres. Either form
// adds up, over the plane, to the ball's area.
INLINE float2 shareInBall(float particleRadius, float ballRadius, float distance) {
  if (ballRadius < GRAIN_RADIUS * particleRadius) {
    const float inverse = 1 / (GRAIN_REACH * particleRadius), q = distance * inverse, u = max(1 - q, 0.0f);
    return 7 * square(ballRadius * inverse) * u * u * u * (float2)(u * (1 + 4 * q), 20 * q * inverse);
  }
  const float reach = LIQUID_REACH * particleRadius, inverse = 1 / (reach * (2 * ballRadius + 0.3f * reach));
  const float near = (distance - ballRadius) * (distance + ballRadius) * inverse,
              far = (square(distance) + square(ballRadius)) * inverse;
  return (float2)(shareBeyond(near) - shareBeyond(far),
                  (slopeOfShare(near) - slopeOfShare(far)) * 2 * distance * inverse);
}
