// Between the world and a component's frame.
#pragma once
#include "balls.h"

static float2 turnedOut(Pose pose, float2 v) {
  return (float2)(pose.turn.x * v.x - pose.turn.y * v.y, pose.turn.y * v.x + pose.turn.x * v.y);
}

static float2 turnedIn(Pose pose, float2 v) {
  return (float2)(pose.turn.x * v.x + pose.turn.y * v.y, pose.turn.x * v.y - pose.turn.y * v.x);
}

static float2 inFrame(const Step* step, Pose pose, int2 position) {
  return turnedIn(pose, separation(step, pose.origin, position));
}

// The velocity in the world of a point that is fixed in the frame.
static float2 velocityOfPoint(const Frame* frame, float2 point) {
  return frame->velocity + frame->spin * turnedOut(frame->now, (float2)(-point.y, point.x));
}

// Balls push a piston by integer atomics, whose sum does not depend on their order. This is the unit, in m/s.
static float pistonSpeedUnit(const Step* step) {
  return sqrt(step->speedLimitSquared) * 0x1p-29f;
}
