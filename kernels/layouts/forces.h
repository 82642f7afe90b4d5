// Fields, and the forces that act at a distance, as host and device share them.
#pragma once

#include "layouts/types.h"

BEGIN_LAYOUT

typedef struct __attribute__((aligned(16))) UniformField {
  float2 low, high;  // m: of where it acts. A side that lies on an edge of the world is far beyond it
  float2 origin;     // m: where its potential is 0
  float2 acceleration, electric, wind;
  float2 hasPotential;  // 1 along an axis with walls, and else 0
  float2 period;        // m: of a periodic axis that it does not span, or else 0
  float magnetic, linear, quadratic;
  float unused;
} UniformField;

// How the balls of one group drive themselves.
typedef struct Propeller {
  float speed, diffusion;
  float rate;  // 1/s, or 0 for the speed over the radius
  uint isOn;
} Propeller;

// The greatest of each over the balls and the bodies. It bounds the step. Kernels compare their bits.
typedef struct ForceLoad {
  float orbiting;  // 1/s^2: the square of the angular speed of an orbit at its distance from the others
  float circling;  // 1/s: the angular speed in the magnetic fields
  float damping;   // 1/s: at which drag or propulsion changes a velocity
  float pulled, carried, driven;  // m/s^2: by the others, by fields, and by its own propulsion
} ForceLoad;
#define FORCE_LOADS 6

// In radii. A ball within so much of another is pulled as if it were inside a sphere, by a force that falls
// to 0 at the centre. Hard balls never come so close.
#define CORE 0.8f

// One of the two inverse-square laws. Its sums take lengths in units of the world's longer side.
typedef struct DistantLaw {
  float2 unitsPerTick;
  float unitsPerMetre;
  float core, unused;  // the units of a ball's core, for a metre of its radius
  float coupling;      // G, or minus Coulomb's constant, over that side
} DistantLaw;

// The tree is over the balls in their order along Hilbert's curve. A leaf takes so many in a row, and any
// other node four nodes. They are numbered as a heap, so the children of n are 4n + 1 to 4n + 4.
#define LEAF_BALLS 16U

// The sources s, masses or charges, of a node, at (x, y) from its centre. Its moments are over its weight.
typedef struct __attribute__((aligned(16))) TreeNode {
  int2 centre;
  float opening;     // nearer than this, a ball must look at its children
  float weight;      // the sum of the sources' sizes
  float xx, xy, yy;  // the sum of s (3 r r - r^2) / 2, as a matrix
  float total;       // the sum of the sources
  float4 cubic;      // the sum of s (5 (r u)^3 - 3 r^2 (r u) u^2) / 2, as a polynomial in u: see addNode
  float2 dipole;
  float reach;                         // to the furthest point of any core
  float spread;                        // about the root of the mean cube of the distance
  float4 third;                        // the sums of s xxx, s xxy, s xyy and s yyy
  float heaviest;                      // the size of the greatest source, over the weight
  float secondXX, secondXY, secondYY;  // the sums of s xx, s xy and s yy
} TreeNode;

// A body pulls, and is pulled, as a few points that share its mass and its charge.
typedef struct BodyPoint {
  float2 offset;  // from the body's centre, in its frame
  int2 position;  // as last placed
  float mass, charge, core;
  uint mover;
} BodyPoint;

typedef struct PulledBody {
  float mass, charge;
  float diameter;  // for drag
  uint firstPoint, points;
} PulledBody;

END_LAYOUT
