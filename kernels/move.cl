#include "solver_context.h"

static float2 shortened(float2 v, float most) {
  const float size = length(v);
  return size > most ? v * (most / size) : v;
}

// The change of velocity that steers a held ball to the cursor, critically damped, and carries its weight.
static float2 pullOfHand(const Step* step, int2 position, float2 velocity) {
  const MouseJoint hand = step->hand;
  const float2 wanted = shortened(separation(step, position, hand.target) * hand.rate, hand.maxSpeed);
  const float2 change = (wanted - velocity) * min(1.0f, 4 * hand.rate * step->h);
  return shortened(change, hand.maxAcceleration * step->h) + (float2)(0, step->gravity * step->h);
}

// With nothing but gravity acting, the loops have no branch, and a CPU takes several balls at once.
static void fly(const Step step, global int* restrict positions, global float* restrict velocities,
                global uint* halts) {
  const float fall = -step.gravity * step.h;
  FOR_EACH (i, step.count) {
    const float x = velocities[2UL * i] * step.h, y = (velocities[2UL * i + 1] + 0.5f * fall) * step.h;
    positions[2UL * i] = as_uint(positions[2UL * i]) + roundTicks(x * step.ticksPerMetre.x);
    positions[2UL * i + 1] = as_uint(positions[2UL * i + 1]) + roundTicks(y * step.ticksPerMetre.y);
  }
  if (fall == 0) return;
  uint tooFast = 0;
  FOR_EACH (i, step.count) {
    const float x = velocities[2UL * i], y = velocities[2UL * i + 1] += fall;
    tooFast |= !(x * x + y * y <= step.speedLimitSquared);
  }
  if (tooFast) atomic_or(&halts[step.index + 1], 1U);
}

// Flies every ball for one step. A work-item owns its balls and touches no others.
KERNEL move(SOLVER_PARAMETERS) {
  if (halts[step.index]) {
    if (get_global_id(0) == 0) halts[step.index + 1] = 1;
    return;
  }
  SolverContext solver = BEGIN_SOLVER;
  const float2 fall = (float2)(0, -step.gravity * step.h);
  const bool holding = step.hand.id != NO_BALL;
  if (GROUP_SIZE == 1 && !contactStates && !holding) {
    fly(step, (global int*)positions, (global float*)velocities, halts);
    return;
  }
  FOR_EACH (i, step.count) {
    const float2 velocity = velocities[i];
    float2 change = fall;
    float2 meanVelocity = velocity + 0.5f * fall;
    if (contactStates) {
      ContactState grip = contactStates[i];
      // The last sweep gave a loaded ball the velocity that it is to keep for this whole step.
      if (grip.pressed > 0) meanVelocity = velocity;
      change += grip.warmStart * step.h;
      grip.angle += grip.spin * step.h;
      if (fabs(grip.angle) > M_PI_F) grip.angle -= 2 * M_PI_F * rint(grip.angle / (2 * M_PI_F));
      contactStates[i] = (ContactState){
          (float2)(0), 0, 0, grip.spin + grip.spinWarmStart * step.h, grip.angle, grip.pressed, 0};
    }
    const int2 position = shifted(&step, positions[i], meanVelocity * step.h);
    positions[i] = position;
    if (holding && ids[i] == step.hand.id) change += pullOfHand(&step, position, velocity);
    if (change.x != 0 || change.y != 0) setVelocity(&solver, i, velocity + change);
  }
}
