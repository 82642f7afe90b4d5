// Impacts alone, with no memory and no spin: the law of a gas.
#pragma once
#include "hits/rules.h"
#include "laws/impact.h"

// An overlap too old to rewind comes from a third ball's rewinding. Under pressure such overlaps would grow
// without end, so this part of each is undone in every step, in ways that keep the energy.
#define MENDED 0.5f

INLINE void kick(SolverContext* solver, uint i, int2 position, float2 velocity, float2 shift) {
  solver->positions[i] = shifted(solver->step, position, shift);
  setVelocity(solver, i, velocity);
}

// `mending` moves the two further apart. Shared out by mass, a shift leaves the centre of mass, and so the
// potential energy, as it was.
INLINE void bouncePair(SolverContext* solver, uint i, uint j, Touch touch, float2 mending) {
  const int2 positionI = solver->positions[i], positionJ = solver->positions[j];
  const float2 velocityI = solver->velocities[i], velocityJ = solver->velocities[j];
  const BallProperties a = ballOf(solver, i), b = ballOf(solver, j);
  const float2 change = touch.normal * max(0.0f, rebound(solver->step, touch)),
               shift = change * touch.since + mending;
  const bool alike = !solver->step->propertyMask;
  const bool isFirmI = standsFirm(solver, i, j), isFirmJ = standsFirm(solver, j, i);
  const float shareI = isFirmI || isFirmJ ? isFirmJ
                       : alike            ? 0.5f
                                          : roundedQuotient(b.mass, a.mass + b.mass),
              shareJ = isFirmI || isFirmJ ? isFirmI
                       : alike            ? 0.5f
                                          : roundedQuotient(a.mass, a.mass + b.mass);
  kick(solver, i, positionI, velocityI - change * shareI, shift * -shareI);
  kick(solver, j, positionJ, velocityJ + change * shareJ, shift * shareJ);
  if (!(touch.closing > 0)) return;
  solver->counters.hits++;
  hearImpact(solver, i, positionI, min(a.radius, b.radius),
             (shareI > 0 ? a.mass * shareI : b.mass) * native_sqrt(inner(change, change)), touch.since);
  noteCollision(solver, i, j, touch.normal, 0.5f * a.mass * shareI * square(touch.closing), touch.since);
  countVirial(solver, a.mass * shareI * (a.radius + b.radius) * inner(change, touch.normal));
}

// The earlier of two touches is met first.
INLINE uint priorityOf(const SolverContext* solver, uint i, uint j) {
  const float distance = ballOf(solver, i).radius + ballOf(solver, j).radius;
  const float2 apart =
      separation(solver->step, solver->positions[i], solver->positions[j]) * native_recip(distance);
  const Touch touch = findTouch(solver->step, apart, solver->velocities[j] - solver->velocities[i], distance);
  return as_uint(touch.isLate ? solver->step->rewind : touch.since);
}

INLINE void meetBall(SolverContext* solver, uint i, uint j) {
  if (!adoptPair(solver, i, j)) return;
  const Step* step = solver->step;
  const float2 velocityI = solver->velocities[i], velocityJ = solver->velocities[j];
  const float radiusI = ballOf(solver, i).radius, radiusJ = ballOf(solver, j).radius,
              distance = radiusI + radiusJ;
  const float2 apart = separation(step, solver->positions[i], solver->positions[j]) * native_recip(distance);
  const Touch touch = underPulls(solver, i, j, findTouch(step, apart, velocityJ - velocityI, distance));
  if (touch.closing <= 0 && !touch.isLate) return;

  float2 mending = (float2)(0);
  if (touch.isLate) {
    const float length = sqrt(inner(apart, apart)), depth = (1 - length) * distance;
    mending = apart * (MENDED * depth / max(length, 1e-6f));
    solver->counters.late++;
    solver->counters.held += isStuck(step, depth, min(radiusI, radiusJ), velocityI, velocityJ);
  }
  bouncePair(solver, i, j, touch, mending);
}

// Only walls come here. In a gas, components are met by their scattering kernels.
static float meetSurface(SolverContext* solver, uint i, Surface wall) {
  const float gap = wall.gap;
  if (gap >= 0) return 0;
  const Step* step = solver->step;
  const float2 before = solver->velocities[i], normal = wall.normal;
  const BallProperties shape = ballOf(solver, i);
  Touch touch = findSurfaceTouch(step, normal, gap, before);
#ifdef PULLS
  if (touch.closing > 0) touch.closing -= inner(normal, pulledBy(solver, i, touch.since));
#endif
  const float change = max(0.0f, rebound(step, touch));
  float2 velocity = before + normal * change;
  float shift = change * touch.since;
  if (touch.isLate) {
    // Lifting a ball takes energy, which must come out of its own speed.
    const float costPerMetre = -2 * inner(step->gravity, normal), speed = inner(velocity, normal);
    float lift = MENDED * max(0.0f, -gap - shift);
    if (costPerMetre > 0) lift = min(lift, square(speed) / costPerMetre);
    velocity +=
        normal * (copysign(roundedRoot(max(0.0f, square(speed) - costPerMetre * lift)), speed) - speed);
    shift += lift;
    solver->counters.held += isStuck(step, -gap, shape.radius, before, (float2)(0));
  }
  kick(solver, i, solver->positions[i], velocity, normal * shift);
  solver->counters.wallHits += touch.closing > 0;
  if (touch.closing > 0) noteHit(solver, i, 0, touch.closing, change, touch.since);
  if (touch.closing > 0) noteSurface(solver, i, FLAG_SURFACE_SREFLECT, 0, touch.since);
  return inner(velocity - before, normal) * shape.mass;
}
