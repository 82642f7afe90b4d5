// What host and device share about rules and sound.
#pragma once
#include "layouts/balls.h"

BEGIN_LAYOUT

#define RAINBOW 1U

// One component's rule and its count. A component with notes and no rule has one that changes nothing.
typedef struct HitRule {
  uint isActive, playsNotes;
  float minSpeed;
  float grow, largest, smallest;
  uint splits;
  float speedUp, fastest;
  uint colour;       // as Ball::colour, or RAINBOW
  uint breaksAfter;  // or 0
  uint hits;
} HitRule;

typedef struct EditedBall {
  int2 position;
  float2 velocity;
  BallProperties shape;
  DeferredEdit edit;
  uint slot, id, colour, group;
  float charge, unused;
} EditedBall;

// What is listened for.
typedef struct Hearing {
  float2 low, high;  // m: impacts outside this rectangle are not heard
  float perMass;     // 1/kg: brings an impulse to a size that can be squared
  float threshold;   // a weaker impact is listed only by chance, in proportion to its energy
} Hearing;

typedef struct Sound {
  float time, x;
  float radius;
  float energy;    // the square of the impulse times perMass or, for a note, of the speed
  uint component;  // of a note
  uint hit;        // likewise: how many came before it
} Sound;

#define MAX_NOTES 4096U
#define MAX_IMPACTS 32768U

// The counts go on beyond the room.
typedef struct Sounds {
  uint noteCount, impactCount;
  Sound notes[MAX_NOTES];
  Sound impacts[MAX_IMPACTS];
} Sounds;

END_LAYOUT
