// How kernels report to the host, which queues a whole epoch of steps at once. A step that raises a flag
// makes the later ones do nothing, and the host then plans again.
#pragma once
#include "balls.h"

INLINE global StepFlags* flagsOf(global EpochStatus* status, const Step* step) {
  return &status->steps[step->index + 1];
}

INLINE bool isHalted(global const EpochStatus* status, const Step* step) {
  const uint4 before = *(global const uint4*)&status->steps[step->index];
  return before.x | before.y | before.z | before.w;
}

// For the kernels that take their pairs from the lists.
INLINE bool isWithoutLists(global EpochStatus* status, const Step* step) {
  return isHalted(status, step) | flagsOf(status, step)->full | flagsOf(status, step)->stale;
}

// A speed that is not a number counts as too fast.
INLINE void checkSpeed(global EpochStatus* status, const Step* step, float2 velocity) {
  const float speedSquared = inner(velocity, velocity);
  if (!(speedSquared <= step->speedLimitSquared))
    atomic_max(&flagsOf(status, step)->tooFast, as_uint(speedSquared));
}

// The host predicts how far balls stray from where they were sorted, and the kernels that move them check it.
#define STRAY_PARAMETERS global const int2 *sortedPositions, const StrayLimit strayLimit

INLINE float strayOf(const Step* step, int2 sorted, int2 position, float rise) {
  const float2 stray = separation(step, sorted, position) - (float2)(0, rise);
  return inner(stray, stray);
}

INLINE void checkStray(global StepFlags* flags, float straySquared, StrayLimit limit) {
  if (straySquared > square(limit.distance))
    atomic_max(limit.endsLists ? &flags->stale : &flags->stray, as_uint(straySquared));
}

// What one work-item counts. See CounterSums.
typedef struct CollisionCounters {
  uint hits, wallHits, held, late, crowded;
  float worst;
  long virial;
} CollisionCounters;

// A macro, since it serves both local and global memory. Most work-items have nothing to add.
#define ADD_COUNTERS(sums, part)                                                   \
  do {                                                                             \
    if ((part).hits) atomic_add(&(sums)->hits, (part).hits);                       \
    if ((part).wallHits) atomic_add(&(sums)->wallHits, (part).wallHits);           \
    if ((part).held) atomic_add(&(sums)->held, (part).held);                       \
    if ((part).late) atomic_add(&(sums)->late, (part).late);                       \
    if ((part).crowded) atomic_add(&(sums)->crowded, (part).crowded);              \
    if ((part).worst > 0) atomic_max(&(sums)->worst, as_uint((part).worst));       \
    if ((part).virial) {                                                           \
      const uint low = (uint)(part).virial;                                        \
      const uint carry = atomic_add(&(sums)->virialLow, low) + low < low;          \
      atomic_add(&(sums)->virialHigh, (uint)((ulong)(part).virial >> 32) + carry); \
    }                                                                              \
  } while (0)

INLINE void reportCounters(global EpochStatus* status, CollisionCounters counters) {
  ADD_COUNTERS(&status->counters[get_group_id(0) % COUNTER_SHARDS], counters);
}

// For when many work-items have something to report. All of the group must call it.
INLINE void reportGroupCounters(global EpochStatus* status, CollisionCounters counters,
                                local CounterSums* sums) {
  if (get_local_id(0) == 0) *sums = (CounterSums){0};
  SYNC_GROUP();
  ADD_COUNTERS(sums, counters);
  SYNC_GROUP();
  if (get_local_id(0) > 0) return;
  reportCounters(status,
                 (CollisionCounters){sums->hits, sums->wallHits, sums->held, sums->late, sums->crowded,
                                     as_float(sums->worst), upsample(sums->virialHigh, sums->virialLow)});
}
