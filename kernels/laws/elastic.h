// Impacts alone, with no memory and no spin: the law of a gas.
#pragma once
#include "laws/impact.h"

static void kick(Sweep* sweep, uint i, int2 position, float2 velocity, float2 change, float since) {
  sweep->positions[i] = shifted(sweep->step, position, change * since);
  setVelocity(sweep, i, velocity + change);
}

static void meetBall(Sweep* sweep, uint i, uint j) {
  const Step* step = sweep->step;
  const int2 positionI = sweep->positions[i], positionJ = sweep->positions[j];
  const float2 velocityI = sweep->velocities[i], velocityJ = sweep->velocities[j];
  const Shape a = shapeOf(sweep, i), b = shapeOf(sweep, j);
  const float distance = a.radius + b.radius;
  const float2 apart = separation(step, positionI, positionJ) * (1 / distance);
  const Touch touch = findTouch(apart, velocityJ - velocityI, distance, step->h);
  if (touch.since == step->h || touch.since == 0) {
    const float depth = (1 - sqrt(inner(apart, apart))) * distance;
    sweep->tally.held += isStuck(step, depth, min(a.radius, b.radius), velocityI, velocityJ);
  }
  if (touch.closing <= 0) return;

  const float change = rebound(step, touch), share = change / (a.mass + b.mass);
  kick(sweep, i, positionI, velocityI, touch.normal * (-share * b.mass), touch.since);
  kick(sweep, j, positionJ, velocityJ, touch.normal * (share * a.mass), touch.since);
  sweep->tally.hits++;
  sweep->tally.virial += share * a.mass * b.mass * distance * inner(touch.normal, touch.normal);
}

static void meetWall(Sweep* sweep, uint i, int wall, float gap) {
  if (gap >= 0) return;
  const Step* step = sweep->step;
  const float2 velocity = sweep->velocities[i];
  const Shape shape = shapeOf(sweep, i);
  const Touch touch = findSurfaceTouch(step, wallNormal(wall), gap, velocity);
  sweep->tally.held += isStuck(step, -gap, shape.radius, velocity, (float2)(0));
  if (touch.closing <= 0) return;

  const float change = rebound(step, touch);
  kick(sweep, i, sweep->positions[i], velocity, touch.normal * change, touch.since);
  sweep->tally.wallHits++;
  sweep->tally.wallImpulse[wall] += change * shape.mass;
}
