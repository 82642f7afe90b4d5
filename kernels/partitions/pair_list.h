// A work-group's list of near pairs. Its lanes add to it in any order and then take one pair each, with the
// outcome of meeting the pairs one by one in the order of their keys.
#pragma once
#include "laws/chosen.h"

#define LISTED_PAIRS (2 * GROUP_SIZE)
#define CLAIMS 512U

// Its counters only ever grow, which saves the barriers that clearing them would take.
typedef struct PairList {
  uint added[LISTED_PAIRS], ordered[LISTED_PAIRS];  // keys
  uint claims[CLAIMS];                              // the best bid for each ball, by slot modulo CLAIMS
  uint addedCount, lastRoundWithWaiting;
} PairList;

// Each lane's own copy of where those counters stood.
typedef struct Progress {
  uint addedCount, round;
} Progress;

static Progress beginList(local PairList* list) {
  for (uint k = get_local_id(0); k < CLAIMS; k += GROUP_SIZE) list->claims[k] = 0;
  if (get_local_id(0) == 0) list->addedCount = list->lastRoundWithWaiting = 0;
  return (Progress){0, 0};
}

static void addPair(local PairList* list, const Progress* progress, uint key) {
  const uint place = atomic_inc(&list->addedCount) - progress->addedCount;
  if (place < LISTED_PAIRS) list->added[place] = key;
}

// Returns how many were added since the last call. They are now in `ordered`, if there was room for all.
static uint orderPairs(local PairList* list, Progress* progress) {
  SYNC_GROUP();
  const uint count = list->addedCount - progress->addedCount;
  progress->addedCount += count;
  for (uint k = get_local_id(0); k < count && count <= LISTED_PAIRS; k += GROUP_SIZE) {
    const uint key = list->added[k];
    uint rank = 0;
#pragma unroll 4
    for (uint other = 0; other < count; ++other) rank += list->added[other] < key;
    list->ordered[rank] = key;
  }
  SYNC_GROUP();
  return count;
}

// In each round the waiting pairs bid for their balls, the lower lane bids higher, and a pair that wins both
// meets.
static void meetInOrder(SolverContext* solver, local PairList* list, Progress* progress, bool waiting, uint i,
                        uint j) {
  do {
    const uint bid = ++progress->round * GROUP_SIZE - get_local_id(0);
    if (waiting) {
      atomic_max(&list->claims[i % CLAIMS], bid);
      atomic_max(&list->claims[j % CLAIMS], bid);
    }
    SYNC_GROUP();
    if (waiting && list->claims[i % CLAIMS] == bid && list->claims[j % CLAIMS] == bid) {
      meet(solver, i, j);
      waiting = false;
    }
    if (waiting) atomic_max(&list->lastRoundWithWaiting, progress->round);
    SYNC_GROUP();
  } while (list->lastRoundWithWaiting == progress->round);
}
