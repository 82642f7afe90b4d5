// Where a mover is, and where that puts its component.
#pragma once

#include "components/frames.h"
#include "layouts/bodies.h"

#define RADIANS_PER_PHASE (2 * M_PI_F * 0x1p-32f)

// One shift goes half way across the world at most.
INLINE int2 shiftedFar(const Step* step, int2 position, float2 metres) {
  return shifted(step, shifted(step, position, 0.5f * metres), 0.5f * metres);
}

INLINE float2 armOf(global const Mover* mover, float2 point) {
  return turnedOut((Pose){(int2)(0), mover->turn}, point);
}

INLINE float2 inMover(global const Mover* mover, float2 arm) {
  return turnedIn((Pose){(int2)(0), mover->turn}, arm);
}

INLINE float2 velocityAtArm(float4 velocity, float2 arm) {
  return velocity.xy + velocity.z * tangentOf(arm);
}

// In m: no point of it goes further in such a shift.
INLINE float travelOf(global const Mover* mover, float4 shift) {
  return sqrt(inner(shift.xy, shift.xy)) + fabs(shift.z) * mover->reach;
}

INLINE void displace(const Step* step, global Mover* mover, float4 shift) {
  mover->position = drifted(step, mover->position, shift.xy);
  mover->odometer += travelOf(mover, shift);
  if (shift.z == 0) return;
  mover->angle += ditheredTicks(shift.z / RADIANS_PER_PHASE, step->dither.x);
  mover->turn = turnOf((uint)mover->angle);
}

INLINE void placeFrame(const Step* step, global const Mover* body, float4 velocity, global Frame* frame) {
  const float2 arm = -armOf(body, body->centre);
  frame->now = (Pose){shiftedFar(step, body->position, arm), body->turn};
  frame->velocity = velocityAtArm(velocity, arm);
  frame->spin = velocity.z;
}

// The first half kick, and the drift. The balls are shown the velocity that it is likely to end the step
// with.
INLINE void moveBody(const Step* step, global Mover* body, global Frame* frame) {
  const float4 before = body->motion[VELOCITY], kick = body->first * (0.5f * step->h);
  const float4 velocity = (float4)(accelerated(step, before.x, kick.x), accelerated(step, before.y, kick.y),
                                   accelerated(step, before.z, kick.z), 0);
  body->motion[VELOCITY] = velocity;
  displace(step, body, velocity * step->h);
  placeFrame(step, body, velocity + kick, frame);
}
