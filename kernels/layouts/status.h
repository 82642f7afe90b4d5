// What the kernels of a step report.
#pragma once

#include "layouts/balls.h"

BEGIN_LAYOUT

// The most steps that run on one choice of the step size.
#define EPOCH_STEPS 32U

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
  uint blows;         // see laws/deferral.h
  uint unused[2];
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
  WideSum drags[WALL_COUNT];       // impulse on each wall along itself, upward or to the right
} CounterSums;

// Work-groups share out their atomics among this many sums.
#define COUNTER_SHARDS 64U

// All that the kernels report in an epoch. The host reads it once for a whole batch of steps.
typedef struct EpochStatus {
  StepFlags steps[EPOCH_STEPS + 1];  // the first stands for the step before the epoch, and stays clear
  CounterSums counters[COUNTER_SHARDS];
  uint maxPairs, maxMembers;  // in any kept list of the finest level
  uint unused[2];
} EpochStatus;

END_LAYOUT
