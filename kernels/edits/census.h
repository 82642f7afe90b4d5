#pragma once
#include "balls.h"

// The scene's groups come first, then the balls that were added, and then the emitters'.
INLINE uint placeInCensus(global const ushort* groups, uint i, uint groupCount, uint size) {
  const uint group = groups ? groups[i] : 0, place = groupCount + 1 + group - FIRST_EMITTER_GROUP;
  return group >= FIRST_EMITTER_GROUP && place < size ? place : min(group, groupCount);
}
