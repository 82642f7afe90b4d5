#include "components/motion.h"
#include "sleep/sleepers.h"

static float2 shortened(float2 v, float maximum) {
  const float size = length(v);
  return size > maximum ? v * (maximum / size) : v;
}

// The change of velocity that steers a held ball to the cursor, critically damped, and carries its weight.
static float2 pullOfMouse(const Step* step, int2 position, float2 velocity) {
  const MouseJoint mouse = step->mouse;
  const float2 wanted = shortened(separation(step, position, mouse.target) * mouse.rate, mouse.maxSpeed);
  const float2 change = (wanted - velocity) * min(1.0f, 4 * mouse.rate * step->h);
  return shortened(change, mouse.maxAcceleration * step->h) - step->gravity * step->h;
}

// With nothing but gravity acting, the loops have no branch, and a CPU takes several balls at once. Squares
// are compared by their bits, which puts a NaN above all.
static void fly(const Step step, global int* restrict positions, global float* restrict velocities,
                global StepFlags* flags) {
  const float2 fall = step.gravity * step.h;
  FOR_EACH (i, step.count) {
    const float x = (velocities[2UL * i] + 0.5f * fall.x) * step.h,
                y = (velocities[2UL * i + 1] + 0.5f * fall.y) * step.h;
    positions[2UL * i] = as_uint(positions[2UL * i]) + ditheredTicks(x * step.ticksPerMetre.x, step.dither.x);
    positions[2UL * i + 1] =
        as_uint(positions[2UL * i + 1]) + ditheredTicks(y * step.ticksPerMetre.y, step.dither.x);
  }
  if (fall.x != 0) {
    FOR_EACH (i, step.count) velocities[2UL * i] = accelerated(&step, velocities[2UL * i], fall.x);
  } else if (fall.y == 0) {
    return;
  }
  uint fastest = 0;
  FOR_EACH (i, step.count) {
    const float x = velocities[2UL * i], y = accelerated(&step, velocities[2UL * i + 1], fall.y);
    velocities[2UL * i + 1] = y;
    fastest = max(fastest, as_uint(x * x + y * y));
  }
  if (fastest > as_uint(step.speedLimitSquared)) atomic_max(&flags->tooFast, fastest);
}

// On a CPU the displacements get a loop of their own, which likewise takes several balls at once.
static void checkDisplacements(const Step step, global const uint* positions, global const uint* sorted,
                               DisplacementLimit limit, global StepFlags* flags) {
  if (GROUP_SIZE > 1 || !sorted) return;
  uint furthest = 0;
  FOR_EACH (i, step.count) {
    const float x = as_int(positions[2UL * i] - sorted[2UL * i]) * step.metresPerTick.x;
    const float y = as_int(positions[2UL * i + 1] - sorted[2UL * i + 1]) * step.metresPerTick.y - limit.rise;
    furthest = max(furthest, as_uint(x * x + y * y));
  }
  checkDisplacement(flags, as_float(furthest), limit);
}

// What a step does to a ball's velocity (x, y) and spin (z), before it drifts and after.
typedef struct Kicks {
  float3 before, after;
} Kicks;

// A free ball gets half of gravity's kick on either side, which is its exact parabola. A loaded ball is
// stepped by leapfrog: the solver has given it the velocity for the coming drift, half a step ahead.
INLINE Kicks kicksOf(const Step* step, ContactState last) {
  const float3 gravity = (float3)(step->gravity, 0);
  const float3 total = gravity + (float3)(last.warmStart, last.spinWarmStart);
  const float halfStep = 0.5f * step->h;
  const bool wasAhead = last.load > 0;
  if (last.pressed == 0)
    return (Kicks){gravity * (wasAhead ? halfStep - step->lead : halfStep), gravity * halfStep};
  if (wasAhead) return (Kicks){total * (halfStep - step->lead), total * step->h};
  return (Kicks){(float3)(0), total * step->h + gravity * halfStep};
}

#ifdef WITH_FORCES
// The first half of velocity Verlet's kick, for balls that are all free.
static void kickHalf(const Step step, global float* restrict velocities, global const float* restrict forces,
                     global StepFlags* flags) {
  uint fastest = 0;
  FOR_EACH (i, step.count) {
    const float x = velocities[2UL * i] =
        accelerated(&step, velocities[2UL * i], forces[4UL * i] * (0.5f * step.h));
    const float y = velocities[2UL * i + 1] =
        accelerated(&step, velocities[2UL * i + 1], forces[4UL * i + 1] * (0.5f * step.h));
    fastest = max(fastest, as_uint(x * x + y * y));
  }
  if (fastest > as_uint(step.speedLimitSquared)) atomic_max(&flags->tooFast, fastest);
}

// Likewise for any ball. One that is loaded has its force in the warm start, and so gets the next kick in
// advance, for its resting contacts to bear. See forces/forces.h.
INLINE float2 kickOfForce(const Step* step, global Force* force, ContactState last, bool notesAdvance) {
  const float2 acceleration = force->acceleration;
  const bool wasAhead = last.load > 0, isHeld = last.pressed != 0;
  if (notesAdvance && any(acceleration != 0)) force->virial = isHeld ? step->h : 0;
  return acceleration * (!wasAhead ? 0.5f * step->h : isHeld ? 0 : 0.5f * step->h - step->lead);
}
#endif

// Flies every ball for one step, and moves the components. A work-item owns its balls and touches no others.
KERNEL move(STEP_AND_SOLVER_ARRAYS, global EpochStatus* status, DISPLACEMENT_PARAMETERS,
            const uint componentCount, global const ComponentParameters* table, global Frame* frames,
            global Mover* movers) {
  global StepFlags* flags = flagsOf(status, &step);
  if (isHalted(status, &step)) {
    if (get_global_id(0) == 0) flags->stop = NEEDS_PLAN;
    return;
  }
  moveComponents(&step, componentCount, table, frames, movers);
  const bool holding = step.mouse.id != NO_BALL;
  if (GROUP_SIZE == 1 && !contactStates && !holding) {
#ifdef WITH_FORCES
    kickHalf(step, (global float*)velocities, (global const float*)forces, flags);
#endif
    fly(step, (global int*)positions, (global float*)velocities, flags);
    checkDisplacements(step, (global uint*)positions, (global const uint*)sortedPositions, displacementLimit,
                       flags);
    return;
  }
  FOR_EACH (i, step.count) {
    const float2 velocity = velocities[i];
    if (isAsleep(calms, i)) {
      if (sleepsOn(&step, velocity, contactStates + i, forces ? forces + i : 0)) continue;
      calms[i] = AWAKE;
    }
    const int2 start = positions[i], sorted = sortedPositions ? sortedPositions[i] : start;
    ContactState last = {0};
    Kicks kicks = kicksOf(&step, last);
    if (contactStates) {
      last = contactStates[i];
      kicks = kicksOf(&step, last);
      float angle = last.angle + last.spin * step.h;
      if (fabs(angle) > M_PI_F) angle -= 2 * M_PI_F * rint(angle / (2 * M_PI_F));
      contactStates[i] = (ContactState){.spin = accelerated(&step, last.spin, kicks.before.z + kicks.after.z),
                                        .angle = angle,
                                        .load = last.pressed,
                                        .logged = isOfThisStep(&step, last.logged) ? 0 : last.logged};
    }
#ifdef WITH_FORCES
    kicks.before.xy += kickOfForce(&step, forces + i, last, contactStates);
#endif
    const int2 position = drifted(&step, start, (velocity + kicks.before.xy) * step.h);
    positions[i] = position;
    if (GROUP_SIZE > 1 && sortedPositions)
      checkDisplacement(flags, displacementOf(&step, sorted, position, displacementLimit.rise),
                        displacementLimit);
    float2 change = kicks.before.xy + kicks.after.xy;
    if (holding && ids[i] == step.mouse.id) change += pullOfMouse(&step, position, velocity);
    if (change.x != 0 || change.y != 0) {
      const float2 next =
          (float2)(accelerated(&step, velocity.x, change.x), accelerated(&step, velocity.y, change.y));
      velocities[i] = next;
      checkSpeed(status, &step, next);
    }
  }
  checkDisplacements(step, (global uint*)positions, (global const uint*)sortedPositions, displacementLimit,
                     flags);
}
