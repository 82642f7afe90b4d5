// Opticks' event data in its 2020 layout, and what transport adds.
// docs/events.md describes each array.
#pragma once

#include "layouts/types.h"

BEGIN_LAYOUT

#define SEQUENCE_POINTS 16U
#define RANKED 32U
#define UNRANKED 255U

// In nm for light, and pm for neutrons. A material has a row of its table for each.
#define MIN_WAVELENGTH 60
#define WAVELENGTH_SPAN 760
#define MATERIAL_ROWS (WAVELENGTH_SPAN + 1)

typedef struct Photon {
  float4 position;      // and time
  float4 direction;     // and weight
  float4 polarisation;  // and wavelength
  int boundary, sensor;
  uint index, mask;
} Photon;

typedef struct Sequence {
  ulong flags, materials;
} Sequence;

typedef struct Record {
  short x, y, z, time;
  uchar polarisation[3], wavelength;
  uchar material, otherMaterial, boundary, flag;
} Record;

// What records are measured against.
typedef struct Domain {
  float2 centre;
  float extent;
  float start, duration;
  uint records;  // for each particle
} Domain;

typedef struct Ranks {
  uchar flags, materials, unused[2];
} Ranks;

typedef struct Tallied {
  ulong code;
  uint count;
  uint unused;
} Tallied;

enum { GENSTEP_CERENKOV = 1, GENSTEP_SCINTILLATION = 2, GENSTEP_TORCH = 5 };
// A torch's mode and shape. With neither polarisation, it is mixed.
enum { TORCH_S = 1, TORCH_P = 2 };
enum { TORCH_SPHERE = 1, TORCH_POINT = 2, TORCH_DISC = 3, TORCH_LINEAR_DISC = 6 };

typedef struct Genstep {
  uint type, parent, material, count;
  float4 position;  // and time
  float4 rows[4];
} Genstep;

// What a genstep's own rows have no room for.
typedef struct Spectrum {
  ulong firstRay;
  float low, high;    // wavelengths
  float temperature;  // K, of a Maxwellian source
  float pulse;        // s
  uint neutrons;
  float spread;  // half turns to either side
  uint byCosine, unused;
} Spectrum;

// A closed shape that is filled with a material.
typedef struct Volume {
  uint firstPrimitive, primitives, material;
} Volume;

// A ball's step that makes light.
typedef struct Flash {
  uint type, material, stamp, id, partner;
  float time;
  float energy;  // J: of the approach in a collision
  float mass;
  float2 place, travel, velocity;
} Flash;

// A ray's history so far.
typedef struct Trail {
  Sequence sequence;
  uint mask;
  int boundary;
  uint primitive;  // of its intersection, from 1
  uchar isNeutron;
  uchar hasPassed;  // through that primitive
  uchar isClipped;  // a record could not hold its wavelength
  uchar unused;
  float2 stored;      // what users' kernels keep in sd and se
  float2 clearPoint;  // a recent point of its path, which was near no surface
} Trail;

// What all rays of a launch share.
typedef struct Flight {
  ulong firstRay;  // keys the random numbers
  uint2 seed;
  float2 world;
  uint count;
  uint firstRow;  // in the event
  uint primitiveCount, volumeCount, ambient;
  uint shards, shardSize;  // of the counters
  float lightSpeed;
  float clearance;  // m: how far off a surface a ray is put after meeting it
  uint materialCount;
} Flight;

// A component's counters for rays, each of two words. Two for each bin follow: the sum of weights, and that
// of their squares, in units of 2^-32.
enum { RAY_HITS, RAY_ABSORBED, RAY_DETECTED, RAY_HISTOGRAM };

// How genPaths picks and draws records.
typedef struct PathView {
  float2 centrePixel;  // where the domain's centre appears
  float2 longest;      // pixels: a longer line has wrapped round a periodic axis
  float pixelsPerUnit;
  float now, fade;  // s: light is drawn up to now and fades with age, unless `fade` is 0
  float opacity;
  uint rank;  // 0 for all
  uint stride, count, capacity;
  uint areBalls;
  uint unused;
} PathView;

END_LAYOUT
