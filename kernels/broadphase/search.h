// Finds the balls within a cutoff of a ball. It knows no law: whoever includes it defines Candidates and
//   void addCandidates(Candidates* candidates, uint i, uint from, uint mask), for i with from + each bit of
//   mask.
// A ball looks from where it is now, as far as any other can have strayed from its bin. It takes the later
// slots of its own level and all of the coarser levels, so each pair is found once.
#pragma once
#include "broadphase/grid.h"

typedef struct Searcher {
  const Step* step;
  const Grid* grid;
  global const int2* positions;
  global const float2* velocities;  // null to find all pairs within reach
  global const BallProperties* properties;
  float displacement;                // m
  float fastest;                     // m/s
  global const ushort* materialIds;  // null, or else particles of liquid do not search
} Searcher;

// Two balls that touched, and have since gone some way relative to each other, are no further apart than the
// hypotenuse of that and the sum of their radii. A macro, since it serves vectors too.
#define CUTOFF_SQUARED(searcher, touching, travel)    \
  (1.0001f *                                          \
   min((touching) * (touching) + (travel) * (travel), \
       ((touching) + (searcher)->grid->search.maxGap) * ((touching) + (searcher)->grid->search.maxGap)))

#if GROUP_SIZE == 1
#include "broadphase/search_by_vectors.h"
#else
#include "broadphase/search_by_lanes.h"
#endif
