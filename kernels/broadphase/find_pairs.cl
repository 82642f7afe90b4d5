// Lists pairs of balls under their tiles. With TOUCHED these are the pairs that touched in this step;
// without, all that are within reach.
#include "broadphase/grid.h"

// Few lanes of a GPU find a candidate at once, so they queue them, and the group then takes one to a lane.
#define QUEUE_ROOM 768

typedef struct Queue {
  uint2 pairs[QUEUE_ROOM];
  uint size;
} Queue;

// If the queue fills up, it is emptied and the search is run again, which passes over what it has queued.
typedef struct Candidates {
  local Queue* queue;
  uint found, queued;
} Candidates;

INLINE void addCandidates(Candidates* candidates, uint i, uint from, uint mask) {
  if (!mask) return;
  for (; mask && candidates->found < candidates->queued; mask &= mask - 1) candidates->found++;
  const uint count = popcount(mask), first = TAKE_LOCAL_PLACES(candidates->queue->size, count);
  const uint end = min(first + count, (uint)QUEUE_ROOM);
#pragma unroll 1
  for (uint k = first; k < end; ++k, mask &= mask - 1) {
    candidates->queue->pairs[k] = (uint2)(i, from + lowestBit(mask));
    candidates->queued++;
  }
  candidates->found += count;
}

#include "broadphase/search.h"

// Whether a pair overlaps now, or was closest within the step and overlapped then.
INLINE bool hasTouched(float2 apart, float2 travel, float touching) {
  const float perLength = native_recip(touching);
  apart *= perLength;
  travel *= perLength;
  const float a = inner(travel, travel), b = inner(apart, travel), c = inner(apart, apart) - 1.00001f;
  return (c < 0) | ((b > 0) & (b < a) & (b * b > a * c));
}

INLINE bool isWanted(const Searcher* searcher, uint2 pair) {
  const Step* step = searcher->step;
  const Grid* grid = searcher->grid;
  const int2 first = searcher->positions[pair.x], second = searcher->positions[pair.y];
  const float touching = step->propertyMask
                             ? searcher->properties[pair.x].radius + searcher->properties[pair.y].radius
                             : 2 * grid->finest.maxRadius;
#ifdef TOUCHED
  const float2 firstVelocity = searcher->velocities[pair.x], secondVelocity = searcher->velocities[pair.y];
  if (!hasTouched(separation(step, first, second), (secondVelocity - firstVelocity) * step->h, touching))
    return false;
  return !grid->search.outlierRoom || !(isOutlier(grid, step, pair.x, first, firstVelocity) ||
                                        isOutlier(grid, step, pair.y, second, secondVelocity));
#else
  return separationSquared(step, first, second) < square(touching + grid->search.maxGap);
#endif
}

// An index into tileOfHalf: for the second ball if that is in a coarser level, or else for the first.
INLINE uint halfTileOf(const Searcher* searcher, uint2 pair) {
  const Grid* grid = searcher->grid;
  uint slot = pair.x;
  Level level = grid->finest;
#ifndef ONE_PLAIN_LEVEL
  const uint index = levelOfRadius(grid, searcher->properties[pair.y & searcher->step->propertyMask].radius);
  if (index > levelOfRadius(grid, searcher->properties[pair.x & searcher->step->propertyMask].radius))
    slot = pair.y;
  level = levelAt(grid, index);
#endif
  return level.firstHalfTile +
         squareIn(searcher->step, &level, searcher->positions[slot], level.halfColumns, level.tileRows);
}

#ifdef TOUCHED
#define PLACES_OF_PAIR PLACES_OF_TOUCH
#else
#define PLACES_OF_PAIR 1U
#endif

INLINE void listPair(global Tile* tile, global uint2* pairs, global StepFlags* flags, uint2 pair) {
  const uint first = tile->first, room = tile->room, taken = atomic_add(&tile->size, PLACES_OF_PAIR);
  if (taken + PLACES_OF_PAIR <= room) {
    pairs[first + taken / PLACES_OF_PAIR] = pair;
  } else if (taken <= room) {
    atomic_or(&flags->full, 1U);
  }
}

INLINE void listOutlier(const Grid* grid, global Outlier* outliers, global StepFlags* flags,
                        Outlier outlier) {
  const uint k = atomic_inc(&flags->outliers);
  if (k < grid->search.outlierRoom) outliers[k] = outlier;
  if (k == grid->search.outlierRoom) atomic_or(&flags->full, 1U);
}

// A work-group takes `batch` slots at a time, and a work-item owns the search around a ball. The lists are
// shared, through their sizes. Right after a sort, when `search.displacement` is 0, it also notes where each
// ball is, and starts its next chain of contacts empty.
KERNEL findPairs(STEP_AND_BALLS, global EpochStatus* status, GRID_PARAMETERS, global const uint* tileOfHalf,
                 global Tile* tiles, global uint2* pairs, global Outlier* outliers, const uint side,
                 const uint batch) {
  local Queue queue;
  global StepFlags* flags = flagsOf(status, &step);
  const Grid grid = BEGIN_GRID;
  const bool isFresh = search.displacement == 0;
  Searcher searcher = {&step,
                       &grid,
                       positions,
                       0,
                       properties,
                       search.displacement,
                       search.ordinarySpeed,
                       step.hasLiquid ? materialIds : 0};
#ifdef TOUCHED
  searcher.velocities = velocities;
  const float displacement = native_sqrt(as_float(flags->displacement)),
              fastest = native_sqrt(as_float(flags->tooFast));
  if (!search.outlierRoom) {
    searcher.displacement = max(search.displacement, displacement);
    searcher.fastest = fmax(search.ordinarySpeed, fastest);
  }
#endif
  const uint sorted = step.mayRemove ? binStarts[search.sortedCount] : step.count, lane = get_local_id(0);
  if (isHalted(status, &step) | flags->stale) return;

  FOR_EACH_BY_GROUP (number, (step.count + batch - 1) / batch) {
    const uint first = number * batch, end = min(first + batch, step.count);
    for (uint i = first + lane; isFresh && i < end; i += GROUP_SIZE) {
      if (sortedPositions) sortedPositions[i] = positions[i];
      if (contactChains && side < 2) ((global uint*)(contactChains + i))[side] = 0;
    }
    for (uint i = first + lane; search.outlierRoom && i < end; i += GROUP_SIZE) {
      if (isOutlier(&grid, &step, i, positions[i], velocities[i]))
        listOutlier(&grid, outliers, flags, (Outlier){i, step.h});
    }
    Candidates candidates = {&queue, 0, 0};
    uint size;
    do {
      if (lane == 0) queue.size = 0;
      SYNC_GROUP();
      candidates.found = 0;
      searchAround(&searcher, &candidates, first, min(end, sorted));
      SYNC_GROUP();
      size = queue.size;
      for (uint k = lane; k < min(size, (uint)QUEUE_ROOM); k += GROUP_SIZE) {
        const uint2 pair = queue.pairs[k];
        if (!isLiquid(&step, materialIds, pair.x) && !isLiquid(&step, materialIds, pair.y) &&
            isWanted(&searcher, pair))
          listPair(tiles + tileOfHalf[halfTileOf(&searcher, pair)], pairs, flags, pair);
      }
      SYNC_GROUP();
    } while (size > QUEUE_ROOM);
  }
}
