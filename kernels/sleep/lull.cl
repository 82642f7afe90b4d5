#include "broadphase/grid.h"
#include "measure/reduce.h"

// Whether other balls hang over this one, on its left and on its right.
static bool isBuried(const Step* step, const Grid* grid, global const int2* positions,
                     global const BallProperties* properties, uint i) {
  const float2 up = -normalize(step->gravity);
  const float radius = properties[i & step->propertyMask].radius;
  uint sides = 0;
  WITH_RUNS_AROUND(step, grid, positions[i], radius, 1, 2 * radius + grid->search.displacement, {
    for (uint j = slots.x; j < slots.y; ++j) {
      const float2 apart = separation(step, positions[i], positions[j]);
      const float distance = length(apart);
      if (distance < 3 * radius + properties[j & step->propertyMask].radius &&
          inner(apart, up) > 0.5f * distance)
        sides |= momentOf(apart, up) > 0 ? 1 : 2;
    }
  })
  return sides == 3;
}

// In resting speeds. What is left of a sleeper's velocity can keep its neighbour turning on the spot.
#define RESTING_RIM 10

#define ADD_COUNTS(a, b) ((a) + (b))

// Its last trace of speed stays, and what its forces lack of a balance joins that. A floor would otherwise
// read the force that made up for them.
static void putToSleep(const Step* step, global float2* velocity, global ContactState* state, bool stops,
                       bool stopsTurning) {
  *velocity = (stops ? 0 : *velocity) + (state->warmStart + step->gravity) * step->h;
  state->spin = (stopsTurning ? 0 : state->spin) + state->spinWarmStart * step->h;
  state->warmStart = -step->gravity;
  state->spinWarmStart = 0;
  state->load = state->pressed;
}

// Counts the balls that are at rest (x), and those of them that sleep (y). If there are `calms`, it takes
// each ball that is at rest one stage towards sleep.
//
// A ball is at rest below `restingSpeed`. One that leans on others is stopped below `chatteringSpeed`. So is
// one that lies alone on a surface, in a hole of a pile, below `rattlingSpeed`: it would roll to and fro for
// very long, and get nowhere.
//
// A work-item owns its balls, and only reads the places and sizes of others.
KERNEL lullBalls(STEP_AND_BALLS, GRID_PARAMETERS, const float restingSpeed, const float chatteringSpeed,
                 const float rattlingSpeed, global uint2* results) {
  local uint2 scratch[GROUP_SIZE];
  const Grid grid = BEGIN_GRID;
  uint2 counts = 0;
  FOR_EACH (i, step.count) {
    if (ids[i] == NO_BALL) continue;
    const ContactState state = contactStates[i];
    const BallProperties ball = properties[i & step.propertyMask];
    const float speed = length(velocities[i]), rim = fabs(state.spin) * ball.radius, most = fmax(speed, rim);
    const uchar was = calms ? calms[i] : AWAKE;
    const bool isStill =
        was == ASLEEP ? most <= step.wakingSpeed : speed <= restingSpeed && rim <= RESTING_RIM * restingSpeed;
    const bool isAlone = state.logged && state.pressed < 1.1f * ball.mass * length(step.gravity);
    const bool stops = !isStill && was != ASLEEP &&
                       (isAlone ? most < rattlingSpeed && isBuried(&step, &grid, positions, properties, i)
                                : most < chatteringSpeed);
    const bool rests = state.load > 0 && state.pressed > 0 && (isStill || stops);
    const uchar now = !rests ? AWAKE : was == AWAKE ? CALM : ASLEEP;
    counts += (uint2)(rests, now == ASLEEP);
    if (calms) calms[i] = now;
    if (now == ASLEEP && was != ASLEEP)
      putToSleep(&step, velocities + i, contactStates + i, stops, rim > restingSpeed);
  }
  REDUCE_GROUP(counts, scratch, ADD_COUNTS, results);
}
