// Follows the few balls that are far faster than the rest through a step, touch by touch, so that they need
// not shorten it for all. It runs before the other cells, while every other ball's step is still one straight
// line.
#pragma once
#include "broadphase/grid.h"
#include "laws/elastic.h"

#define MAX_TOUCHES 64                                    // of one outlier in one step
#define LANES_IN_ROW (GROUP_SIZE < 16 ? GROUP_SIZE : 16)  // the work-items that share a row of bins

typedef struct Chase {
  uint sinceBits, partner;  // of the earliest touch
  uint count;               // of outliers, which grows when one sets another ball flying
} Chase;

// When two balls first closed in contact during the last `since` seconds; `closing` is 0 if they did not.
IN_CONTEXT Touch touchWithin(const SolverContext* solver, uint i, uint j, float since) {
  const float distance = ballOf(solver, i).radius + ballOf(solver, j).radius;
  const float2 velocity = solver->velocities[j] - solver->velocities[i],
               travel = velocity * (since / distance);
  const float2 start =
      separation(solver->step, solver->positions[i], solver->positions[j]) / distance - travel;
  const float a = inner(travel, travel), b = inner(start, travel), c = inner(start, start) - 1;
  const float discriminant = b * b - a * c;
  if (!(b < 0 && discriminant > 0)) return (Touch){start, 0, 0};
  const float fraction = max(0.0f, c / (sqrt(discriminant) - b));
  if (fraction >= 1) return (Touch){start, 0, 0};
  return touchAlong(start + fraction * travel, velocity, (1 - fraction) * since);
}

// A work-item's earliest touch so far: the bits of the time since, and then the lowest slot.
static ulong withTouch(ulong best, const SolverContext* solver, uint i, uint j, float since) {
  const Touch touch = touchWithin(solver, i, j, since);
  return touch.closing > 0 ? max(best, upsample(as_uint(touch.since), ~j)) : best;
}

static uint placeAmong(global const Outlier* outliers, uint count, uint slot) {
  uint k = 0;
  while (k < count && outliers[k].slot != slot) ++k;
  return k;
}

IN_CONTEXT ulong findEarliest(const SolverContext* solver, const Grid* grid, global const Outlier* outliers,
                              uint count, Outlier own, uint lastPartner) {
  const Step* step = solver->step;
  const uint lane = get_local_id(0), i = own.slot;
  ulong best = 0;
  // Another outlier's path is straight only since its own last touch.
  for (uint k = lane; k < count; k += GROUP_SIZE) {
    const Outlier other = outliers[k];
    if (other.slot != i && other.slot != lastPartner)
      best = withTouch(best, solver, i, other.slot, min(own.since, other.since));
  }
  const float2 halfPath = solver->velocities[i] * (0.5f * own.since);
  const int2 middle = shifted(step, solver->positions[i], -halfPath);
  const float margin =
      ballOf(solver, i).radius + grid->search.displacement + grid->search.ordinarySpeed * step->h;
  for (uint index = 0; index < grid->search.levelCount; ++index) {
    const Level level = levelAt(grid, index);
    const Window window = windowAround(step, &level, middle, fabs(halfPath) + margin + level.maxRadius);
    const uint runs = runsInRow(&level, &window);
    for (uint part = lane / LANES_IN_ROW; part < window.rows.y * runs; part += GROUP_SIZE / LANES_IN_ROW) {
      const uint2 slots = slotsOfRun(grid->binStarts, &level, &window, part / runs, part % runs);
      for (uint j = slots.x + lane % LANES_IN_ROW; j < slots.y; j += LANES_IN_ROW) {
        const ulong found = withTouch(best, solver, i, j, own.since);
        if (found != best && j != lastPartner && placeAmong(outliers, count, j) == count) best = found;
      }
    }
  }
  return best;
}

// The outliers arrive in any order.
static void sortOutliers(global Outlier* outliers, uint count) {
  for (uint k = 1; k < count; ++k) {
    const Outlier own = outliers[k];
    uint to = k;
    for (; to > 0 && outliers[to - 1].slot > own.slot; --to) outliers[to] = outliers[to - 1];
    outliers[to] = own;
  }
}

IN_CONTEXT void takeEarliest(SolverContext* solver, const Grid* grid, local Chase* chase,
                             global Outlier* outliers, uint k, uint listed) {
  const Outlier own = outliers[k];
  const uint j = chase->partner, place = placeAmong(outliers, chase->count, j);
  const Touch touch = touchWithin(solver, own.slot, j,
                                  place < chase->count ? min(own.since, outliers[place].since) : own.since);

  bouncePair(solver, own.slot, j, touch);
  leaveStruck(solver, j, touch.since);
  outliers[k].since = touch.since;
  const float2 velocity = solver->velocities[j];
  if (place == chase->count) {
    if (inner(velocity, velocity) <= square(grid->search.ordinarySpeed) || place == listed + STRUCK_OUTLIERS)
      return;
    chase->count++;
  }
  outliers[place] = (Outlier){j, touch.since};
}

INLINE void followOutliers(SolverContext* solver, const Grid* grid, local Chase* chase,
                           global Outlier* outliers) {
  global StepFlags* flags = flagsOf(solver->status, solver->step);
  const uint listed = flags->outliers;
  const bool leads = get_local_id(0) == 0;
  if (leads) {
    chase->count = listed;
    sortOutliers(outliers, listed);
  }
  SYNC_GROUP();
  for (uint k = 0; k < chase->count; ++k) {
    uint partner = NO_BALL;
    for (int touches = 0; touches < MAX_TOUCHES; ++touches) {
      const ulong best = findEarliest(solver, grid, outliers, chase->count, outliers[k], partner);
      SYNC_GROUP();
      if (leads) {
        chase->sinceBits = 0;
        chase->partner = NO_BALL;
      }
      SYNC_GROUP();
      if (best) atomic_max(&chase->sinceBits, (uint)(best >> 32));
      SYNC_GROUP();
      if (best && best >> 32 == chase->sinceBits) atomic_min(&chase->partner, ~(uint)best);
      SYNC_GROUP();
      partner = chase->partner;
      if (partner == NO_BALL) break;
      if (leads) takeEarliest(solver, grid, chase, outliers, k, listed);
      SYNC_GROUP();
    }
    if (leads) leaveStruck(solver, outliers[k].slot, outliers[k].since);
  }
  if (leads && chase->count > USUAL_OUTLIERS) atomic_or(&flags->stop, NEEDS_PLAN);
}
