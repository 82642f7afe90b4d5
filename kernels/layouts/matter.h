// Materials of balls, attraction and links, as host and device share them.
#pragma once
#include "layouts/types.h"

BEGIN_LAYOUT

// The table of interactions has a row for each material of ball. Its columns are the materials of ball, and
// then those of surface, of which the walls are the first.
#define MAX_MATERIALS 64U
#define WALL_MATERIAL MAX_MATERIALS
#define MATERIAL_COLUMNS (MAX_MATERIALS + MAX_MATERIALS)

// The marks that are added to a ball's material.
#define IS_PINNED 0x100U
#define IS_TIED 0x200U     // it is a mover of the mechanism
#define IS_AWAITED 0x400U  // see laws/deferral.h
#define IS_LIQUID 0x800U

static inline uint withoutMarks(uint materialId) {
  return materialId % IS_PINNED;
}

// A ghost pair feels nothing at close range, and passes through. The last is for a liquid and any ball.
enum {
  ATTRACTION_NONE,
  ATTRACTION_LENNARD_JONES,
  ATTRACTION_COHESION,
  ATTRACTION_GHOST,
  ATTRACTION_TABLE,
  ATTRACTION_LIQUID
};

// Whether two balls with this attraction collide.
static inline bool hasHardCore(uint attraction) {
  return attraction == ATTRACTION_NONE || attraction == ATTRACTION_COHESION;
}

// How two materials meet.
typedef struct __attribute__((aligned(16))) Interaction {
  float restitution, friction, rollingResistance;
  uint attraction;
  float strength;  // epsilon in J, the cohesion at touch in N, or a viscosity
  float cutoff;    // the distance of the centres at which it ends, in sigma
  float shift;     // J: taken off Lennard-Jones' potential, so that it ends at 0. Or a surface tension
  float staticFriction, swelling;
  float sigma;  // m, or 0 for the sum of the two radii. That of a tabulated potential is its last distance
  float core;   // in sigma: two balls that have no hard core overlap if their centres are closer
  uint firstPiece;  // of a tabulated potential
} Interaction;

// A tabulated potential is a cubic between each two of its distances. A straight piece comes before those,
// and one of zeros after them. To find a piece without a search, the table's span is cut into as many equal
// stretches as it has cubics, which count from 1.
typedef struct __attribute__((aligned(16))) PotentialPiece {
  float4 terms;             // J: of the powers of s, which rises from 0 at the piece's end to 1 at its start
  float end, inverseWidth;  // m, 1/m
  float stretchesPerMetre;
  uint guide;  // the piece in which the stretch that has this one's number starts
} PotentialPiece;

// The table, which is null while the world's material holds for all, and the column of each component.
#define MATERIAL_PARAMETERS global const Interaction *interactions, global const uchar *componentMaterials

// Each ball's list of those that may attract it before the next sort.
typedef struct Neighbourhood {
  float cutoff;  // in sums of the radii: the greatest of any interaction between balls
  float range;   // m: likewise, of those that do not follow the radii
  float skin;    // m
  float liquid;  // m: the radius of the largest particle of liquid, or 0
  uint room;     // of a list; a multiple of 8. A ball with more neighbours searches for them in every step
  uint stride;   // the number of lists
} Neighbourhood;

enum { LINK_ROD, LINK_ROPE, LINK_SPRING };
enum { CONSTRAINT_WHOLE, CONSTRAINT_PIN, CONSTRAINT_BROKEN, CONSTRAINT_LOST };

// What the constraints of one [[links]] table share.
typedef struct LinkRule {
  uint kind;
  float stiffness, damping;  // N/m, N s/m
  float strength;            // N
  uint colour;
} LinkRule;

// Who solves a constraint. One with a cable is drawn from that too.
enum { BY_SWEEPS, BY_MECHANISM, BY_CABLE };

// One link between two nodes.
typedef struct __attribute__((aligned(16))) Constraint {
  uint2 nodes;
  float2 force;   // N, on the first
  float length;   // m
  float tension;  // N; negative when it pushes
  uint rule, state;
} Constraint;

// A linked ball, as the constraints see it in a step, or an anchor. The balls' come first, in order of id.
typedef struct __attribute__((aligned(16))) Node {
  int2 position;
  float2 drift;  // m/s: the velocity of the coming step, with the constraints' forces as they stand
  float2 force;  // N: the sum of those that have been settled
  float yield;   // the drift that a newton adds: 0 for an anchor, and negative once the ball has gone
  float energy, virial;
  float inverseMass, radius;
  uint slot;
} Node;

// A rod gives way by ROD_GIVE of its force in each step, and takes back ROD_RECOVERY of its stretch. The
// second must be the smaller, or a long chain would shake itself apart: see docs/physics.md.
#define ROD_GIVE 0.1f
#define ROD_RECOVERY 0.075f

// Over some of the constraints.
typedef struct ConstraintSums {
  uint whole, broken;
  float tension;       // N: the one that is furthest from 0
  float strain;        // J: the force of each rod times its stretch
  float squeeze;       // 1/s^2: the greatest force over the mass and the diameter of one of its balls
  float quickest;      // 1/s^2: the greatest stiffness over reduced mass of a spring
  float tautness;      // 1/s^2: the greatest force over reduced mass and length of any other
  float mass, length;  // kg, m: of that one
} ConstraintSums;

// A constraint as it is drawn, in pixels. One that is not has no width.
typedef struct Stroke {
  float2 from, to;
  float width, anchorRadius;
  uint colour;  // as in Vertex, but black is the usual colour, and the top byte counts a spring's coils
  float coilRadius;
} Stroke;

END_LAYOUT
