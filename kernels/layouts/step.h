// What the kernels are told of a step.
#pragma once

#include "layouts/balls.h"

BEGIN_LAYOUT

// The pull of the mouse on one ball.
typedef struct MouseJoint {
  int2 target;
  uint id;                // NO_BALL when nothing is held
  float rate;             // 1/s: the fraction of the distance to close per second
  float maxSpeed;         // m/s
  float maxAcceleration;  // m/s^2
} MouseJoint;

// How two things meet.
typedef struct Material {
  float restitution, friction, rollingResistance;
  float staticFriction;  // no less than the friction
  float swelling;        // m/s: at which the timeline is making the balls grow into the gap
} Material;

// Everything that the kernels need to know about one step.
typedef struct Step {
  float2 metresPerTick, ticksPerMetre;
  uint2 seed;
  float2 dither;     // from 0 to 1, and evenly spread over the steps: for rounding positions, and velocities
  float2 gravity;    // m/s^2
  float2 wallSpeed;  // m/s: at which the timeline is moving the right wall and the ceiling
  float2 beltsUp;    // m/s: of the left wall and the right, along themselves
  float2 beltsAcross;  // likewise of the floor and the ceiling
  MouseJoint mouse;
  uint count;         // slots in use
  uint propertyMask;  // 0 when all balls share properties[0]
  uint walls;         // WALLS_X | WALLS_Y
  uint index;         // within the epoch
  uint stamp;         // since the start, plus 2
  uint mayRemove;     // whether slots may have been emptied since the last sort
  float time;         // s, at the end of the step
  float h;            // s
  float inverseH;
  float plannedH;  // s: the same as h, unless this step is cut short to end at a given time
  float inversePlannedH;
  float share;        // h / plannedH, and exactly 1 in a whole step
  float lead;         // s: half the step before. A loaded ball's velocity is that far ahead of its position
  Material material;  // of the world. A table may give each pair another: see laws/materials.h
  float maxRestitution;

  float speedLimitSquared;  // a faster ball ends the epoch
  float maxGap;             // m: a surface with a wider gap is not looked at
  float rigidity;           // of a resting contact: 0 gives way entirely, 1 not at all
  float pushRate;           // 1/s: the fraction of its overlap that a resting contact removes per second
  float virialScale;        // the units of CounterSums to a N s m, or 0 if the virial is not wanted
  float impulseScale;       // likewise to a N s
  float stillness;          // a ball that is slower than this share of an impact on it counts as resting
  uint isPressed;           // whether a component moves, and so may leave a ball no room
  float trendTime;          // s: from the timeline's last tick to the end of the step
  float loadScale;          // the units of a component's load to a N s
  float wakingSpeed;        // m/s: see sleep/sleepers.h
  float
      softness;  // m/s to a N: how fast a resting contact gives way, if the scene has a stiffness, or else 0
  uint hasLiquid;
} Step;

END_LAYOUT
