// The structs and constants that host and device share. Compiled as both C++ and OpenCL C.
#pragma once

#ifndef __OPENCL_VERSION__
#include <cstdint>
namespace balls::layout {
using uchar = std::uint8_t;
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

// The id of an empty slot. Ids from FIRST_OBSTACLE_ID up name walls in the contact memory.
#define NO_BALL 0xFFFFFFFFU
#define FIRST_OBSTACLE_ID 0xF0000000U

// A contact belongs to the smaller ball, which has room around it for six that are no smaller.
#define CONTACT_SLOTS 8U

// A CPU reads this many positions or properties at once, so those buffers have as many to spare.
#define VECTOR_SLOTS 8U

// A GPU searches a gas in strips of two rows of bins, with room in each row for this many balls a lane.
#define STRIP_BALLS_PER_LANE 3U

// The most steps that run on one choice of the step size.
#define EPOCH_STEPS 32U

enum { WALL_LEFT, WALL_RIGHT, WALL_FLOOR, WALL_CEILING, WALL_COUNT };

typedef struct BallProperties {
  float radius, mass;
} BallProperties;

// What a ball carries only when contacts are remembered.
typedef struct ContactState {
  float2 warmStart;  // m/s^2: the acceleration that its supports gave it in this solver, the next warm start
  float spinWarmStart;  // rad/s^2: likewise for spin
  float pressed;        // N: the sum of normal forces so far in this solver
  float spin;           // rad/s, anticlockwise
  float angle;          // rad
  float load;           // N: `pressed` at the end of the last solver. A ball with load is "loaded"
  float unused;
} ContactState;

typedef struct ContactKey {
  uint partner;  // the other ball's id, or an obstacle's
  uint stamp;    // the step that last kept it; an older stamp marks a free slot
} ContactKey;

typedef struct Contact {
  float normal, tangent;  // N
  float roll;             // N m
  float wear;             // grows with each impact, up to 1; a support has 2
} Contact;

// The pull of the mouse on one ball.
typedef struct MouseJoint {
  int2 target;
  uint id;                // NO_BALL when nothing is held
  float rate;             // 1/s: the fraction of the distance to close per second
  float maxSpeed;         // m/s
  float maxAcceleration;  // m/s^2
} MouseJoint;

// Everything that the kernels need to know about one step.
typedef struct Step {
  float2 metresPerTick, ticksPerMetre;
  uint2 seed;
  MouseJoint hand;
  uint count;         // slots in use
  uint propertyMask;  // 0 when all balls share properties[0]
  uint walls;         // WALLS_X | WALLS_Y
  uint index;         // within the epoch
  uint stamp;         // since the start, plus 2
  uint mayRemove;     // whether slots may have been emptied since the last sort
  float time;         // s, at the end of the step
  float h;            // s
  float plannedH;     // s: the same, unless this step is cut short to end at a given time
  float unused;
  float gravity;  // m/s^2, downward
  float restitution, friction, rollingResistance;
  float speedLimitSquared;  // a faster ball ends the epoch
  float reach;              // m: pairs with a wider gap are not looked at
  float rigidity;           // of a support: 0 gives way entirely, 1 not at all
  float pushRate;           // 1/s: the fraction of its overlap that a support removes per second
} Step;

// One grid of bins, for the balls up to maxRadius that no finer level takes.
typedef struct Level {
  uint2 binTicks;  // the size of a bin, rounded down
  uint columns, rows;
  uint firstBin;
  float maxRadius;
  float unitsPerMetre;  // such that 16 bits can hold the distance between any two balls of a block
  uint unused;
} Level;

// One cell of the partition: what a single collideBalls launch visits. Its members are pairs, or blocks, or
// tiles of many blocks; the last two are every other one along each axis.
typedef struct Cell {
  Level level;
  uint levelIndex;
  uint2 tile;        // the anchor bins along each side of a tile, or 0 if the members are not tiles
  uint2 lastTile;    // which takes all the bins that are left
  uint column, row;  // of the first member, 0 or 1 each
  uint memberColumns;
  uint size;       // members
  uint firstPair;  // in the pairs partition
  float margin;    // m: how far a ball may have strayed from its bin
} Cell;

enum {
  GEOMETRY_SEGMENT,
  GEOMETRY_SOLID_CIRCLE,
  GEOMETRY_INTERIOR_CIRCLE,
  GEOMETRY_FLAT_CIRCLE,
  GEOMETRY_USER
};
enum {
  SCATTERING_SOLID,
  SCATTERING_SURFACE,
  SCATTERING_THERMAL,
  SCATTERING_MONITOR,
  SCATTERING_BOUNDARY,
  SCATTERING_SUPERMIRROR,
  SCATTERING_CHOPPER,
  SCATTERING_POWDER,
  SCATTERING_USER
};
enum { MOTION_NONE, MOTION_ROTATE, MOTION_OSCILLATE, MOTION_PISTON };
enum { QUANTITY_X, QUANTITY_Y, QUANTITY_SPEED, QUANTITY_ANGLE, QUANTITY_TIME, QUANTITY_WAVELENGTH };

// A component's counters. Its histogram follows: values too low, the bins, and values too high.
enum { COUNTER_HITS, COUNTER_ABSORBED, COUNTER_DETECTED, COUNTER_IMPULSE, COUNTER_HISTOGRAM };

// The part of a component that never changes.
typedef struct ComponentParameters {
  int2 home;
  float2 axis;                  // an oscillation's amplitude in m, or a piston's direction
  float2 stroke;                // m: how far a piston may go, backwards and forwards
  float2 range;                 // of the histogram
  float angle;                  // rad
  float frequency;              // turns or cycles a second
  float mass, force;            // of a piston; the mass is 0 otherwise
  float restitution, friction;  // negative to follow the world's
  uint motion, scattering;
  uint atCentre;  // acts when a ball's centre crosses it, instead of when its rim touches
  uint quantity, bins;
  uint firstParameter, firstShapeParameter, firstCounter;
} ComponentParameters;

typedef struct Pose {
  int2 origin;
  float2 turn;  // the cosine and sine of its angle
} Pose;

// Where a component is, and how it moves.
typedef struct Frame {
  Pose before, now;  // at the start and the end of the step
  float2 velocity;
  float spin;       // rad/s
  float speedUnit;  // m/s: what a piston's COUNTER_IMPULSE counts in
  uint unused;
  uint phase;  // in 2^-32 of a turn or cycle, which is as fine after a day as at the start
} Frame;

// One edge, or one round shape, of a component, in its frame.
typedef struct Primitive {
  float2 a, b;  // an edge's ends; `a` is a round shape's centre
  float size;   // a circle's radius, or half an edge's thickness
  uint geometry;
  uint component;
} Primitive;

// What one work-item has counted since the tallies were last cleared.
typedef struct CollisionCounters {
  uint hits;      // impacts between balls
  uint wallHits;  // impacts on walls
  uint held;      // supports, or without contact memory the overlaps that need one
  uint crowded;   // contacts that found no free slot
  float virial;   // N s m: impulse times distance between centres
  float worst;    // the deepest overlap, in diameters of the smaller ball; in a step, only of a crushed one
  float wallImpulse[WALL_COUNT];
} CollisionCounters;

// Sums over some of the balls.
typedef struct Sums {
  ulong hash;
  float2 momentum;
  float mass, kinetic, rotational;
  float massHeight;  // kg m
  float speedSquared, maxSpeedSquared;
  float stress;  // N/m: contact force over diameter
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
  COLOUR_BY_HEAT
};

// Both maps read with any kind of colour blindness. The first brightens all the way, from deep blue through
// magenta to pale yellow. The second runs from blue through dark to orange.
#define VALUE_COLOURS 0x27358F, 0x6A3FC4, 0xC2449F, 0xF8684F, 0xFFB53D, 0xFFF8C2
#define SIGNED_VALUE_COLOURS 0xC8F4FF, 0x3DB4FF, 0x2A62D8, 0x262B45, 0xD0502A, 0xFF9D3D, 0xFFF0C2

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
  uint unused;
} Brush;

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
  uint showSpin;
  float smallRadius;  // pixels: a ball no larger gets no fan
  uint unused;
  uint gathers;           // whether the balls that get no fan are summed into a picture, in place of points
  uint onlyRank, ranked;  // if the first is not 0, only balls of that history show; phosel has `ranked` rows
  uint groupEnds[GROUP_COLOUR_COUNT];  // the first id after each group
} View;

typedef struct Vertex {
  float2 pixel;
  float radius;  // pixels
  uint colour;   // red, green, blue from the low byte up, then the angle of the spin mark (0 for none)
} Vertex;

#ifndef __OPENCL_VERSION__
}  // namespace balls::layout
#endif
