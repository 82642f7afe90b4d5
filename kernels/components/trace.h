// Follows a ball through the components and walls, hit by hit, as RAMP follows a ray: every geometry kernel,
// then the scattering kernel of the earliest hit, then again from there.
#pragma once
#include "components/path.h"
#include "laws/deferral.h"
#include "laws/reactions.h"

// In one step. A ball then slides along whatever it meets, a few times more. With an odd number, a ball in a
// channel slides along either side in turn, and the errors cancel.
#define MAX_HITS 31
#define MAX_SLIDES 8

typedef struct Lift {
  float2 normal, velocity;  // of the surface
  float height;
} Lift;

// It must hold no pointer to the solver or the components. They would then stay in memory, and NVIDIA's
// compiler can loop for ever on working out where the pointers lead. Nor may one of its structs be assigned
// to another whole, which would keep the tracer itself in memory.
typedef struct Tracer {
  uint i;
  Path path;
  Lift lastLift, liftBefore;
  uint hasStopped;  // at a blow. The path has then been made to start where that will leave the ball
} Tracer;

INLINE void react(SolverContext* solver, const Components* components, Tracer* tracer, const Surface* surface,
                  float2 impulse, uint hits) {
  passOn(solver, components, surface, impulse, tracer->path.from, ballOf(solver, tracer->i).radius, 0, hits);
}

// Leaves the rest of the path to the next step. Returns whether the blow is dealt in this one.
INLINE bool stopForBlow(SolverContext* solver, Tracer* tracer, const Surface* surface, float2 change) {
  tracer->hasStopped = true;
  tracer->path.from = shifted(solver->step, tracer->path.from, surface->velocity * tracer->path.seconds);
  return deferBounce(solver, tracer->i, surface, tracer->path.seconds, change);
}

// The ball's velocity at the start of what is left of its path.
INLINE float2 velocityAtStart(const SolverContext* solver, const Tracer* tracer) {
  return withForce(solver->velocities[tracer->i] - solver->step->gravity * tracer->path.seconds, solver,
                   tracer->i, tracer->path.seconds);
}

// Changes the velocity from there on.
IN_CONTEXT void deflect(SolverContext* solver, const Tracer* tracer, float2 change) {
  const uint i = tracer->i;
  solver->positions[i] = shifted(solver->step, solver->positions[i], change * tracer->path.seconds);
  setVelocity(solver, i, solver->velocities[i] + change);
}

// Shifts the ball at no cost in energy.
IN_CONTEXT void lift(SolverContext* solver, const Components* components, Tracer* tracer,
                     const Surface* surface, float height) {
  const uint i = tracer->i;
  const BallProperties ball = ballOf(solver, i);
  const int2 from = solver->positions[i], to = shifted(solver->step, from, surface->normal * height);
  const float2 before = solver->velocities[i];
  // A body would recoil, so the ball's energy is then kept in the world's frame and not in the surface's.
  const bool isBody = WITH_MATERIALS && surface->isBody;
  const Surface still = {.normal = surface->normal};
  const float risen = inner(separation(solver->step, from, to), surface->normal);
  const float2 after = isBody ? liftedVelocity(solver->step, &still, before, ball.radius, risen)
                              : liftedVelocity(solver->step, surface, before, ball.radius, risen);
  tracer->liftBefore = (Lift){tracer->lastLift.normal, tracer->lastLift.velocity, tracer->lastLift.height};
  tracer->lastLift = (Lift){surface->normal, surface->velocity, height};
  solver->positions[i] = to;
  setVelocity(solver, i, after);
  if (!isBody) react(solver, components, tracer, surface, (after - before) * ball.mass, 0);
}

// Ends the path where something with this velocity would take its start, likewise.
IN_CONTEXT void stopWith(SolverContext* solver, const Components* components, Tracer* tracer,
                         float2 velocity) {
  const float2 shift = separation(solver->step, solver->positions[tracer->i], tracer->path.from) +
                       velocity * tracer->path.seconds;
  const Surface across = {.normal = unitOf(shift), .velocity = velocity, .id = NO_BALL};
  if (any(shift != 0)) lift(solver, components, tracer, &across, lengthOf(shift));
}

#if LAW == LAW_CONTACT
// Returns false, and changes nothing, if the ball is too slow to bounce.
IN_CONTEXT bool bounceByLaw(SolverContext* solver, const Components* components, Tracer* tracer,
                            const Surface* surface) {
  const uint i = tracer->i;
  const float2 velocity = velocityAtStart(solver, tracer);
  if (inner(surface->velocity - velocity, surface->normal) <= slowestBounce(solver->step, surface, 0))
    return false;
  Body ball = loadBody(solver, i);
  const float2 change = strikeSurface(surface, &ball, velocity);
  if (isForMechanism(solver, i, surface)) {
    if (!stopForBlow(solver, tracer, surface, 0)) return true;
  } else {
    deflect(solver, tracer, change);
    solver->contactStates[i].spin = ball.spin;
  }
  react(solver, components, tracer, surface, tracer->hasStopped ? 0 : change / ball.inverseMass, 1);
  solver->counters.wallHits++;
  noteHit(solver, i, surface->boundary, surface->normal, inner(surface->velocity - velocity, surface->normal),
          length(change), tracer->path.seconds);
  noteSurface(solver, i, FLAG_SURFACE_SREFLECT, surface->boundary, tracer->path.seconds);
  return true;
}
#endif

// Runs the scattering kernel, and returns whether the ball turned back.
IN_CONTEXT bool scatterBall(SolverContext* solver, const Components* components, Tracer* tracer, uint owner,
                            int boundary, const Surface* surface, float16 neutron, float8 intersection,
                            Hit* hit) {
  const Step* step = solver->step;
  global const ComponentParameters* component = &components->table[owner];
  const uint i = tracer->i;
  const float since = tracer->path.seconds;
  const Pose pose = components->frames[owner].spin != 0 ? poseAt(step, &components->frames[owner], since)
                                                        : components->frames[owner].now;
  const float2 atTouch = velocityAtStart(solver, tracer),
               arriving = turnedIn(pose, atTouch - surface->velocity);

  // Another ball may have shifted this one over a line that it is flying away from. It still has to ask.
  const float parting = max(0.0f, inner(arriving, hit->normal.xy));
  if (parting > 0 && !component->atCentre) return true;
#if WITH_MATERIALS
  if (isForMechanism(solver, i, surface) && (!solver->blows || marksOf(solver, i) & IS_AWAITED))
    return !stopForBlow(solver, tracer, surface, 0);
#endif
  const float2 presented = arriving - 2 * parting * hit->normal.xy;
  NEUTRON_VEL = (float3)(presented, 0);
  neutron = scatterAny(component->scattering, neutron, intersection, hit);
  tracer->path.counter = NEUTRON_COUNTER;

  solver->counters.wallHits += !component->atCentre && NEUTRON_DIE == 0;
  if (hit->detected)
    countDetection(components, component, placeOf(step, tracer->path.from), atTouch, step->time - since);
  float2 change = (float2)(0);
  if (NEUTRON_DIE == 0 && (NEUTRON_VX != presented.x || NEUTRON_VY != presented.y)) {
    change = turnedOut(pose, neutron.s34 - arriving);
    if (WITH_MATERIALS && component->scattering == SCATTERING_SOLID)
      change += surface->normal * ((1 + hit->restitution) * surface->material.swelling);
    if (!isForMechanism(solver, i, surface))
      deflect(solver, tracer, change);
    else
      stopForBlow(solver, tracer, surface, component->scattering == SCATTERING_SOLID ? 0 : change);
  }
  react(solver, components, tracer, surface,
        (NEUTRON_DIE != 0     ? -atTouch
         : tracer->hasStopped ? 0
                              : change) *
            hit->mass,
        1);
  noteHit(solver, i, surface->boundary, surface->normal, -inner(presented, hit->normal.xy), length(change),
          since);
  noteSurface(solver, i, flagOfHit(neutron, hit), boundary, since);
  if (NEUTRON_DIE == 0) return !component->atCentre || inner(neutron.s34, hit->normal.xy) > 0;
  count(components, component, COUNTER_ABSORBED);
  solver->ids[i] = NO_BALL;
  solver->velocities[i] = (float2)(0);
  return false;
}

IN_CONTEXT Hit hitOf(const SolverContext* solver, const Components* components, const Tracer* tracer,
                     const Primitive* primitive, float16 neutron, float8 intersection, Geometry shape) {
  global const ComponentParameters* component = &components->table[primitive->component];
  const BallProperties ball = ballOf(solver, tracer->i);
  const float3 outward = normalOfAny(primitive->geometry, INTERSECTION_POS1, shape);
  const float side = dot(outward, NEUTRON_VEL) > 0 ? -1 : 1;
  return (Hit){
      outward * side,
      side,
      ball.radius,
      ball.mass,
      materialOn(solver->step, components, materialIdOf(solver, tracer->i), primitive->component).restitution,
      solver->ids[tracer->i],
      components->parameters + component->firstParameter,
      false,
      solver->step->seed,
      solver->step->stamp};
}

// Moves the start of the path on by `seconds`, to a hit.
IN_CONTEXT void flyTo(const SolverContext* solver, Tracer* tracer, float seconds, uint id) {
  const Step* step = solver->step;
  Path* path = &tracer->path;
  const float2 rest = separation(step, path->from, solver->positions[tracer->i]);
  path->from = shifted(step, path->from, rest * (seconds / path->seconds));
  path->seconds = max(path->seconds - seconds, 1e-6f * step->h);
  path->previous = id;
  path->passed = 0;
}

// For a ball that turned out too slow to bounce. Its path goes on as it was.
INLINE void holdFromHere(Tracer* tracer) {
  tracer->path.isHeld = true;
  tracer->path.previous = 0;
}

IN_CONTEXT void hitWall(SolverContext* solver, const Components* components, Tracer* tracer, int wall,
                        float seconds, bool slides) {
  const Step* step = solver->step;
  const uint i = tracer->i;
  const float radius = ballOf(solver, i).radius;
  flyTo(solver, tracer, seconds, FIRST_OBSTACLE_ID + wall);
  const Surface surface = surfaceOfWall(step, wall, wallGap(step, solver->positions[i], radius, wall),
                                        materialOnWalls(solver, i));
  if (!slides && !tracer->path.isHeld) {
#if LAW == LAW_CONTACT
    if (!bounceByLaw(solver, components, tracer, &surface)) return holdFromHere(tracer);
#else
    tracer->hasStopped = isForMechanism(solver, i, &surface);
    return react(solver, components, tracer, &surface, surface.normal * meetSurface(solver, i, surface), 0);
#endif
  }
  if (WITH_MATERIALS && tracer->hasStopped) return;
  const float depth = -inner(
      separation(step, tracer->path.from, solver->positions[i]) - surface.velocity * tracer->path.seconds,
      surface.normal);
  if (depth > 0) lift(solver, components, tracer, &surface, depth);
}

// The hits that are left out would have turned the ball's velocity with a channel that bends or spins. Of
// gravity's kick, which came bit by bit, they would have turned only half.
IN_CONTEXT void turnWithSurface(SolverContext* solver, const Tracer* tracer, const Surface* surface,
                                float curvature) {
  const float2 relative = solver->velocities[tracer->i] - surface->velocity;
  const float seconds = tracer->path.seconds;
  const float2 fall = 0.5f * solver->step->gravity * seconds;
  const float passing =
      inner(relative - fall, tangentOf(surface->normal)) - surface->spin * ballOf(solver, tracer->i).radius;
  const float across = inner(relative, surface->normal), kick = -inner(fall, surface->normal);
  const float share = fabs(kick) < fabs(across) ? 1 + kick / across : 1;
  const float angle = clamp((surface->spin + curvature * passing) * seconds * share, -0.3f, 0.3f);
  setVelocity(solver, tracer->i, surface->velocity + turnedBy(relative, angle));
}

IN_CONTEXT void hitPrimitive(SolverContext* solver, const Components* components, Tracer* tracer, uint id,
                             float8 intersection, int hits) {
  const Step* step = solver->step;
  const bool slides = hits >= MAX_HITS;
  const uint i = tracer->i, index = id - FIRST_OBSTACLE_ID - WALL_COUNT;
  Path* path = &tracer->path;
  const Primitive primitive = components->primitives[index];
  global const ComponentParameters* component = &components->table[primitive.component];
  const float radius = ballOf(solver, i).radius;
  const Geometry shape = geometryOf(
      components, &primitive, growthFor(step, path, component, radiusAgainst(solver, i, component, radius)));
  const float16 neutron = asNeutron(step, components, index, &primitive, path, solver->positions[i]);
  const float2 stepBack =
      separation(step, solver->positions[i], path->from) *
      (min(doubtOf(step, neutron, shape), path->passed ? INFINITY : INTERSECTION_T1) / path->seconds);
  Hit hit = hitOf(solver, components, tracer, &primitive, neutron, intersection, shape);

  flyTo(solver, tracer, INTERSECTION_T1, id);
  path->previousComponent = primitive.component + 1;
  Surface surface = surfaceOfPrimitive(step, components, index, materialIdOf(solver, tracer->i),
                                       (Meeting){path->from, velocityAtStart(solver, tracer), shape.grow,
                                                 path->seconds, intersection.s01, hit.normal.xy});

  if (!isLeftToLaw(component)) {
    if (!slides && !scatterBall(solver, components, tracer, primitive.component,
                                boundaryOf(&primitive, shape.grow, &hit), &surface, neutron,
                                inComponent(&primitive, intersection), &hit)) {
      path->passed = turnAmongSurfaces(component, index);
      return;
    }
  }
#if LAW == LAW_CONTACT
  if (isLeftToLaw(component)) {
    if (!slides && !path->isHeld && !bounceByLaw(solver, components, tracer, &surface))
      return holdFromHere(tracer);
    // Sliding on round a corner would change the direction of the impact that the law is about to deal.
    if (path->isHeld && !slides && INTERSECTION_T1 > 0 && component->motion == MOTION_NONE &&
        surface.opening > 0)
      return stopWith(solver, components, tracer, (float2)(0));
  }
#endif

  if (WITH_MATERIALS && tracer->hasStopped) return;

  // Whatever shifts the ball has had, it must end on the side that it came from, and clear of rounding.
  const float16 onward = asNeutron(step, components, index, &primitive, path, solver->positions[i]);
  float depth = -dot(onward.s345, hit.normal) * path->seconds;
  // A convex surface falls away. A hollow one rises, which the next hit sees to if there is to be one.
  if (surface.spin == 0 && (slides || surface.opening > 0))
    depth -= 0.5f * surface.opening * square(path->seconds);
  if (component->atCentre) {
    depth += 1e-4f * radius + 5e-7f * length(intersection.s01 + primitive.a);
  } else if (INTERSECTION_T1 == 0 && !isLeftToLaw(component) && !slides) {
    depth -= 0.5f * min(0.0f, gapToAny(primitive.geometry, intersection.s01, shape).z);
  }
  if (depth > 0) {
    const Surface last = surfaceOfPrimitive(step, components, index, materialIdOf(solver, tracer->i),
                                            (Meeting){solver->positions[i], solver->velocities[i], shape.grow,
                                                      0, intersection.s01, hit.normal.xy});
    lift(solver, components, tracer, &last, depth);
  }
  // A centre that has turned in a corner must start from within both of its sides.
  if (component->atCentre) path->from = shifted(step, path->from, stepBack);
  if (hits == MAX_HITS)
    turnWithSurface(solver, tracer, &surface,
                    curvatureOf(primitive.geometry, intersection.s01, hit.normal.xy, shape));
}

// Monitors change nothing, so each looks at the stretch of path for itself, and two in one place both count.
// One that lies on a line which the ball's centre meets belongs to the stretch that ends there.
IN_CONTEXT void passMonitors(SolverContext* solver, const Components* components, const Tracer* tracer,
                             const Near allNear, float seconds, bool endsOnLine) {
  Near near = allNear;
  const Step* step = solver->step;
  const Path* path = &tracer->path;
  const int2 to = solver->positions[tracer->i];
  while (hasNear(step, components, &near)) {
    const uint index = nextNear(components, &near);
    const Primitive primitive = components->primitives[index];
    global const ComponentParameters* component = &components->table[primitive.component];
    if (component->scattering != SCATTERING_MONITOR) continue;
    float16 neutron = asNeutron(step, components, index, &primitive, path, to);
    const Geometry shape = geometryOf(components, &primitive, 0);
    const float margin = doubtOf(step, neutron, shape) / 2, start = path->passed ? margin : 0;
    neutron.s01 += neutron.s34 * start;
    float8 intersection = intersectPrimitive(&primitive, neutron, noneBefore(NEVER), shape, 0);
    INTERSECTION_T1 += start;
    if (INTERSECTION_T1 >= min(path->seconds, seconds + (endsOnLine ? margin : 0))) continue;

    Hit hit = hitOf(solver, components, tracer, &primitive, neutron, intersection, shape);
    const float time = scatterMonitor(neutron, intersection, &hit).sa;
    const float2 flown = separation(step, path->from, to) * (INTERSECTION_T1 / path->seconds);
    const float2 velocity = velocityAtStart(solver, tracer) + step->gravity * INTERSECTION_T1;
    count(components, component, COUNTER_HITS);
    if (!hit.detected) continue;
    countDetection(components, component, placeOf(step, shifted(step, path->from, flown)), velocity, time);
    notePass(components, component, hit.side, time, lengthOf(velocity));
    noteHit(solver, tracer->i, -(int)primitive.component - 1,
            turnedOut(components->frames[primitive.component].now, hit.normal.xy), lengthOf(velocity), 0,
            path->seconds - INTERSECTION_T1);
  }
}

// For a ball that two surfaces keep handing to each other. In a channel it takes the middle, and in a wedge
// it goes where they go.
IN_CONTEXT void settleBetween(SolverContext* solver, const Components* components, Tracer* tracer) {
  const Lift a = tracer->lastLift, b = tracer->liftBefore;
  const float2 velocity = 0.5f * (a.velocity + b.velocity);
  if (a.height > 0 && fabs(inner(a.normal, b.normal)) < 0.9999f)
    return stopWith(solver, components, tracer, velocity);
  const Surface middle = {.normal = -a.normal, .velocity = velocity, .id = NO_BALL};
  lift(solver, components, tracer, &middle, 0.5f * a.height);
}

// Returns whether it has stopped at a blow. `next` is where the next path starts.
IN_CONTEXT bool tracePath(SolverContext* solver, const Components* components, Near near, int2 clear, uint i,
                          const Path path, global int2* next) {
  Tracer tracer = {
      i, {path.from, path.seconds, path.counter, 0, 0, path.isHeld, 0, marksOf(solver, i) & IS_TIED}};
  for (int hits = 0, slid = 0; slid < MAX_SLIDES; ++hits) {
    const bool slides = hits >= MAX_HITS;
    tracer.path.isHeld |= hits > MAX_HITS && LAW == LAW_CONTACT;
    slid += slides || tracer.path.isHeld;
    const Crossing crossing = firstCrossing(solver, components, near, clear, i, &tracer.path);
    const float seconds = crossing.intersection.s3;
    if (crossing.isMonitored) passMonitors(solver, components, &tracer, near, seconds, crossing.isAtCentre);
    if (!crossing.id) break;
    solver->counters.late += hits == MAX_HITS;
    if (crossing.id < FIRST_OBSTACLE_ID + WALL_COUNT) {
      hitWall(solver, components, &tracer, crossing.id - FIRST_OBSTACLE_ID, seconds, slides);
    } else {
      hitPrimitive(solver, components, &tracer, crossing.id, crossing.intersection, hits);
    }
    if (isRemoved(solver, i) || (WITH_MATERIALS && tracer.hasStopped)) break;
    if (slid == MAX_SLIDES) settleBetween(solver, components, &tracer);
  }
  const bool hasStopped = WITH_MATERIALS && tracer.hasStopped;
  *next = hasStopped ? tracer.path.from : solver->positions[i];
  return hasStopped;
}
