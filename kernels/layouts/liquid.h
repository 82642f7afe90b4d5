// Liquids, as host and device share them. docs/liquids.md has the method.
#pragma once

#include "layouts/types.h"

BEGIN_LAYOUT

// A particle of liquid is a ball that stands for the area of its disc. Its spacing is the side of a square as
// large. These lengths are in its radii.
#define LIQUID_SPACING 1.7724539f
// Three spacings. With less, the particles' lattice is stiff enough to shorten the period of a wave by 5%.
#define LIQUID_REACH 5.3173616f
// A surface that comes nearer than the first meets a spring, and one that reaches the second a hard core.
#define LIQUID_CUSHION 0.8f
#define LIQUID_CORE 0.35f

// An ordinary ball with a smaller radius is a grain, which the liquid cannot flow round. Its area is smeared
// over a wider reach, or it would take a particle's place in the lattice, and be held there.
#define GRAIN_RADIUS 2.5f
#define GRAIN_REACH (1.5f * LIQUID_REACH)

// The least viscosity, as a share of density times the speed of sound times spacing. It calms the particles.
#define NUMERICAL_VISCOSITY 0.005f

// The points along an edge at which seepUnderBodies looks for another face.
#define SEEP_SAMPLES 16

// What the kernels are told of all liquids.
typedef struct LiquidLaw {
  float modulus;     // N/m: the pressure that would halve the area, if it went on in proportion
  float relaxation;  // 1/s: at which a particle's pressure follows the count of its neighbours
  float damping;     // s: the pressure runs so far ahead of itself, which absorbs sound
  float settling;    // s: likewise for the cushion's spring
  float radius;      // m: of the largest particle
  // These hold for all, if all are alike.
  float mass, viscosity, tension;
} LiquidLaw;

// A surface near a particle.
typedef struct __attribute__((aligned(16))) Shore {
  float2 normal;    // points at the particle
  float2 velocity;  // of its nearest point, in the middle of the step
  float distance;
  float slope;   // 1/m: at which its share of the particle's surroundings grows, as the particle comes nearer
  float weight;  // 1, or less for one that nearly lies in line with a nearer one
  int boundary;  // minus a component's number, or else a wall's from 0
} Shore;

// Over the particles, or over the ordinary balls.
typedef struct KindSums {
  float4 least;  // radius, mass, density
  float4 most;   // radius, mass, density, and the length of rim that a liquid can press on over the mass
  float4 total;  // count, radius, area, mass
} KindSums;

typedef struct LiquidSums {
  KindSums liquid, solid;
} LiquidSums;

END_LAYOUT
