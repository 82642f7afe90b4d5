// Impacts alone, with no memory and no spin: the law of a gas.
#pragma once
#include "cells/agenda.h"
#include "hits/rules.h"
#include "laws/impact.h"

// In diameters of the smaller ball: an overlap that is too small to matter.
#define FINISHED_OVERLAP 2e-4f

INLINE void kick(SolverContext* solver, uint i, int2 position, float2 velocity, float2 shift) {
  solver->positions[i] = shifted(solver->step, position, shift);
  setVelocity(solver, i, velocity);
}

// In m, with what positions are rounded by.
INLINE float toleratedOverlap(const Step* step, float radius, float otherRadius) {
  return 2 * FINISHED_OVERLAP * min(radius, otherRadius) + 4e-7f * (radius + otherRadius) +
         step->metresPerTick.x + step->metresPerTick.y;
}

// An overlap that is older than the step outlasts the impact, and the two are then moved apart. Shared out by
// mass, a shift leaves the centre of mass, and so the energy in gravity, as it was. Returns whether each has
// moved enough to overlap another.
INLINE uint2 bouncePair(SolverContext* solver, uint i, uint j, Touch touch) {
  const int2 positionI = solver->positions[i], positionJ = solver->positions[j];
  const float2 velocityI = solver->velocities[i], velocityJ = solver->velocities[j];
  const BallProperties a = ballOf(solver, i), b = ballOf(solver, j);
  const Material material = materialOfPair(solver, i, j);
  const float2 change = touch.normal * max(0.0f, rebound(material, touch));
  float2 shift = change * touch.since;
  const float2 after = separation(solver->step, positionI, positionJ) + shift;
  const float tolerated = toleratedOverlap(solver->step, a.radius, b.radius), touching = a.radius + b.radius;
  if (inner(after, after) < square(touching - tolerated)) {
    const float distance = sqrt(inner(after, after));
    shift += (distance > 1e-6f * touching ? after / distance : (float2)(0.6f, 0.8f)) * (touching - distance);
  }
  const bool alike = !solver->step->propertyMask;
  const float shareI = alike ? 0.5f : roundedQuotient(b.mass, a.mass + b.mass),
              shareJ = alike ? 0.5f : roundedQuotient(a.mass, a.mass + b.mass);
  const bool isDeferred = deferImpact(solver, i, j, touch.normal, touch.since, material);
  if (!isDeferred) {
    kick(solver, i, positionI, velocityI - change * shareI, shift * -shareI);
    kick(solver, j, positionJ, velocityJ + change * shareJ, shift * shareJ);
  }
  const float2 squares = (float2)(square(shareI), square(shareJ)) * inner(shift, shift);
  const uint2 hasMoved = as_uint2(squares > square(0.1f * tolerated));
  if (!(touch.closing > 0)) return hasMoved;
  solver->counters.hits++;
  hearImpact(solver, i, positionI, min(a.radius, b.radius),
             a.mass * shareI * native_sqrt(inner(change, change)), touch.since);
  noteCollision(solver, i, j, touch.normal, 0.5f * a.mass * shareI * square(touch.closing), touch.since);
  if (!isDeferred) countVirial(solver, a.mass * shareI * (a.radius + b.radius) * inner(change, touch.normal));
  return hasMoved;
}

// How long ago two balls touched, or NO_TOUCH. Their paths are known to be straight for the last `straight`
// seconds. If `mayRewind`, an overlap is followed back further than that.
INLINE float sinceTouchOf(const SolverContext* solver, uint i, uint j, float straight, bool mayRewind) {
  const Step* step = solver->step;
  const float radiusI = ballOf(solver, i).radius, radiusJ = ballOf(solver, j).radius,
              distance = radiusI + radiusJ;
  const float2 apart = separation(step, solver->positions[i], solver->positions[j]),
               relative = solver->velocities[j] - solver->velocities[i];
  const Rewind rewind = findRewind(step, apart * native_recip(distance), relative, distance, straight);
  const float squared = inner(apart, apart);
  const bool isSlight = (squared >= square(distance - toleratedOverlap(step, radiusI, radiusJ))) &
                        (squared <= square(distance));
  // Rounding leaves such an overlap after an impact at the very end of a step.
  const bool isOver =
      isSlight & (inner(apart, relative) >= 0) & (rewind.isLate | (rewind.since > 1.001f * straight));
  const uint since = min(as_uint(rewind.since), mayRewind & !isSlight ? UINT_MAX : as_uint(straight));
  return as_float(
      (rewind.isFound | rewind.isLate) & !isOver & !isAwaitedPair(solver, i, j) ? since : as_uint(NO_TOUCH));
}

INLINE uint2 takeTouch(SolverContext* solver, uint i, uint j, float since) {
  const float2 relative = solver->velocities[j] - solver->velocities[i];
  const float2 then = separation(solver->step, solver->positions[i], solver->positions[j]) - relative * since;
  const float2 normal = then * native_recip(ballOf(solver, i).radius + ballOf(solver, j).radius);
  return bouncePair(solver, i, j, underForces(solver, i, j, touchAlong(normal, relative, since)));
}

// For the cells that do not search: what the impact leads to is left over.
INLINE void meetBall(SolverContext* solver, uint i, uint j) {
  const float since = isHardPair(solver, i, j) ? sinceTouchOf(solver, i, j, solver->step->h, true) : NO_TOUCH;
  if (since == NO_TOUCH) return;
  takeTouch(solver, i, j, since);
  leaveStruck(solver, i, since);
  leaveStruck(solver, j, since);
}

INLINE void noteWallHit(SolverContext* solver, uint i, float2 normal, Touch touch, float change) {
  solver->counters.wallHits++;
  noteHit(solver, i, 0, normal, touch.closing, change, touch.since);
  noteSurface(solver, i, FLAG_SURFACE_SREFLECT, 0, touch.since);
}

// Only walls come here. In a gas, components are met by their scattering kernels.
IN_CONTEXT float meetSurface(SolverContext* solver, uint i, const Surface wall) {
  const float gap = wall.gap;
  if (gap >= 0) return 0;
  const Step* step = solver->step;
  const float2 before = solver->velocities[i], normal = wall.normal;
  const BallProperties shape = ballOf(solver, i);
  Touch touch = findSurfaceTouch(step, normal, gap, before - wall.velocity);
  if (HAS_FORCES(solver) && touch.closing > 0)
    touch.closing -= inner(normal, gainFromForce(solver, i, touch.since));
  const float change = max(0.0f, rebound(wall.material, touch));
  if (isForMechanism(solver, i, &wall)) {
    if (touch.closing > 0 && deferBounce(solver, i, &wall, touch.since, 0))
      noteWallHit(solver, i, normal, touch, change);
    solver->counters.held += touch.isLate && isStuck(step, -gap, shape.radius, before, (float2)(0));
    return 0;
  }
  float2 velocity = before + normal * change;
  float shift = change * touch.since;
  if (touch.isLate) {
    // Lifting a ball takes energy, which must come out of its own speed.
    const float costPerMetre = -2 * inner(step->gravity, normal), speed = inner(velocity, normal);
    float lift = max(0.0f, -gap - shift);
    if (costPerMetre > 0) lift = min(lift, square(speed) / costPerMetre);
    velocity +=
        normal * (copysign(roundedRoot(max(0.0f, square(speed) - costPerMetre * lift)), speed) - speed);
    shift += lift;
    solver->counters.held += isStuck(step, -gap, shape.radius, before, (float2)(0));
  }
  kick(solver, i, solver->positions[i], velocity, normal * shift);
  if (touch.closing > 0) noteWallHit(solver, i, normal, touch, change);
  return inner(velocity - before, normal) * shape.mass;
}
