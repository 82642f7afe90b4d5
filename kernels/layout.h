// The structs and constants that host and device share. Compiled as both C++ and OpenCL C.
#pragma once

#ifndef __OPENCL_VERSION__
#include <cstdint>
namespace balls::layout {
using uchar = std::uint8_t;
using ushort = std::uint16_t;
using uint = std::uint32_t;
using ulong = std::uint64_t;
struct alignas(8) int2 {
  std::int32_t x, y;
};
struct alignas(8) uint2 {
  uint x, y;
};
struct alignas(8) float2 {
  float x, y;
};
struct alignas(16) float4 {
  float x, y, z, w;
};
#endif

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

// The most steps that run on one choice of the step size.
#define EPOCH_STEPS 32U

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

// A resting contact between two balls counts its calm steps, from CONTACT_RESTING up to CONTACT_SETTLED.
enum { CONTACT_NONE, CONTACT_BOUNCING, CONTACT_RESTING, CONTACT_SETTLED = CONTACT_RESTING + 8 };

// In diameters of the smaller ball: the host is told of a resting contact that overlaps by more.
#define NOTED_OVERLAP 0.04f
// Likewise: a ball that is pressed further into a surface, or into another, is about to pass through. If a
// component is doing that, the step's `stop` gets IS_SQUASHED.
#define DEEPEST_IN_SURFACE 0.4f
#define DEEPEST_IN_BALL 0.7f

// In radii: a contact that opens further is forgotten.
#define KEPT_GAP 0.02f

// A contact between two steps. The top four bits of its tag are its CONTACT_ state, and the rest belong to
// the list that holds it. A bouncing contact has no forces, and keeps its bounceDecay in place of the first.
#define CONTACT_STATE_SHIFT 28
typedef struct __attribute__((aligned(16))) StoredContact {
  float normal, tangent;  // N
  float roll;             // N m
  uint tag;
} StoredContact;

// The contacts that one ball owns form a chain. A contact belongs to the smaller ball, or else the lower id.
typedef struct ContactLink {
  uint partner;  // the other ball's id, or an obstacle's
  uint next;     // from 1; 0 ends the chain
} ContactLink;

typedef struct LoggedContact {
  StoredContact contact;
  ContactLink link;
  float2 normal;  // of a wall or a component: the direction of its force
} LoggedContact;

// What attraction and links do to a ball, where it is now. See forces/forces.h.
typedef struct __attribute__((aligned(16))) Force {
  float2 acceleration;
  float energy;  // J: its share of the potential energy
  float virial;  // N m: its share. From `move` until the force is renewed, the seconds of it given in advance
} Force;

typedef struct DeferredEdit {
  float radius;  // m: to grow to, or 0
  float splits;  // after that, unless this is 0. It is the angle of the surface's normal, from pi to 3 pi
} DeferredEdit;

// The group of the balls of the first emitter, if that has one of its own. The other emitters' follow.
#define FIRST_EMITTER_GROUP 0x8000U

// The properties that a ball may do without. A row gives Ball a member, named by the key, and the device an
// array, which exists once some ball has a value other than 0. The columns are those of BALL_ARRAYS.
//   colour  0xFFRRGGBB, or 0 for one picked by id
//   group   of the scene; balls that are added later come after the last
#define BALL_EXTRAS(X)                     \
  X(uint, colours, colour, uint, coloured) \
  X(ushort, groups, group, ushort, grouped)

// Every array with an element for each ball: its type, its name, its key in a snapshot with the type of the
// numbers there, and the BallFeatures member that calls for it. A kernel gets null for one that is absent.
//   properties         has just one element while all balls are alike
//   previousPositions  is where each ball was after the last collideWalls
//   contactChains      starts the ball's chain in each of the two copies of the kept lists
//   deferred edits              is what rules have decided for it, until the epoch ends
//   image counts               counts sixteenths of the world along each axis, without wrapping. See
//   measure/image counts.cl materials              is its row in the table of interactions, and whether it is
//   pinned
#define BALL_ARRAYS(X)                                          \
  SOLVER_ARRAYS(X)                                              \
  BALL_EXTRAS(X)                                                \
  X(uint2, contactChains, , uint, contacts)                     \
  X(DeferredEdit, deferredEdits, fate, float, hasDeferredEdits) \
  X(int2, imageCounts, laps, int, countsImages)

// Those that `move` and the laws take. Each argument costs a small scene time in every launch.
#define SOLVER_ARRAYS(X)                                \
  X(int2, positions, ticks, int, always)                \
  X(float2, velocities, velocity, float, always)        \
  X(uint, ids, id, uint, always)                        \
  X(BallProperties, properties, shape, float, mixed)    \
  X(int2, previousPositions, anchor, int, traced)       \
  X(ContactState, contactStates, grip, float, contacts) \
  X(uchar, materialIds, , uchar, hasMaterials)          \
  X(Force, forces, pull, float, hasForces)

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
} Material;

// Everything that the kernels need to know about one step.
typedef struct Step {
  float2 metresPerTick, ticksPerMetre;
  uint2 seed;
  float2 dither;   // from 0 to 1, and evenly spread over the steps: for rounding positions, and velocities
  float2 gravity;  // m/s^2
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
} Step;

// How far a ball may be from where it was sorted before the kernel that moves it must say so.
typedef struct DisplacementLimit {
  float distance;  // m
  float rise;      // m: it is measured from this much higher
  uint endsLists;  // whether a ball beyond it makes kept lists stale, or only widens the search
} DisplacementLimit;

// The bits of a step's `stop`.
#define NEEDS_PLAN 1U     // the step is complete but calls for another plan, or else it was skipped
#define IS_SQUASHED 2U    // see DEEPEST_IN_SURFACE
#define HAS_LEFTOVERS 4U  // until the last cell has met them

// What the kernels of one step tell each other and the host. Any of the first four halts the later steps.
typedef struct __attribute__((aligned(16))) StepFlags {
  uint tooFast;  // the bits of the greatest squared speed, if that is above the limit
  uint full;     // a list of pairs had no room. The host makes some, and has the step finished
  uint stale;    // a ball used up the skin of the kept lists. The host likewise has them made anew
  uint stop;
  uint displacement;  // the bits of the greatest squared distance of a ball from where it was sorted, if
                      // unusual
  uint outliers;      // balls left out of the ordinary search
  uint logged;        // entries asked of the contact log
  uint allotted;      // places given to the tiles' lists
  uint leftovers;     // see cells/agenda.h
  uint unused[3];
} StepFlags;

typedef struct WideSum {
  uint low, high;
} WideSum;

// Whole numbers, so that their sums do not depend on the order.
typedef struct CounterSums {
  uint hits;       // impacts between balls
  uint wallHits;   // impacts on walls
  uint held;       // resting contacts, or without contact memory the overlaps that need one
  uint late;       // touches that a step had to leave unfinished, and paths with too many hits to follow
  uint chained;    // touches that an impact of the same step led to
  uint crowded;    // contacts that found no room in the log
  uint worst;      // the bits of the deepest overlap, in smaller diameters; in a step, see NOTED_OVERLAP
  WideSum virial;  // impulse times distance between centres
  WideSum pushes[WALL_COUNT + 1];  // impulse along the normal: on each wall, and on all the components
} CounterSums;

// Work-groups share out their atomics among this many sums.
#define COUNTER_SHARDS 64U

// All that the kernels report in an epoch. The host reads it once for a whole batch of steps.
typedef struct EpochStatus {
  StepFlags steps[EPOCH_STEPS + 1];  // the first stands for the step before the epoch, and stays clear
  CounterSums counters[COUNTER_SHARDS];
  uint maxPairs, maxMembers;  // in any kept list of the finest level
} EpochStatus;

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
enum { MOTION_NONE, MOTION_ROTATE, MOTION_OSCILLATE, MOTION_PISTON, MOTION_HELD };
enum { QUANTITY_X, QUANTITY_Y, QUANTITY_SPEED, QUANTITY_ANGLE, QUANTITY_TIME, QUANTITY_WAVELENGTH };

// A component's counters. Its histogram follows: values too low, the bins, and values too high.
enum { COUNTER_HITS, COUNTER_ABSORBED, COUNTER_DETECTED, COUNTER_IMPULSE, COUNTER_HISTOGRAM };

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
  float2 stroke;                // m: how far a piston may go, backwards and forwards
  float2 range;                 // of the histogram
  uint startPhase;              // as Frame::phase: where its turn or its cycle starts
  float frequency;              // turns or cycles a second
  float mass, force;            // of a piston; the mass is 0 otherwise
  float width;                  // m: of a piston, across its direction
  float restitution, friction;  // negative to follow the world's
  uint motion, scattering;
  uint atCentre;  // acts when a ball's centre crosses it, instead of when its rim touches
  uint quantity, bins;
  uint firstParameter, firstShapeParameter, firstCounter;
  uint firstPasses;  // among the counters: of its back, and then of its front
  float pace;        // m/s
  uint precedence;
} ComponentParameters;

typedef struct Pose {
  int2 origin;
  float2 turn;  // the cosine and sine of its angle
} Pose;

// Where a component is, and how it moves.
typedef struct Frame {
  Pose before, now;    // at the start and the end of the step
  float2 velocity;     // at the end of the step; a piston keeps its own throughout
  float spin;          // rad/s
  float speedUnit;     // m/s: what a piston's COUNTER_IMPULSE counts in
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
// lies to the left of this edge.
#define FREE_START 1U
#define FREE_END 2U
#define FILLED_ON_LEFT 4U

// A list of primitives may name a whole group of moving ones, by its index plus this.
#define IS_GROUP 0x80000000U

// Primitives that move as one. They have a grid of their own, which is fixed in the frame of a component.
typedef struct PrimitiveGroup {
  float2 low, squaresPerMetre;
  uint2 squares;
  uint firstSquare;
  uint component;
} PrimitiveGroup;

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

enum {
  COLOUR_BY_BALL,
  COLOUR_BY_SPEED,
  COLOUR_BY_FORCE,
  COLOUR_BY_GROUP,
  COLOUR_BY_FLOW,
  COLOUR_BY_VORTICITY,
  COLOUR_BY_HEAT,
  COLOUR_BY_TENSION
};

// Both maps read with any kind of colour blindness. The first brightens all the way, from deep blue through
// magenta to pale yellow. The second runs from blue through dark to orange.
#define VALUE_COLOURS 0x27358F, 0x6A3FC4, 0xC2449F, 0xF8684F, 0xFFB53D, 0xFFF8C2
#define SIGNED_VALUE_COLOURS 0xC8F4FF, 0x3DB4FF, 0x2A62D8, 0x262B45, 0xD0502A, 0xFF9D3D, 0xFFF0C2
#define BALL_COLOURS 0xFF5A6E, 0xFF8E4A, 0xFFCB47, 0x8FDE5D, 0x2FD6B0, 0x38B6FF, 0x7286FF, 0xBF73FF
#define TENSION_COLOURS 0x3DD0FF, 0x3D8CF0, 0x8A90A8, 0xF07A3D, 0xFFD23D

// Okabe and Ito's palette, made for the same purpose, with grey in place of its black.
#define GROUP_COLOUR_COUNT 8
#define GROUP_COLOURS 0x56B4E9, 0xE69F00, 0x009E73, 0xCC79A7, 0xF0E442, 0x0072B2, 0xD55E00, 0x999999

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
} PickedBall;

// Sums over the balls in a gauge.
typedef struct GaugeSums {
  float2 momentum;
  float mass, kinetic;
  float virial;  // N m: forces on the balls, times the distances that they act over
  float bound;   // degrees of freedom
  uint count;
} GaugeSums;

// Sums over the balls of a group.
typedef struct GroupSums {
  float2 momentum, moment;  // kg m/s, kg m
  float mass, kinetic, rotational;
  float bound;    // degrees of freedom
  uint2 spanned;  // along each axis, a bit for every thirty-second of the world that has one of them
  uint count;
} GroupSums;

// Sums over the balls that a thermostat acts on, before its random kicks and after.
typedef struct HeatSums {
  float2 momentumBefore, momentum;
  float mass, kineticBefore, kinetic;
} HeatSums;

// What a thermostat does in one step. A thermal energy K becomes (sqrt(kept K) + push)^2 + added.
typedef struct HeatDose {
  float kept, push, added;
  float kick;  // J: the kT of the random kicks that come first
} HeatDose;

// In pixels: a ball no larger than this is a point.
#define POINT_RADIUS 0.6f

// How genVertices maps the world to pixels.
typedef struct View {
  int2 anchor;         // a point in the world, near the middle of the picture
  float2 anchorPixel;  // where it appears
  float2 pixels;       // the size of the picture
  uint2 fieldSize;     // of the grid of values that colours by flow, vorticity or heat
  float pixelsPerMetre;
  float lag;  // s: draw the balls where they were this long ago
  uint corners;
  uint colouring;
  float colourScale;  // 1 / the value at the top of the colour map
  uint groupCount;    // of the scene. The emitters' colours follow those of its groups and of added balls
  uint showSpin;
  float smallRadius;      // pixels: a ball no larger gets no fan
  uint gathers;           // whether the balls that get no fan are summed into a picture, in place of points
  uint onlyRank, ranked;  // if the first is not 0, only balls of that history show; phosel has `ranked` rows
  uint tinted;            // ids below this have their colours in a table
  uint colourCount;       // in the palette, which may be the stops of a colour map
} View;

typedef struct Vertex {
  float2 pixel;
  float radius;  // pixels
  uint colour;   // red, green, blue from the low byte up, then the angle of the spin mark (0 for none)
} Vertex;

#ifndef __OPENCL_VERSION__
}  // namespace balls::layout
#endif
