// Impacts alone, with no memory and no spin: the law of a gas.
#pragma once
#include "laws/impact.h"

// An overlap older than the step comes from a third ball's rewinding. Under pressure such overlaps would grow
// without end, so this part of each is undone in every step, in ways that keep the energy.
#define MENDED 0.5f

static void kick(Sweep* sweep, uint i, int2 position, float2 velocity, float2 shift) {
  sweep->positions[i] = shifted(sweep->step, position, shift);
  setVelocity(sweep, i, velocity);
}

static void meetBall(Sweep* sweep, uint i, uint j) {
  const Step* step = sweep->step;
  const int2 positionI = sweep->positions[i], positionJ = sweep->positions[j];
  const float2 velocityI = sweep->velocities[i], velocityJ = sweep->velocities[j];
  const Shape a = shapeOf(sweep, i), b = shapeOf(sweep, j);
  const float distance = a.radius + b.radius;
  const float2 apart = separation(step, positionI, positionJ) * (1 / distance);
  const Touch touch = findTouch(apart, velocityJ - velocityI, distance, step->h);
  const bool isOld = touch.since == step->h;
  if (touch.closing <= 0 && !isOld) return;

  const float2 change = touch.normal * max(0.0f, rebound(step, touch));
  float2 shift = change * touch.since;
  if (isOld) {
    // Shared out by mass, a shift leaves the centre of mass, and so the potential energy, as it was.
    const float length = sqrt(inner(apart, apart)), depth = (1 - length) * distance;
    shift += apart * (MENDED * depth / max(length, 1e-6f));
    sweep->tally.held += isStuck(step, depth, min(a.radius, b.radius), velocityI, velocityJ);
  }
  const float shareI = b.mass / (a.mass + b.mass), shareJ = a.mass / (a.mass + b.mass);
  kick(sweep, i, positionI, velocityI - change * shareI, shift * -shareI);
  kick(sweep, j, positionJ, velocityJ + change * shareJ, shift * shareJ);
  sweep->tally.hits += touch.closing > 0;
  if (touch.closing > 0)
    noteCollision(sweep, i, j, touch.normal, 0.5f * a.mass * shareI * square(touch.closing), touch.since);
  sweep->tally.virial += a.mass * shareI * distance * inner(change, touch.normal);
}

// Only walls come here. In a gas, components are met by their scattering kernels.
static float meetSurface(Sweep* sweep, uint i, Surface wall) {
  const float gap = wall.gap;
  if (gap >= 0) return 0;
  const Step* step = sweep->step;
  const float2 before = sweep->velocities[i], normal = wall.normal;
  const Shape shape = shapeOf(sweep, i);
  const Touch touch = findSurfaceTouch(step, normal, gap, before);
  const float change = max(0.0f, rebound(step, touch));
  float2 velocity = before + normal * change;
  float shift = change * touch.since;
  if (touch.since == step->h) {
    // Lifting a ball takes energy, which must come out of its own speed.
    const float costPerMetre = 2 * step->gravity * normal.y, speed = inner(velocity, normal);
    float lift = MENDED * max(0.0f, -gap - shift);
    if (costPerMetre > 0) lift = min(lift, square(speed) / costPerMetre);
    velocity += normal * (copysign(sqrt(max(0.0f, square(speed) - costPerMetre * lift)), speed) - speed);
    shift += lift;
    sweep->tally.held += isStuck(step, -gap, shape.radius, before, (float2)(0));
  }
  kick(sweep, i, sweep->positions[i], velocity, normal * shift);
  sweep->tally.wallHits += touch.closing > 0;
  if (touch.closing > 0) noteSurface(sweep, i, FLAG_SURFACE_SREFLECT, 0, touch.since);
  return inner(velocity - before, normal) * shape.mass;
}
