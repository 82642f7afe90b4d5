// The search on a GPU: a lane for each ball.
#pragma once

#include "layouts/step.h"

#define SEARCH_WIDTH 4U  // loads at once; at most VECTOR_SLOTS

INLINE void searchRun(const Searcher* searcher, Candidates* candidates, uint i, int2 position,
                      float cutoffSquared, uint from, uint to) {
#pragma unroll 1
  for (; from < to; from += 28) {
    const uint count = min(to - from, 28U);
    global const int2* others = searcher->positions + from;
    uint mask = 0;
#pragma unroll 1
    for (uint n = 0; n < count; n += SEARCH_WIDTH, others += SEARCH_WIDTH) {
      uint near = 0;
#pragma unroll
      for (uint k = 0; k < SEARCH_WIDTH; ++k)
        near |= separationSquared(searcher->step, position, others[k]) < cutoffSquared ? 1U << k : 0;
      mask |= near << n;
    }
    addCandidates(candidates, i, from, mask & ((1U << count) - 1));
  }
}

INLINE void searchLevel(const Searcher* searcher, const Level* level, Candidates* candidates, uint i,
                        int2 position, float radius, float travel) {
  const float cutoffSquared = CUTOFF_SQUARED(searcher, radius + level->maxRadius, travel);
  const Window window = windowAround(searcher->step, level, position,
                                     (float2)(native_sqrt(cutoffSquared) + searcher->displacement));
  global const uint* binStarts = searcher->grid->binStarts;
  if (window.columns.x + window.columns.y <= level->columns && window.rows.x + window.rows.y <= level->rows) {
    // Away from a periodic edge the slots fall from row to row, so the first row with no later ones ends it.
    uint bin = level->firstBin + (window.rows.x + window.rows.y - 1) * level->columns + window.columns.x;
    uint2 slots = (uint2)(binStarts[bin], binStarts[bin + window.columns.y]);
#pragma unroll 1
    for (uint rows = window.rows.y; slots.y > i + 1;) {
      bin -= level->columns;
      const uint2 next = --rows ? (uint2)(binStarts[bin], binStarts[bin + window.columns.y]) : (uint2)(0);
      searchRun(searcher, candidates, i, position, cutoffSquared, max(slots.x, i + 1), slots.y);
      slots = next;
    }
    return;
  }
  const uint runs = runsInRow(level, &window);
#pragma unroll 1
  for (uint part = 0; part < runs * window.rows.y; ++part) {
    const uint2 slots = slotsOfRun(binStarts, level, &window, part >> (runs - 1), part & (runs - 1));
#pragma unroll 1
    for (uint j = max(slots.x, i + 1); j < slots.y; ++j) {
      if (separationSquared(searcher->step, position, searcher->positions[j]) < cutoffSquared)
        addCandidates(candidates, i, j, 1);
    }
  }
}

// Around each of the balls in a range of slots. The group shares them out.
INLINE void searchAround(const Searcher* searcher, Candidates* candidates, uint first, uint end) {
  const Step* step = searcher->step;
  const Grid* grid = searcher->grid;
#pragma unroll 1
  for (uint i = first + get_local_id(0); i < end; i += GROUP_SIZE) {
    if (searcher->materialIds && searcher->materialIds[i] & IS_LIQUID) continue;
    const int2 position = searcher->positions[i];
    const float radius = step->propertyMask ? searcher->properties[i].radius : grid->finest.maxRadius;
    float travel = INFINITY;
    if (searcher->velocities) {
      const float2 velocity = searcher->velocities[i];
      travel =
          (fmin(native_sqrt(inner(velocity, velocity)), searcher->fastest) + searcher->fastest) * step->h;
    }
    if (radius <= grid->finest.maxRadius)
      searchLevel(searcher, &grid->finest, candidates, i, position, radius, travel);
#ifndef ONE_PLAIN_LEVEL
#pragma unroll 1
    for (uint index = 1; index < grid->search.levelCount; ++index) {
      const Level level = grid->levels[index];
      if (radius <= level.maxRadius) searchLevel(searcher, &level, candidates, i, position, radius, travel);
    }
#endif
  }
}
