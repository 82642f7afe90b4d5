// What host and device share about rules and sound.
#pragma once
#include "layouts/balls.h"

BEGIN_LAYOUT

#define RAINBOW 1U

// Why the host is told of a hit: to fire a rule, or to rank the ball.
#define FOR_RULE 1U
#define FOR_RANKING 2U

// One component's rule and its count. It changes nothing if the component has only notes, or if the host
// fires its rule.
typedef struct HitRule {
  uint isActive, playsNotes;
  float minSpeed;
  float grow, largest, smallest;
  uint splits;
  float speedUp, fastest;
  uint colour;       // as Ball::colour, or RAINBOW
  uint breaksAfter;  // or 0
  uint hits;
  uint counter;   // the component whose `hits` it adds to: itself, or the first that shares its tune
  uint lists;     // FOR_RULE | FOR_RANKING
  uint watches;   // whether a ball that leaves it fires its rule
  float readyAt;  // s: until then its rule waits
} HitRule;

// A hit, a pass or a leaving, for the host. The first record of a list is none: its `id` counts the others,
// even those beyond the room, and its `component` is the room.
typedef struct ListedHit {
  uint id, component;
  uint purposes;  // as HitRule::lists
  uint step;      // within the epoch
  float since;    // s before the end of the step
  float normal;   // rad
} ListedHit;

// What a rule that the host has fired does to one ball.
typedef struct RuledBall {
  HitRule rule;
  uint slot;
  float normal;  // rad
} RuledBall;

// A shape that balls may leave. Its inside is that of a polygon, or else of discs about the edges' starts.
typedef struct Enclosure {
  uint component, firstEdge, edges;
  float radius;  // m: of the discs, or 0
  float halfThickness;
  float room;  // m: from its outer face to the next ring
} Enclosure;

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
