// The arrays that have an element for each ball.
#pragma once

#include "layouts/types.h"

BEGIN_LAYOUT

// Positions are 32-bit integers, in ticks from the centre of the world, so that they are as fine in a far
// corner as in the middle. A periodic axis spans all 2^32 ticks and wraps by overflow. Walls stand at
// +-WALL_TICKS, which leaves room for a ball to overshoot them.
#define WALL_TICKS 0x40000000
#define WALLS_X 1U
#define WALLS_Y 2U

// The image counts of a ball now, from what they were less than seven sixteenths of the world ago. The low
// four bits are the sixteenth that it is in, and the rest its periodic image.
#define IMAGE_COUNT_AT(imageCounts, ticks) \
  ((imageCounts) + (int)(((((uint)(ticks) >> 28) ^ 8U) - (uint)(imageCounts) + 8U) & 15U) - 8)

// The id of an empty slot. Ids from FIRST_OBSTACLE_ID up name walls in the contact memory.
#define NO_BALL 0xFFFFFFFFU
#define FIRST_OBSTACLE_ID 0xF0000000U

// A search reads this many elements at once, so the balls' arrays have as many to spare.
#define VECTOR_SLOTS 16U

enum { WALL_LEFT, WALL_RIGHT, WALL_FLOOR, WALL_CEILING, WALL_COUNT };

typedef struct BallProperties {
  float radius, mass;
} BallProperties;

// What a ball carries only when contacts are remembered.
typedef struct __attribute__((aligned(16))) ContactState {
  float2 warmStart;  // m/s^2: the acceleration that its resting contacts gave it in this step, the next first
                     // guess
  float spinWarmStart;  // rad/s^2: likewise for spin
  float pressed;        // N: the sum of normal forces so far in this step
  float spin;           // rad/s, anticlockwise
  float angle;          // rad
  float load;           // N: `pressed` at the end of the last step. A ball with load is "loaded"
  uint logged;          // its newest entry in the contact log, from 1
} ContactState;

// A ball that is found at rest is calm, and if it is found so again, it sleeps. See sleep/lull.cl.
enum { AWAKE, CALM, ASLEEP };

// What attraction, links and the like do to a ball, where it is now. See forces/forces.h.
typedef struct __attribute__((aligned(16))) Force {
  float2 acceleration;
  float energy;  // J: its share of the potential energy
  float virial;  // N m: its share. From `move` until the force is renewed, the seconds of it given in advance
} Force;

// What a ball carries in a scene with a liquid. See kernels/liquid.
typedef struct __attribute__((aligned(16))) Flow {
  float2 velocity;  // as its neighbours are shown it, while the forces change the real one
  float pressure;   // N/m
  float stored;  // N/m: the pressure without damping, and negative where the liquid is thin. 0 if it is new
} Flow;

typedef struct DeferredEdit {
  float radius;  // m: to grow to, or 0
  float splits;  // after that, unless this is 0. It is the angle of the surface's normal, from pi to 3 pi
} DeferredEdit;

// The group of the balls of the first emitter, if that has one of its own. The other emitters' follow.
#define FIRST_EMITTER_GROUP 0x8000U

// The properties that a ball may do without. A row gives Ball a member, named by the key, and the device an
// array, which exists once some ball has a value other than 0. The columns are those of BALL_ARRAYS.
//   colour  0xFFRRGGBB, or 0 for one picked by id
//   charge  in C
//   group   of the scene; balls that are added later come after the last
//   heading of a ball that drives itself, in rad from pi to 3 pi, or 0 until it has one
#define BALL_EXTRAS(X)                      \
  X(uint, colours, colour, uint, coloured)  \
  X(float, charges, charge, float, charged) \
  X(ushort, groups, group, ushort, grouped) \
  X(float, headings, heading, float, isPropelled)

// Every array with an element for each ball: its type, its name, its key in a snapshot with the type of the
// numbers there, and the BallFeatures member that calls for it. A kernel gets null for one that is absent.
//   properties         has just one element while all balls are alike
//   previousPositions  is where each ball was after the last collideWalls
//   contactChains      starts the ball's chain in each of the two copies of the kept lists
//   deferredEdits      is what rules have decided for it, until the epoch ends
//   imageCounts        counts sixteenths of the world along each axis, without wrapping
//   calms              is AWAKE, CALM or ASLEEP
//   materialIds        is its row in the table of interactions, and its marks: see IS_PINNED
#define BALL_ARRAYS(X)                                          \
  SOLVER_ARRAYS(X)                                              \
  BALL_EXTRAS(X)                                                \
  X(uint2, contactChains, , uint, contacts)                     \
  X(DeferredEdit, deferredEdits, fate, float, hasDeferredEdits) \
  X(int2, imageCounts, laps, int, countsImages)                 \
  X(Flow, flows, flow, float, hasLiquid)

// Those that `move` and the laws take. Each argument costs a small scene time in every launch.
#define SOLVER_ARRAYS(X)                                \
  X(int2, positions, ticks, int, always)                \
  X(float2, velocities, velocity, float, always)        \
  X(uint, ids, id, uint, always)                        \
  X(BallProperties, properties, shape, float, mixed)    \
  X(int2, previousPositions, anchor, int, traced)       \
  X(ContactState, contactStates, grip, float, contacts) \
  X(ushort, materialIds, , ushort, hasMaterials)        \
  X(Force, forces, pull, float, hasForces)              \
  X(uchar, calms, calm, uchar, sleeps)

END_LAYOUT
