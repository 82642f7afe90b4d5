// Two discs in touch, and the impulses between them. A wall is a body that nothing can move.
#pragma once
#include "laws/impact.h"

typedef struct Body {
  float2 velocity;
  float2 shift;       // m: what rewinding adds to the position
  float radius;       // 0 for a wall
  float inverseMass;  // 0 for a wall
  float turning;      // 2 / (m r): the change of spin for a unit impulse along the rim
  ContactState state;
} Body;

// What the second body receives; the first gets the opposite.
typedef struct Impulse {
  float normal, tangent, roll;
} Impulse;

static Body loadBody(const SolverContext* solver, uint i) {
  const BallProperties shape = ballOf(solver, i);
  return (Body){
      solver->velocities[i],   (float2)(0), shape.radius, 1 / shape.mass, 2 / (shape.mass * shape.radius),
      solver->contactStates[i]};
}

static void storeBody(SolverContext* solver, uint i, const Body* body) {
  if (body->shift.x != 0 || body->shift.y != 0) {
    solver->positions[i] = shifted(solver->step, solver->positions[i], body->shift);
  }
  setVelocity(solver, i, body->velocity);
  solver->contactStates[i] = body->state;
}

static float2 tangentOf(float2 normal) {
  return (float2)(-normal.y, normal.x);
}

static float reducedMass(const Body* a, const Body* b) {
  return 1 / (a->inverseMass + b->inverseMass);
}

static float inverseInertia(const Body* body) {
  return body->radius > 0 ? body->turning / body->radius : 0;
}

// The impulse along the rims that would end their sliding. A disc gives way three times as much there as
// along the normal: 1/m + r^2/I = 3/m.
static float impulseToGrip(const Body* a, const Body* b, float2 normal) {
  const float sliding = inner(b->velocity - a->velocity, tangentOf(normal)) - a->state.spin * a->radius -
                        b->state.spin * b->radius;
  return -reducedMass(a, b) * sliding * (1.0f / 3);
}

// The angular impulse that would end their rolling on each other.
static float impulseToLock(const Body* a, const Body* b) {
  return (a->state.spin - b->state.spin) / (inverseInertia(a) + inverseInertia(b));
}

// The lever of rolling resistance. Only the first body can be a wall.
static float rollingRadius(const Body* a, const Body* b) {
  return a->radius > 0 ? a->radius * b->radius / (a->radius + b->radius) : b->radius;
}

// The change of velocity (x, y) and spin (z) of the first body (side -1) or the second (side 1).
static float3 responseOf(const Body* body, float side, float2 normal, Impulse impulse) {
  const float2 push = normal * impulse.normal + tangentOf(normal) * impulse.tangent;
  const float roll = impulse.roll != 0 ? side * impulse.roll * inverseInertia(body) : 0;
  return (float3)(push * (side * body->inverseMass), roll - impulse.tangent * body->turning);
}

static void receive(Body* body, float3 response, float since) {
  body->velocity += response.xy;
  body->shift += response.xy * since;
  body->state.spin += response.z;
}

static void exchange(Body* a, Body* b, float2 normal, Impulse impulse, float since) {
  receive(a, responseOf(a, -1, normal, impulse), since);
  receive(b, responseOf(b, 1, normal, impulse), since);
}
