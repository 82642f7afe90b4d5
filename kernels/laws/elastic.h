// Impacts alone, with no memory and no spin: the law of a gas.
#pragma once
#include "laws/impact.h"

// An overlap older than the step comes from a third ball's rewinding. Under pressure such overlaps would grow
// without end, so this part of each is undone in every step, in ways that keep the energy.
#define MENDED 0.5f

static void kick(SolverContext* solver, uint i, int2 position, float2 velocity, float2 shift) {
  solver->positions[i] = shifted(solver->step, position, shift);
  setVelocity(solver, i, velocity);
}

static void meetBall(SolverContext* solver, uint i, uint j) {
  const Step* step = solver->step;
  const int2 positionI = solver->positions[i], positionJ = solver->positions[j];
  const float2 velocityI = solver->velocities[i], velocityJ = solver->velocities[j];
  const BallProperties a = ballOf(solver, i), b = ballOf(solver, j);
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
    solver->counters.held += isStuck(step, depth, min(a.radius, b.radius), velocityI, velocityJ);
  }
  const float shareI = b.mass / (a.mass + b.mass), shareJ = a.mass / (a.mass + b.mass);
  kick(solver, i, positionI, velocityI - change * shareI, shift * -shareI);
  kick(solver, j, positionJ, velocityJ + change * shareJ, shift * shareJ);
  solver->counters.hits += touch.closing > 0;
  if (touch.closing > 0)
    noteCollision(solver, i, j, touch.normal, 0.5f * a.mass * shareI * square(touch.closing), touch.since);
  solver->counters.virial += a.mass * shareI * distance * inner(change, touch.normal);
}

// Only walls come here. In a gas, components are met by their scattering kernels.
static float meetSurface(SolverContext* solver, uint i, Surface wall) {
  const float gap = wall.gap;
  if (gap >= 0) return 0;
  const Step* step = solver->step;
  const float2 before = solver->velocities[i], normal = wall.normal;
  const BallProperties shape = ballOf(solver, i);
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
    solver->counters.held += isStuck(step, -gap, shape.radius, before, (float2)(0));
  }
  kick(solver, i, solver->positions[i], velocity, normal * shift);
  solver->counters.wallHits += touch.closing > 0;
  if (touch.closing > 0) noteSurface(solver, i, FLAG_SURFACE_SREFLECT, 0, touch.since);
  return inner(velocity - before, normal) * shape.mass;
}
