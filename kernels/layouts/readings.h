// What the kernels that measure and edit the balls take and give.
#pragma once

#include "layouts/types.h"

BEGIN_LAYOUT

// Sums over some of the balls.
typedef struct Sums {
  ulong hash;
  float2 momentum;
  float2 maxVertical;  // the greatest vy and -vy
  float mass, kinetic, rotational;
  float massAcross, massHeight;  // kg m
  float potential;               // J, of attraction and springs
  float speed, speedSquared, maxSpeedSquared;
  float stress;               // N/m: contact force over diameter
  float maxSideways;          // the greatest |vx|
  float displacementSquared;  // the greatest, from where a ball was sorted
  uint alive;
  uint firstNonFinite;  // the lowest such id, or NO_BALL
} Sums;

#define HISTOGRAM_BINS 48U
enum { HISTOGRAM_SPEED, HISTOGRAM_HEIGHT, HISTOGRAM_MASS, HISTOGRAM_COUNT };

// What a tool does, once, to the balls whose centres lie in a circle.
typedef struct Brush {
  int2 centre;
  float radius;
  float pull;    // m/s towards the centre
  float scale;   // of the velocity
  float jiggle;  // m/s, in a random direction
  uint erase;
  float heat;  // J: the kT of a random velocity from Maxwell's law, which is added too
} Brush;

// One ball, as a query gives it.
typedef struct PickedBall {
  int2 position;
  float2 velocity;
  float2 resultant;  // m/s^2: the acceleration that its contacts, links and attraction give it
  float radius, mass, spin;
  uint id, colour, group;
  float pressed, spinning;  // as in ContactState: its normal forces, and what its contacts add to its spin
  float charge, angle;
} PickedBall;

// Sums over the balls in a gauge. The first four are stresses times the area: xx, yy and xy, in N m.
typedef struct GaugeSums {
  float4 flight, contacts, impacts, attraction;
  float2 momentum;
  float mass, kinetic;
  float covered;  // m^2
  float bound;    // degrees of freedom
  uint count, unused;
} GaugeSums;

// Sums over the balls of a group.
typedef struct GroupSums {
  float2 momentum, moment;  // kg m/s, kg m
  float mass, kinetic, rotational;
  float bound;    // degrees of freedom
  uint2 spanned;  // along each axis, a bit for every thirty-second of the world that has one of them
  uint count, unused;
} GroupSums;

// Sums over the balls that a thermostat acts on, before its random kicks and after.
typedef struct HeatSums {
  float2 momentumBefore, momentum;
  float mass, kineticBefore, kinetic, unused;
} HeatSums;

// What a thermostat does in one step. A thermal energy K becomes (sqrt(kept K) + push)^2 + added.
typedef struct HeatDose {
  float kept, push, added;
  float kick;  // J: the kT of the random kicks that come first
} HeatDose;

END_LAYOUT
