// Two discs in touch, and the impulses between them.
#pragma once
#include "laws/impact.h"

// See ContactState for the last five.
typedef struct Body {
  int2 position;
  float radius, inverseMass;
  float2 velocity;
  float spin, load;
  float2 warmStart;
  float spinWarmStart, pressed;
} Body;

// What the second body receives; the first gets the opposite.
typedef struct Impulse {
  float normal, tangent;
} Impulse;

INLINE Body loadBody(const SolverContext* solver, uint i) {
  const BallProperties ball = ballOf(solver, i);
  const ContactState state = solver->contactStates[i];
  return (Body){solver->positions[i],  ball.radius,         native_recip(ball.mass),
                solver->velocities[i], state.spin,          state.load,
                state.warmStart,       state.spinWarmStart, state.pressed};
}

INLINE void storeBody(SolverContext* solver, uint i, const Body* body) {
  solver->positions[i] = body->position;
  setVelocity(solver, i, body->velocity);
  *(global float4*)&solver->contactStates[i] = (float4)(body->warmStart, body->spinWarmStart, body->pressed);
  solver->contactStates[i].spin = body->spin;
}

INLINE float reducedMass(const Body* a, const Body* b) {
  return native_recip(a->inverseMass + b->inverseMass);
}

// 1 / (m r^2 / 2).
INLINE float inverseInertia(const Body* body) {
  return native_divide(2 * body->inverseMass, square(body->radius));
}

// The impulse along the rims that would end their sliding. A disc gives way three times as much there as
// along the normal: 1/m + r^2/I = 3/m.
INLINE float impulseToGrip(const Body* a, const Body* b, float2 normal) {
  const float sliding =
      inner(b->velocity - a->velocity, tangentOf(normal)) - a->spin * a->radius - b->spin * b->radius;
  return -reducedMass(a, b) * sliding * (1.0f / 3);
}

INLINE float2 pushOf(float2 normal, Impulse impulse) {
  return normal * impulse.normal + tangentOf(normal) * impulse.tangent;
}

INLINE void exchange(Body* a, Body* b, float2 normal, Impulse impulse) {
  const float2 push = pushOf(normal, impulse);
  a->velocity -= push * a->inverseMass;
  b->velocity += push * b->inverseMass;
  a->spin -= impulse.tangent * a->radius * inverseInertia(a);
  b->spin -= impulse.tangent * b->radius * inverseInertia(b);
}
