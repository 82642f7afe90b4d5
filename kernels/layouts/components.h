// The components, as the kernels see them.
#pragma once

#include "layouts/types.h"

BEGIN_LAYOUT

enum {
  GEOMETRY_SEGMENT,
  GEOMETRY_SOLID_CIRCLE,
  GEOMETRY_INTERIOR_CIRCLE,
  GEOMETRY_FLAT_CIRCLE,
  GEOMETRY_ARC,
  GEOMETRY_USER
};
// The engine treats these three apart. The host numbers all other scattering kernels, from the last up.
enum { SCATTERING_SOLID, SCATTERING_MONITOR, SCATTERING_BOUNDARY, SCATTERING_KERNEL };
// Surfaces that lie on one another act in this order, so that each gets its turn if any order would give it
// one.
enum { PRECEDENCE_PASSING, PRECEDENCE_STOPPING, PRECEDENCE_SOLID, PRECEDENCE_BOUNDARY };
enum { MOTION_NONE, MOTION_ROTATE, MOTION_OSCILLATE, MOTION_BODY, MOTION_HELD };
enum { QUANTITY_X, QUANTITY_Y, QUANTITY_SPEED, QUANTITY_ANGLE, QUANTITY_TIME, QUANTITY_WAVELENGTH };

// A component's counters. Its histogram follows: values too low, the bins, and values too high.
enum { COUNTER_HITS, COUNTER_ABSORBED, COUNTER_DETECTED, COUNTER_SPARE, COUNTER_HISTOGRAM };

// The moment of a load is counted in impulses at the end of an arm of so many ticks.
#define LOAD_ARM_TICKS 0x1p27f

// The passes through one side of a monitor. Times are the bits of floats, which sort as those do.
typedef struct Passes {
  uint notFirst;  // the first time with its bits inverted, so that 0 stands for none
  uint last;
  uint speed;  // at the last
} Passes;

// The part of a component that no step changes. One that is held heads for `home` at `pace`, and may turn.
typedef struct ComponentParameters {
  int2 home;
  float2 axis;                  // an oscillation's amplitude in m, or a piston's direction
  float2 homeRate, axisRate;    // at which the timeline is changing those two
  float2 range;                 // of the histogram
  uint startPhase;              // as Frame::phase: where its turn or its cycle starts
  float frequency;              // turns or cycles a second
  uint mover;                   // of a body or a piston
  uint growth;                  // how far on its primitives have their rates, or 0: see components/grow.cl
  uint firstLoad;               // among the counters
  float restitution, friction;  // negative to follow the world's
  uint motion, scattering;
  uint atCentre;  // acts when a ball's centre crosses it, instead of when its rim touches
  uint quantity, bins;
  uint firstParameter, firstShapeParameter, firstCounter;
  uint firstPasses;  // among the counters: of its back, and then of its front
  float pace;        // m/s
  uint precedence;
  float belt;            // m/s: of its surface, clockwise
  uint firstLiquidLoad;  // likewise to firstLoad, for the part that liquids give
} ComponentParameters;

typedef struct Pose {
  int2 origin;
  float2 turn;  // the cosine and sine of its angle
} Pose;

// Where a component is, and how it moves.
typedef struct Frame {
  Pose before, now;  // at the start and the end of the step
  float2 velocity;   // of its origin, at the end of the step
  float spin;        // rad/s
  float unused;
  float acceleration;  // in ComponentParameters::axis per s^2
  uint phase;          // in 2^-32 of a turn or cycle, which is as fine after a day as at the start
} Frame;

// One edge, or one round shape, of a component, in its frame.
typedef struct Primitive {
  float2 a, b;  // an edge's ends; `a` is a round shape's centre, and `b` an arc's end
  float size;   // a circle's radius, or half an edge's or an arc's thickness
  uint geometry;
  uint component;
  uint flags;
} Primitive;

// The ends of an edge or an arc at which no other edge of its shape goes on, and whether a polygon's body
// lies to the left of this edge or to the right.
#define FREE_START 1U
#define FREE_END 2U
#define FILLED_ON_LEFT 4U
#define FILLED_ON_RIGHT 8U
#define IS_SOLID 16U  // that body is solid, and ends at the edge itself

// A list of primitives may name a whole group of moving ones, by its index plus this.
#define IS_GROUP 0x80000000U

// Primitives that move as one. They have a grid of their own, which is fixed in the frame of a component.
typedef struct PrimitiveGroup {
  float2 low, squaresPerMetre;
  uint2 squares;
  uint firstSquare;
  uint component;
} PrimitiveGroup;

END_LAYOUT
