// Two discs in touch, and the impulses between them.
#pragma once
#include "laws/impact.h"
#include "laws/quick.h"

// See ContactState for the last five.
typedef struct Body {
  int2 position;
  float radius, inverseMass;
  float2 velocity;
  float spin, load;
  float2 warmStart;
  float spinWarmStart, pressed;
} Body;

INLINE Body loadBody(const SolverContext* solver, uint i) {
  const BallProperties ball = ballOf(solver, i);
  const ContactState state = solver->contactStates[i];
  return (Body){solver->positions[i],  ball.radius,         quickRecip(ball.mass),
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
  return quickRecip(a->inverseMass + b->inverseMass);
}

// 1 / (m r^2 / 2).
INLINE float inverseInertia(const Body* body) {
  return quickDivide(2 * body->inverseMass, square(body->radius));
}

// The impulse along the rims that would end their sliding. A disc gives way three times as much there as
// along the normal: 1/m + r^2/I = 3/m.
INLINE float impulseToGrip(const Body* a, const Body* b, float2 normal) {
  const float sliding =
      inner(b->velocity - a->velocity, tangentOf(normal)) - a->spin * a->radius - b->spin * b->radius;
  return -reducedMass(a, b) * sliding * (1.0f / 3);
}

// `push` is the impulse that the second body receives, and `drag` is its part along the rims.
INLINE void exchange(Body* a, Body* b, float2 push, float drag) {
  a->velocity -= push * a->inverseMass;
  b->velocity += push * b->inverseMass;
  a->spin -= drag * a->radius * inverseInertia(a);
  b->spin -= drag * b->radius * inverseInertia(b);
}
