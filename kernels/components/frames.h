// Between the world and a component's frame.
#pragma once

#include "balls.h"
#include "layouts/components.h"

static float2 turnedOut(Pose pose, float2 v) {
  return (float2)(pose.turn.x * v.x - pose.turn.y * v.y, pose.turn.y * v.x + pose.turn.x * v.y);
}

static float2 turnedIn(Pose pose, float2 v) {
  return (float2)(pose.turn.x * v.x + pose.turn.y * v.y, pose.turn.x * v.y - pose.turn.y * v.x);
}

// For a small angle.
INLINE float2 turnedBy(float2 v, float angle) {
  const float squared = square(angle);
  const float versine = squared * (0.5f - squared * (1.0f / 24)), sine = angle * (1 - squared * (1.0f / 6));
  return v + ((float2)(-v.y, v.x) * sine - v * versine);
}

// The cosine and sine of a phase, by their series within a quarter turn. On a CPU the library's would cost
// more, for thousands of components, than all the rest of a step.
INLINE float2 turnOf(uint phase) {
  const uint quarter = (phase + (1U << 29)) >> 30;
  const float angle = as_int(phase - (quarter << 30)) * (2 * M_PI_F * 0x1p-32f), x = -square(angle);
  const float2 high = (float2)(1.0f / 720, 1.0f / 5040) + x * (float2)(1.0f / 40320, 1.0f / 362880);
  const float2 low = (float2)(1.0f / 2, 1.0f / 6) + x * (float2)(1.0f / 24, 1.0f / 120);
  const float2 first = (float2)(1, angle), within = first + first * x * (low + square(x) * high);
  const float2 turn = quarter & 1 ? (float2)(-within.y, within.x) : within;
  return quarter & 2 ? -turn : turn;
}

// From the frame's origin to a position. Of its periodic images, this is the nearest to the point `near` of
// the frame.
INLINE float2 armTo(const Step* step, Pose pose, int2 position, float2 near) {
  const float2 arm = separation(step, pose.origin, position);
  if (step->walls == (WALLS_X | WALLS_Y)) return arm;
  const float2 imageCounts = rint((turnedOut(pose, near) - arm) * step->ticksPerMetre * 0x1p-32f);
  return arm +
         (float2)(step->walls & WALLS_X ? 0 : imageCounts.x, step->walls & WALLS_Y ? 0 : imageCounts.y) *
             0x1p32f * step->metresPerTick;
}

static float2 inFrame(const Step* step, Pose pose, int2 position, float2 near) {
  return turnedIn(pose, armTo(step, pose, position, near));
}

INLINE float2 middleOf(const Primitive* primitive) {
  return primitive->geometry == GEOMETRY_SEGMENT ? 0.5f * (primitive->a + primitive->b) : primitive->a;
}

// Where it stood `since` seconds before the end of the step.
INLINE Pose poseAt(const Step* step, global const Frame* frame, float since) {
  if (since == step->h) return frame->before;
  Pose pose = frame->now;
  const float share = since * step->inverseH;
  if (frame->spin != 0) {
    const float2 turn = mix(pose.turn, frame->before.turn, share);
    pose.turn = turn / sqrt(inner(turn, turn));
  }
  if (any(pose.origin != frame->before.origin))
    pose.origin = shifted(step, pose.origin, separation(step, pose.origin, frame->before.origin) * share);
  return pose;
}

// The velocity of its origin at that time.
INLINE float2 velocityAt(global const ComponentParameters* component, global const Frame* frame,
                         float since) {
  if (component->motion != MOTION_OSCILLATE) return frame->velocity;
  return frame->velocity * (1 - 0.5f * square(2 * M_PI_F * component->frequency * since)) -
         component->axis * (frame->acceleration * since);
}
