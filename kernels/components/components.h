// The scene's components as a kernel receives them, and the counters that balls share through atomics.
#pragma once
#include "components/dispatch.h"
#include "components/frames.h"
#include "components/histogram.h"

typedef struct Components {
  global const Fixture* fixtures;
  global const Frame* frames;
  global const Piece* pieces;
  global const uint* listedPieces;
  global const float* parameters;
  global uint* counters;
} Components;

// The world is cut into `squares`, each with a list of the pieces that a ball in it may meet.
#define COMPONENT_PARAMETERS                                                                  \
  const uint2 squares, global const uint *pieceStarts, global const uint *listedPieces,       \
      global const Piece *pieces, global const Fixture *fixtures, global const Frame *frames, \
      global const float *parameters, global uint *counters
#define BEGIN_COMPONENTS \
  { fixtures, frames, pieces, listedPieces, parameters, counters }

static Geometry geometryOf(const Components* components, const Piece* piece, float grow) {
  return (Geometry){piece->b - piece->a, piece->size, grow,
                    components->parameters + components->fixtures[piece->component].firstShapeParameter};
}

static float ownOrWorlds(float own, float worlds) {
  return own < 0 ? worlds : own;
}

static void count(const Components* components, global const Fixture* fixture, uint counter) {
  atomic_inc(&components->counters[fixture->firstCounter + counter]);
}

static void countDetection(const Components* components, global const Fixture* fixture, float2 place,
                           float2 velocity, float time) {
  count(components, fixture, COUNTER_DETECTED);
  count(components, fixture, COUNTER_HISTOGRAM + binOfValue(fixture, place, velocity, time, 0));
}

// `impulse` is what a ball received.
static void pushBack(const Step* step, const Components* components, global const Fixture* fixture,
                     float2 impulse) {
  if (fixture->motion != MOTION_PISTON) return;
  const int units = roundTicks(-inner(impulse, fixture->axis) / (fixture->mass * pistonSpeedUnit(step)));
  if (units) atomic_add(&components->counters[fixture->firstCounter + COUNTER_IMPULSE], as_uint(units));
}
