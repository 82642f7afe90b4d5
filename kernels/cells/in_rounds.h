// Finishes the impacts of a step, in rounds. In each, every touch that is the earliest of both its balls is
// met. The two are then taken through the walls and components, and the touches on their new paths join the
// next round. It ends when no pair is still closing.
//
// The law gives sinceTouchOf(), takeTouch() and meetSurfacesAgain().
#pragma once
#include "cells/agenda.h"
#include "cells/claims.h"
#include "cells/struck.h"
#include "cells/zone.h"
#include "surroundings.h"

// A touch that comes to light after a later one of the same ball was met is rewound past that. Three balls
// could so undo each other's impacts for ever, so after these rounds time only goes forwards.
#define REWINDING_ROUNDS 8U
// A longer run goes to the leftovers, where it can hold up only one work-group.
#define MOST_ROUNDS_IN_TILE 16U
// There, balls that have no room would never finish. The work ends after so many entries, and each round
// counts as a few more.
#define MOST_WORK(count) (0x20000U + (count) / 4)
#define WORK_OF_ROUND 15U

#define DROPPED 0xFFFFFFFFU

typedef struct Rounds {
  Claims claims;
  uint nextSize;
  uint stray;  // the bits of the greatest squared distance of a ball from its bin
} Rounds;

#define FOR_EACH_ENTRY(k, agenda) \
  _Pragma("unroll 1") for (uint k = get_local_id(0); k < (agenda)->size; k += GROUP_SIZE)

// Those that find no place are counted all the same.
INLINE void putNext(local Rounds* rounds, const Agenda* agenda, uint2 pair, float since) {
  const uint k = TAKE_LOCAL_PLACES(rounds->nextSize, 1);
  const Agenda next = {agenda->pairs, agenda->sinces, agenda->places, 0, !agenda->isReversed};
  if (k + agenda->size < agenda->places) setEntry(&next, k, pair, since);
}

INLINE bool isWaiting(uint2 pair) {
  return !((pair.x | pair.y) & IS_STRUCK);
}

// Or NO_TOUCH.
INLINE float timeOfEntry(SolverContext* solver, const Components* components, Bounds bounds, Entry entry,
                         bool mayRewind) {
  const uint2 pair = entry.pair;
  if (isRemoved(solver, pair.x) || isRemoved(solver, pair.y)) return NO_TOUCH;
  if (pair.x == pair.y) return entry.since;
  const float since = adoptPair(solver, pair.x, pair.y)
                          ? sinceTouchOf(solver, pair.x, pair.y, entry.since, mayRewind)
                          : NO_TOUCH;
  return since == NO_TOUCH || isBehindSolid(solver, components, bounds, pair, since) ? NO_TOUCH : since;
}

// Drops the entries whose balls no longer touch.
INLINE void bidForBalls(SolverContext* solver, const Components* components, Bounds bounds,
                        local Rounds* rounds, const Agenda* agenda, bool mayRewind) {
  FOR_EACH_ENTRY(k, agenda) {
    const Entry entry = entryAt(agenda, k);
    if (!isWaiting(entry.pair)) continue;
    const float since = timeOfEntry(solver, components, bounds, entry, mayRewind);
    setEntry(agenda, k, since != NO_TOUCH ? entry.pair : (uint2)(DROPPED), since);
    if (since != NO_TOUCH) bid(&rounds->claims, entry.pair, since);
  }
  SYNC_GROUP();
  if (get_local_id(0) == 0) rounds->nextSize = 0;
#pragma unroll
  for (int stage = 0; stage < TIE_BREAKS; ++stage) {
    FOR_EACH_ENTRY(k, agenda) {
      const Entry entry = entryAt(agenda, k);
      if (isWaiting(entry.pair)) breakTie(&rounds->claims, entry.pair, entry.since, stage);
    }
    SYNC_GROUP();
  }
}

// An entry whose balls may touch each other again, since a surface has turned one, gets a negative time.
INLINE void meetWinners(SolverContext* solver, const Components* components, Bounds bounds,
                        local Rounds* rounds, const Agenda* agenda) {
  FOR_EACH_ENTRY(k, agenda) {
    const Entry entry = entryAt(agenda, k);
    uint2 pair = entry.pair;
    if (!isWaiting(pair) || !takesClaims(&rounds->claims, pair, entry.since)) continue;
    uint2 hasMoved = 0;
    if (pair.x != pair.y && adoptPair(solver, pair.x, pair.y))
      hasMoved = takeTouch(solver, pair.x, pair.y, entry.since);
    pair |= (uint2)(hasMoved.x || !hasMoved.y ? IS_STRUCK : 0, hasMoved.y ? IS_STRUCK : 0);
    bool isTurned = false;
#pragma unroll 1
    for (int side = 0; side < 2; ++side) {
      const uint own = side ? pair.y : pair.x;
      if (own & IS_STRUCK)
        isTurned |= meetSurfacesAgain(solver, components, bounds, own - IS_STRUCK, entry.since);
    }
    setEntry(agenda, k, pair, isTurned ? -entry.since : entry.since);
    if (!isTurned) continue;
    // A sum of floats would depend on which work-item took which ball.
    reportPushes(solver->status, solver->step, solver->pushes);
    solver->pushes = (Pushes){0};
  }
  SYNC_GROUP();
}

// Those that a ball overlaps are listed, and those that it may have grazed, were they no faster than itself.
INLINE void listIfNear(SolverContext* solver, local Rounds* rounds, const Agenda* agenda, Struck ball,
                       uint other, float since, bool isOwned) {
  const float excess = separationSquared(solver->step, ball.position, solver->positions[other]) -
                       square(ball.radius + ballOf(solver, other).radius);
  if (excess >= ball.travelSquared) return;
  // A faster ball's path may have bent since then, and taken back it would run through this one.
  const float2 travel = solver->velocities[other] * (2 * since);
  if (excess >= 0 && inner(travel, travel) > ball.travelSquared) return;
  solver->counters.chained += excess < 0;
  if (isOwned) {
    putNext(rounds, agenda, orderedPair(ball.slot, other), since);
  } else {
    leaveOver(solver, orderedPair(ball.slot, other), since);
  }
}

// A round with few entries has work-items to spare, and gives each entry a team, which shares out the rows of
// bins.
#define TEAM_SIZE (GROUP_SIZE == 1 ? 1U : 4U)

// The two balls of an entry lie side by side, and share one search. A ball that is further than `stray` from
// its bin could be missed by the others, so it looks for them again, once the searches are wider.
INLINE void listTouches(SolverContext* solver, const Grid* grid, const Zone* zone, local Rounds* rounds,
                        const Agenda* agenda, uint2 entry, float since, float stray, uint member, uint team) {
  const Step* step = solver->step;
  const uint2 slots = entry & ~IS_STRUCK;
  const Struck a = struckAt(solver, grid, entry.x & IS_STRUCK ? slots.x : slots.y, since);
  const Struck b = struckAt(solver, grid, entry.y & IS_STRUCK ? slots.y : slots.x, since);
  const float2 apart = separation(step, a.position, b.position);
  const int2 middle =
      as_int2(as_uint2(a.position) + as_uint2(as_int2(as_uint2(b.position) - as_uint2(a.position)) >> 1));
  const float straySquared = max(a.straySquared, b.straySquared);
#pragma unroll 1
  for (uint index = 0; index < grid->search.levelCount; ++index) {
    const Level level = levelAt(grid, index);
    const float2 cutoffsSquared = (float2)(square(a.radius + level.maxRadius) + a.travelSquared,
                                           square(b.radius + level.maxRadius) + b.travelSquared);
    const float2 reach = 0.5f * fabs(apart) + (native_sqrt(max(cutoffsSquared.x, cutoffsSquared.y)) + stray);
    const bool isOwned = index <= zone->level;
    if (straySquared > square(stray) || (isOwned && !holdsBinsAround(step, zone, &level, middle, reach))) {
      if (member > 0) return;
      if (!isWholeWorld(zone)) return leaveOver(solver, entry, since);
      atomic_max(&rounds->stray, as_uint(straySquared));
      return putNext(rounds, agenda, entry, since);
    }
    const Window window = windowAround(step, &level, middle, reach);
    const uint runs = runsInRow(&level, &window), parts = runs * window.rows.y;
#define RUN_OF(part)                                                                                      \
  (part < parts ? slotsOfRun(grid->binStarts, &level, &window, (part) >> (runs - 1), (part) & (runs - 1)) \
                : (uint2)(0))
    uint2 next = RUN_OF(member);
#pragma unroll 1
    for (uint part = member; part < parts; part += team) {
      const uint2 run = next;
      next = RUN_OF(part + team);
#pragma unroll 1
      for (uint from = run.x; from < run.y; from += 16) {
        uint mask =
            nearEither(solver, a.position, apart, cutoffsSquared, from, min(run.y - from, 16U), slots);
#pragma unroll 1
        for (; mask; mask &= mask - 1) {
          listIfNear(solver, rounds, agenda, a, from + lowestBit(mask), since, isOwned);
          if (b.slot != a.slot) listIfNear(solver, rounds, agenda, b, from + lowestBit(mask), since, isOwned);
        }
      }
    }
  }
}

INLINE void listNextRound(SolverContext* solver, const Grid* grid, const Zone* zone, local Rounds* rounds,
                          const Agenda* agenda, float stray) {
  const uint team = agenda->size * TEAM_SIZE <= GROUP_SIZE ? TEAM_SIZE : 1,
             member = get_local_id(0) & (team - 1);
#pragma unroll 1
  for (uint k = team > 1 ? get_local_id(0) / TEAM_SIZE : get_local_id(0); k < agenda->size; k += GROUP_SIZE) {
    const Entry own = entryAt(agenda, k);
    const uint2 entry = own.pair, slots = entry & ~IS_STRUCK;
    const float since = own.since;
    if (entry.x == DROPPED) continue;
    if (member == 0) {
      clearClaim(&rounds->claims, claimsOf(slots).x);
      clearClaim(&rounds->claims, claimsOf(slots).y);
      if (isWaiting(entry) || (signbit(since) && slots.x != slots.y))
        putNext(rounds, agenda, slots, fabs(since));
    }
    if (!isWaiting(entry))
      listTouches(solver, grid, zone, rounds, agenda, entry, fabs(since), stray, member, team);
  }
  SYNC_GROUP();
}

// `grid->search.stray` is how far the balls may be from their bins. The claims must be clear, and are left
// so.
INLINE void meetInRounds(SolverContext* solver, const Components* components, Bounds bounds, const Grid* grid,
                         const Zone* zone, local Rounds* rounds, Agenda* agenda) {
  if (get_local_id(0) == 0) rounds->stray = 0;
  uint nextSize = 0;
  for (uint round = 0, work = 0;; ++round) {
    bidForBalls(solver, components, bounds, rounds, agenda, round < REWINDING_ROUNDS);
    const float stray = max(grid->search.stray, 1.01f * native_sqrt(as_float(rounds->stray)));
    meetWinners(solver, components, bounds, rounds, agenda);
    listNextRound(solver, grid, zone, rounds, agenda, stray);

    nextSize = rounds->nextSize;
    work += agenda->size + WORK_OF_ROUND;
    if (nextSize == 0 || nextSize + agenda->size > agenda->places ||
        (isWholeWorld(zone) ? work > MOST_WORK(solver->step->count) : round == MOST_ROUNDS_IN_TILE))
      break;
    agenda->size = nextSize;
    agenda->isReversed = !agenda->isReversed;
  }
  for (uint k = get_local_id(0); nextSize > 0 && k < agenda->size; k += GROUP_SIZE) {
    const Entry entry = entryAt(agenda, k);
    if (entry.pair.x == DROPPED) continue;
    if (isWholeWorld(zone)) {
      solver->counters.late++;
      continue;
    }
    const uint2 slots = entry.pair & ~IS_STRUCK;
    leaveOver(solver, slots, fabs(entry.since));
    if (!isWaiting(entry.pair)) leaveOver(solver, entry.pair, fabs(entry.since));
  }
  SYNC_GROUP();
}
