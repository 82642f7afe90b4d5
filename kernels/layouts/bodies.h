// Bodies, and all that is rigidly tied, as host and device share them. docs/physics.md has the method.
//
// A float4 here is a motion in the plane, or its like: along x, along y, and anticlockwise. Its last part is
// 0.
#pragma once

#include "layouts/status.h"

BEGIN_LAYOUT

enum {
  MOVER_BODY,      // a free component, or a piston
  MOVER_BALL,      // one that is tied, or that takes part in a blow
  MOVER_DRIVEN,    // a component whose motion is given
  MOVER_DRIFTING,  // an anchor or a wall that the timeline moves
  MOVER_STILL,
  MOVER_GONE
};
enum { VELOCITY, RESPONSE };  // the places in Mover::motion
#define NO_MOVER 0xFFFFFFFFU
// As Mover::component. The four walls follow it.
#define NO_COMPONENT 0xF0000000U

// Anything that a restraint, a contact or a blow acts on.
typedef struct __attribute__((aligned(16))) Mover {
  // From `move` until the mechanism's turn, the velocity is that of the drift. The response is what the
  // blows of a round add to it.
  float4 motion[2];
  float4 yield;   // the inverse of its mass, twice, and of its inertia. All are 0 if its motion is given
  float4 first;   // the acceleration of the first half of the next step
  float4 steady;  // that from outside the mechanism
  float4 held;    // that from its contacts with other movers
  float4 borne;   // the force of the balls that rest on it
  float4 start;   // its velocity when the mechanism's turn came
  int2 position;  // of its centre of mass
  float2 turn;    // the cosine and sine of its angle
  slong angle;    // in 2^-32 of a turn, without wrapping
  int2 listedAt;  // where it was when the host listed what it may meet
  float2 listedTurn;
  float2 centre;      // in its component's frame
  float2 force;       // N: a piston's own
  WideSum pushes[3];  // the impulse of the balls in this step, and later of a round of blows
  float allowance;    // m: how far any point of it may be from where it was listed
  float reach;        // m: to its furthest point, or a ball's radius
  float size;         // m: about half its thickness
  float odometer;     // m: no point of it has gone further since it was listed
  float energy;       // J: its share of its springs'
  uint kind, component;
  uint id, slot;          // of a ball
  uint island;            // the first of the movers that restraints join it to
  uint firstEnd, ends;    // in the list of restraints' ends
  uint touches, sharers;  // the balls that are in touch with it: so far in this step, and in the last
  uint isNode;            // solveLinks knows this ball too
  float belt;             // m/s: of its surface, clockwise
} Mover;

// What a restraint measures between its two movers.
enum { MEASURE_DISTANCE, MEASURE_OFFSET, MEASURE_ANGLE };
// What it does about that.
enum { ROLE_HOLD, ROLE_MOTOR, ROLE_SPRING };
#define NO_SOURCE 0xFFFFFFFFU

// One row of a joint or a link. A positive force makes its measure grow.
typedef struct __attribute__((aligned(16))) Restraint {
  // Their products with the two velocities add up to the rate of the measure, and to the speed across it.
  float4 along[2], across[2];
  float4 bend;        // how a straight drift curves the measure: see curvatureOf
  float2 anchors[2];  // from the movers' centres, in their frames
  float2 axis;        // of an offset, in the first one's frame
  uint2 movers;
  float2 bounds;  // of the force
  float2 window;  // of the impulse, in the present solve
  float2 radial;  // the arms along the force
  float rest;     // the measure that it holds. NaN stands for whatever that is at the start
  float restRate;
  float stiffness, damping;  // of a spring
  float strength;            // N
  float scale;               // m or rad: a length that is typical of it
  float give;                // the share by which it is soft, since it may be one of several that do one job
  float error;               // the measure less the rest
  float rate;                // at which the measure is to change
  float force;               // over the last step
  float first;               // in the first half of the next
  float target, impulse, change;  // in the present solve
  float total;                    // the impulse of this step, apart from blows
  float blown;                    // and that of blows
  uint measure, role;
  uint isHeld;        // by the solve. Otherwise its impulse is at an end of its window
  uint isBroken;      // it counts in the first of a joint's rows
  uint lead, span;    // that first row, and how many there are
  uint constraint;    // among the links', or NO_SOURCE
  uint cable;         // likewise
  float restitution;  // of a jerk
  uint isLink;        // and no part of a joint
  float kept;         // the impulse of the second half kick, while blows are dealt
  uint overloaded;    // for so many steps in a row
  float2 apart;       // of an offset: its anchors, as last measured. It tells the laps of a periodic world
} Restraint;

// A circle that a rope lies on.
typedef struct Wrap {
  float2 centre;  // from its mover's, in that frame
  float radius;   // positive if the rope turns left round it
  float angle;    // rad: by which it does
  uint mover;
  uint stays;  // a pulley does, and a peg lets the rope go
} Wrap;

#define MAX_WRAPS 10U
// The way of a rope between two movers. The first and the last of its wraps are its ends.
typedef struct Cable {
  Wrap wraps[MAX_WRAPS];
  int2 spans[2 * (MAX_WRAPS - 1)];  // the two ends of each straight part
  uint count;
  uint catches;    // on pegs
  uint passed[2];  // components whose pegs it does not catch on
  uint rule;       // of its link
  uint restraint;
} Cable;

// The restraints that hold are solved by a sparse LDL^T. A column is a restraint, in the order of
// elimination.
typedef struct Pivot {
  uint restraint;
  uint firstElement;  // its diagonal, and then those below. The next pivot has the end
  float inverse;      // of D, or 0 if the restraint is not held
  float value;
} Pivot;

typedef struct Element {
  uint pivot;  // of its row
  uint firstTerm;
  float value;  // of L D
} Element;

// An earlier column's part in an element.
typedef struct Term {
  uint first, second, pivot;
} Term;

// A convex part of a mover: a polygon, a segment or a point, grown by a radius. The corners run
// anticlockwise, and each has the normal of the edge that starts there for its last two parts.
typedef struct Piece {
  float2 centre;  // from the mover's, in its frame. The corners are counted from here
  float radius;
  float slop;  // m: a bump that is too small to matter
  uint firstCorner, corners;
} Piece;

typedef struct ManifoldPoint {
  float2 onFirst, onSecond;    // in the movers' frames
  float2 firstArm, secondArm;  // the moments of a unit force along the normal, and along the tangent
  float2 mass;                 // along those two
  float2 force;                // on the second mover, over the last step
  float2 extra;                // what the first half of the next step has more
  float2 impulse;              // so far in this step
  float gap;
  uint isFast;  // it is left to arrive, and bounce
} ManifoldPoint;

// Two pieces that may touch before the host lists them again.
typedef struct Pairing {
  uint2 movers, pieces;
  float restitution, friction, staticFriction;
  float rolling;  // m: the torque that resists rolling, over the normal force
  uint old;       // their manifold in the last list, or NO_SOURCE
  uint unused;
} Pairing;

// How they touch.
typedef struct Manifold {
  uint2 movers, pieces;
  uint count;
  float expiry;              // the sum of the movers' odometers at which the points are found anew
  float2 ownNormal, normal;  // from the first to the second: in the first one's frame, and in the world
  float restitution, friction, staticFriction;
  float grip;             // whichever of those two holds
  float rolling, rolled;  // see Pairing. The second is its impulse in this half of the step
  ManifoldPoint points[2];
} Manifold;

// An impact that is the mechanism's to deal. The laws fill in the first part.
typedef struct __attribute__((aligned(16))) Blow {
  uint2 ids, slots;  // of the two balls. The first id is NO_BALL for a surface
  float2 normal;     // from the first to the second
  float2 toCentre;   // of the second ball, from where it touched
  float2 carried;    // the velocity of a surface that is no body
  int boundary;      // as in Surface, but a wall is its number from 1
  float since, restitution, friction;
  float extra;    // m/s: a change that a scattering kernel has asked for
  float slowest;  // m/s: any slower, it is over

  float4 along[2], across[2];
  uint2 movers;
  float2 rate;     // along and across: what counts as at rest
  float amount;    // the guess of its impulse
  float dealt;     // the impulse along the normal in this round
  uint batch;      // or NO_MOVER
  uint restraint;  // that it is the jerk of, or NO_SOURCE
} Blow;

// For those of so many balls.
#define BLOW_ROOM(count) ((count) < 4096 ? (count) : 4096 + (count) / 64)

// The blows of a round that are dealt as one, since they act on the same one or two islands.
typedef struct Batch {
  WideSum sums[5];
  uint partner;  // 0 for what lies outside all islands, or else an island from 1
  uint leader;
  uint strongest;  // the upper bits of the greatest energy, and below them the time since that blow
  uint borne;      // the bits of the share of the blow that the weakest restraint can take
} Batch;

// The greatest of each over the mechanism. Kernels compare their bits.
typedef struct Strain {
  float topSpeed;   // m/s, of a point of a body
  float swiftness;  // 1/s: the same over its size
  float turning;    // 1/s^2: the square of a spin, or of a rate at which a restraint makes its movers swing
  float pressing;   // 1/s^2: the acceleration that a contact's force or a body's weight gives, over the size
  float quickest;   // 1/s^2: the square of a spring's frequency
  float squeeze;    // 1/s^2: the force of a link over the mass and the diameter of one of its balls
} Strain;

// What all work-items of a turn share.
typedef struct Shared {
  uint vote;
  uint isStale;  // the factors are not those of the restraints that are held
  uint blows;
  Strain strain;
} Shared;

// The balls that have had a force in this step before the mechanism's turn. See addForce.
enum { EARLIER_ON_NONE, EARLIER_ON_NODES, EARLIER_ON_ALL };

// What the kernel is told of the mechanism. The movers come in the order of these counts.
typedef struct Assembly {
  float2 mousePoint;  // on the body that is held, from its centre
  uint mouseMover;
  uint bodies, tied, moving, movers;  // each is the end of a range
  uint restraints, levels, cells, manifolds, pegs;

  uint hasBounds;  // some restraint's force is bounded
  uint mayBreak;
  uint earlierForces;  // an EARLIER_ constant
  uint sweeps;
  float overshoot;            // how far a sweep may go beyond what each contact wants, as a factor
  uint isOutweighed;          // some body is far lighter than another, or than a ball
  uint refinements;           // further solves of a response, which the give of a loop leaves inexact
  uint rounds;                // of blows, while a body is caught between others
  uint isEarly;               // the turn comes right after collideWalls, and not at the end of the step
  float mostInLoop;           // N: see boundsOf
  float maxTravel, maxPhase;  // swiftness and turning beyond these, in a step, call for another plan
} Assembly;

// A turn of the mechanism ends a step, or else follows an edit.
enum {
  TURN_OF_STEP,
  TURN_TO_RENEW,  // finds the forces, and changes no velocity
  TURN_TO_START,  // likewise, for contacts that have no forces yet
  TURN_TO_SETTLE  // makes the velocities agree with the restraints, as the next step begins
};

// A contact between movers is a spring of this natural frequency times the step.
#define CONTACT_PHASE 0.785f

END_LAYOUT
