// What geometry and scattering kernels are written with. The layouts and macro names are RAMP's; the plane
// is x-y, with z = 0. docs/scenes.md explains how to write such a kernel.
#pragma once
#include "events/flags.h"

// A particle is a float16 named `neutron`, in the component's frame.
#define NEUTRON_X neutron.s0
#define NEUTRON_Y neutron.s1
#define NEUTRON_Z neutron.s2
#define NEUTRON_POS neutron.s012
#define NEUTRON_VX neutron.s3
#define NEUTRON_VY neutron.s4
#define NEUTRON_VZ neutron.s5
#define NEUTRON_VEL neutron.s345
#define NEUTRON_PX neutron.s6
#define NEUTRON_PY neutron.s7
#define NEUTRON_PZ neutron.s8
#define NEUTRON_POL neutron.s678
#define NEUTRON_P neutron.s9
#define NEUTRON_TOF neutron.sa
#define NEUTRON_COUNTER neutron.sb
#define NEUTRON_PREVIOUS neutron.sc
#define NEUTRON_DIE neutron.sf
// Both are 0 for a ball. In a user's kernel neutron.sd and neutron.se are free, as in RAMP, and these two
// names stand for members of its `hit` or, in a geometry kernel, of its `shape`.
#define NEUTRON_WAVELENGTH neutron.sd  // nm for light, pm for a neutron
#define NEUTRON_MATERIAL neutron.se    // from 1

// A real neutron's wavelength times its speed, and its mass over Boltzmann's constant.
#define ANGSTROM_METRES_PER_SECOND 3956.034f
#define NEUTRON_MASS 1.213145e-4f

// Where and how soon it meets a shape, and leaves it again: a float8 named `intersection`.
#define INTERSECTION_X1 intersection.s0
#define INTERSECTION_Y1 intersection.s1
#define INTERSECTION_Z1 intersection.s2
#define INTERSECTION_T1 intersection.s3
#define INTERSECTION_X2 intersection.s4
#define INTERSECTION_Y2 intersection.s5
#define INTERSECTION_Z2 intersection.s6
#define INTERSECTION_T2 intersection.s7
#define INTERSECTION_POS1 intersection.s012
#define INTERSECTION_POS2 intersection.s456
#define INTERSECTION_NONE (float8)(0, 0, 0, 1e5f, 0, 0, 0, 1e5f)

typedef struct Geometry {
  float2 end;  // of an edge, which starts at the origin
  float size;  // the radius, or half an edge's thickness
  float grow;  // the particle's radius: intersect its centre with the shape grown by this
  global const float* parameters;
  float2 stored;  // what kernels have put in sd and se
  float wavelength, material;
} Geometry;

typedef struct Hit {
  float3 normal;  // of unit length, facing the particle
  float side;     // 1 if the particle came from outside, or from the left of an edge; else -1
  float radius, mass;
  float restitution;
  uint id;
  global const float* parameters;
  bool detected;  // set this to have the particle counted in the component's histogram
  uint2 seed;
  uint stamp;
  uint flag;      // for the history; if it is left at 0, flagOfHit tells from what the particle did
  float2 stored;  // as in Geometry
  float wavelength, material;
} Hit;

static uint flagOfHit(float16 neutron, const Hit* hit) {
  if (hit->flag) return hit->flag;
  if (NEUTRON_DIE != 0) return hit->detected ? FLAG_SURFACE_DETECT : FLAG_SURFACE_ABSORB;
  return dot(NEUTRON_VEL, hit->normal) >= 0 ? FLAG_SURFACE_SREFLECT : FLAG_BOUNDARY_TRANSMIT;
}

// The built-in length() guards against overflow, which on a CPU costs several times as much.
static float lengthOf(float2 v) {
  return sqrt(v.x * v.x + v.y * v.y);
}

static float2 unitOf(float2 v) {
  const float size = lengthOf(v);
  return size > 0 ? v / size : v;
}

// Stores the times at which the particle enters and leaves a shape, if the first is the earliest so far.
static float8 keepEarlier(float16 neutron, float8 intersection, float enters, float leaves) {
  if (NEUTRON_DIE != 0 || !(enters >= 0 && enters < INTERSECTION_T1)) return intersection;
  return (float8)(NEUTRON_POS + NEUTRON_VEL * enters, enters, NEUTRON_POS + NEUTRON_VEL * leaves, leaves);
}

static float16 movedToHit(float16 neutron, float8 intersection) {
  NEUTRON_POS = INTERSECTION_POS1;
  NEUTRON_TOF += INTERSECTION_T1;
  return neutron;
}

// Philox 4x32 with ten rounds (Salmon et al., SC 2011), as in Random123.
static uint4 philox(uint4 counter, uint2 key) {
  for (int round = 0; round < 10; ++round) {
    const uint2 factors = (uint2)(0xD2511F53U, 0xCD9E8D57U);
    const uint2 high = mul_hi(factors, counter.xz), low = factors * counter.xz;
    counter = (uint4)(high.y ^ counter.y ^ key.x, low.y, high.x ^ counter.w ^ key.y, low.x);
    key += (uint2)(0x9E3779B9U, 0xBB67AE85U);
  }
  return counter;
}

// Four numbers in (0, 1), from the seed, the particle's id, the step and a counter within that step.
#define RANDOM4()                                                                                           \
  ((convert_float4(philox((uint4)(hit->id, hit->stamp, (uint)(NEUTRON_COUNTER += 1), 0), hit->seed) >> 9) + \
    0.5f) *                                                                                                 \
   0x1p-23f)
