// How kernels report to the host, which queues a whole epoch of steps at once. A step that raises a flag
// makes the later ones do nothing, and the host then plans again.
#pragma once

#include "balls.h"
#include "layouts/contacts.h"
#include "layouts/status.h"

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

// For the stages after collideBalls. They do nothing until all of the step's collisions are done, and the
// host queues them again if it has had to see to that.
INLINE bool hasCollisionsLeft(global EpochStatus* status, const Step* step) {
  return isWithoutLists(status, step) | (flagsOf(status, step)->stop & HAS_LEFTOVERS);
}

// A speed that is not a number counts as too fast.
INLINE void checkSpeed(global EpochStatus* status, const Step* step, float2 velocity) {
  const float speedSquared = inner(velocity, velocity);
  if (!(speedSquared <= step->speedLimitSquared))
    atomic_max(&flagsOf(status, step)->tooFast, as_uint(speedSquared));
}

// The host predicts how far balls stray from where they were sorted, and the kernels that move them check it.
#define DISPLACEMENT_PARAMETERS global const int2 *sortedPositions, const DisplacementLimit displacementLimit

INLINE float displacementOf(const Step* step, int2 sorted, int2 position, float rise) {
  const float2 displacement = separation(step, sorted, position) - (float2)(0, rise);
  return inner(displacement, displacement);
}

INLINE void checkDisplacement(global StepFlags* flags, float displacementSquared, DisplacementLimit limit) {
  if (displacementSquared > square(limit.distance))
    atomic_max(limit.endsLists ? &flags->stale : &flags->displacement, as_uint(displacementSquared));
}

// What one work-item counts. See CounterSums.
typedef struct CollisionCounters {
  uint hits, wallHits, held, late, chained, crowded;
  float worst;
  long virial;
} CollisionCounters;

// Macros, since they serve both local and global memory. Most work-items have nothing to add.
#define ADD_WIDE(sum, value)                                                       \
  do {                                                                             \
    const long whole = (value);                                                    \
    if (!whole) break;                                                             \
    const uint low = (uint)whole, carry = atomic_add(&(sum).low, low) + low < low; \
    atomic_add(&(sum).high, (uint)((ulong)whole >> 32) + carry);                   \
  } while (0)
#define ADD_COUNTERS(sums, part)                                             \
  do {                                                                       \
    if ((part).hits) atomic_add(&(sums)->hits, (part).hits);                 \
    if ((part).wallHits) atomic_add(&(sums)->wallHits, (part).wallHits);     \
    if ((part).held) atomic_add(&(sums)->held, (part).held);                 \
    if ((part).late) atomic_add(&(sums)->late, (part).late);                 \
    if ((part).chained) atomic_add(&(sums)->chained, (part).chained);        \
    if ((part).crowded) atomic_add(&(sums)->crowded, (part).crowded);        \
    if ((part).worst > 0) atomic_max(&(sums)->worst, as_uint((part).worst)); \
    ADD_WIDE((sums)->virial, (part).virial);                                 \
  } while (0)

INLINE void noteSquashed(global EpochStatus* status, const Step* step) {
  if (step->isPressed) atomic_or(&flagsOf(status, step)->stop, IS_SQUASHED);
}

INLINE global CounterSums* shardOf(global EpochStatus* status) {
  return &status->counters[get_group_id(0) % COUNTER_SHARDS];
}

INLINE void reportCounters(global EpochStatus* status, const Step* step, CollisionCounters counters) {
  ADD_COUNTERS(shardOf(status), counters);
  if (counters.worst > DEEPEST_IN_BALL) noteSquashed(status, step);
}

// In N s. See CounterSums.
typedef struct Pushes {
  float4 onWalls, alongWalls;
  float onComponents;
} Pushes;

INLINE void reportPushes(global EpochStatus* status, const Step* step, Pushes pushes) {
  if (all(pushes.onWalls == 0) && pushes.onComponents == 0) return;
  const float each[] = {pushes.onWalls.x, pushes.onWalls.y, pushes.onWalls.z, pushes.onWalls.w,
                        pushes.onComponents};
#pragma unroll
  for (int k = 0; k <= WALL_COUNT; ++k)
    ADD_WIDE(shardOf(status)->pushes[k], (long)(each[k] * step->impulseScale));
  const float drags[] = {pushes.alongWalls.x, pushes.alongWalls.y, pushes.alongWalls.z, pushes.alongWalls.w};
#pragma unroll
  for (int k = 0; k < WALL_COUNT; ++k)
    ADD_WIDE(shardOf(status)->drags[k], (long)(drags[k] * step->impulseScale));
}

// For when many work-items have something to report. All of the group must call it.
INLINE void reportGroupCounters(global EpochStatus* status, const Step* step, CollisionCounters counters,
                                local CounterSums* sums) {
  if (get_local_id(0) == 0) *sums = (CounterSums){0};
  SYNC_GROUP();
  ADD_COUNTERS(sums, counters);
  SYNC_GROUP();
  if (get_local_id(0) > 0) return;
  reportCounters(
      status, step,
      (CollisionCounters){sums->hits, sums->wallHits, sums->held, sums->late, sums->chained, sums->crowded,
                          as_float(sums->worst), upsample(sums->virial.high, sums->virial.low)});
}
