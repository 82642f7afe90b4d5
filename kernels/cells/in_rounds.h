// Finishes the impacts of a step, in rounds. In each, every touch that is the earliest of both its balls is
// met. The two are then taken through the walls and components, and the touches on their new paths join the
// next round. It ends when no pair is still closing.
//
// The law gives sinceTouchOf() and takeTouch().
#pragma once
#include "cells/claims.h"
#include "cells/new_touches.h"
#include "surroundings.h"

// A touch that comes to light after a later one of the same ball was met is rewound past that. Three balls
// could so undo each other's impacts for ever, so after these rounds time only goes forwards.
#define REWINDING_ROUNDS 8U
// A longer run goes to the leftovers, where it can hold up only one work-group.
#define MAX_ROUNDS_IN_TILE 16U
// There, balls that have no room would never finish. The work ends after so many entries, and each round
// counts as a few more.
#define MAX_WORK(count) (0x20000U + (count) / 4)
#define WORK_OF_ROUND 15U

typedef struct Rounds {
  Claims claims;
  Finder finder;
} Rounds;

// Or NO_TOUCH.
INLINE float timeOfEntry(SolverContext* solver, const Components* components, Bounds bounds, Entry entry,
                         bool mayRewind) {
  const uint2 pair = entry.pair;
  if (isRemoved(solver, pair.x) || isRemoved(solver, pair.y)) return NO_TOUCH;
  if (pair.x == pair.y) return entry.since;
  const float since = isHardPair(solver, pair.x, pair.y)
                          ? sinceTouchOf(solver, pair.x, pair.y, entry.since, mayRewind)
                          : NO_TOUCH;
  return since == NO_TOUCH || isBehindSolid(solver, components, bounds, pair, since) ? NO_TOUCH : since;
}

// Drops the entries whose balls no longer touch.
INLINE void bidForBalls(SolverContext* solver, const Components* components, Bounds bounds,
                        local Rounds* rounds, const Agenda* agenda, bool mayRewind) {
  clearClaims(&rounds->claims, agenda);
  FOR_EACH_ENTRY(k, agenda) {
    const Entry entry = entryAt(agenda, k);
    if (!isWaiting(entry.pair)) continue;
    const float since = timeOfEntry(solver, components, bounds, entry, mayRewind);
    setEntry(agenda, k, entry.pair | (since == NO_TOUCH ? DROPPED : 0), since);
  }
  SYNC_GROUP();
  if (get_local_id(0) == 0) rounds->finder.nextSize = rounds->finder.aimed = 0;
  FOR_EACH_ENTRY(k, agenda) {
    const Entry entry = entryAt(agenda, k);
    if (isWaiting(entry.pair)) bid(&rounds->claims, agenda, k, entry);
  }
  SYNC_GROUP();
}

// Takes the balls that are marked as struck through the surfaces. Returns whether one has been turned.
INLINE bool turnStruck(SolverContext* solver, const Components* components, Bounds bounds, uint2 pair,
                       float since) {
  const uint2 slots = pair & ~IS_STRUCK;
  Near near;
  if (!(isNearSurface(solver->step, components, bounds, solver->positions[slots.x], &near) |
        isNearSurface(solver->step, components, bounds, solver->positions[slots.y], &near)))
    return false;
  bool isTurned = false;
#pragma unroll 1
  for (int side = 0; side < 2; ++side) {
    const uint own = side ? pair.y : pair.x;
    if (own & IS_STRUCK) isTurned |= meetSurfacesAgain(solver, components, bounds, own - IS_STRUCK, since);
  }
  // A sum of floats would depend on which work-item took which ball.
  reportPushes(solver->status, solver->step, solver->pushes);
  solver->pushes = (Pushes){0};
  return isTurned;
}

// The others come again in the next round, as do two balls of which a surface has turned one.
INLINE void meetWinners(SolverContext* solver, const Components* components, Bounds bounds,
                        local Rounds* rounds, const Agenda* agenda) {
  FOR_EACH_ENTRY(k, agenda) {
    const Entry entry = entryAt(agenda, k);
    const uint2 slots = entry.pair;
    if (!isWaiting(slots)) continue;
    bool comesAgain = !holdsClaims(&rounds->claims, agenda, k, slots);
    if (!comesAgain) {
      uint2 hasMoved = 0;
      if (slots.x != slots.y) hasMoved = takeTouch(solver, slots.x, slots.y, entry.since);
      const uint2 pair =
          slots | (uint2)(hasMoved.x || !hasMoved.y ? IS_STRUCK : 0, hasMoved.y ? IS_STRUCK : 0);
      setEntry(agenda, k, pair, entry.since);
      comesAgain = turnStruck(solver, components, bounds, pair, entry.since) && slots.x != slots.y;
    }
    if (comesAgain) putNext(agenda, &rounds->finder.nextSize, slots, entry.since);
  }
  SYNC_GROUP();
}

// What a tile could not finish goes to the last cell, and what that could not is counted.
INLINE void giveUp(SolverContext* solver, const Agenda* agenda, bool isLastCell) {
  FOR_EACH_ENTRY(k, agenda) {
    const Entry entry = entryAt(agenda, k);
    if (entry.pair.x == DROPPED) continue;
    if (isLastCell) {
      solver->counters.late++;
      continue;
    }
    leaveOver(solver, entry.pair & ~IS_STRUCK, entry.since);
    if (!isWaiting(entry.pair)) leaveOver(solver, entry.pair, entry.since);
  }
}

// The finder must have been given its zone. `grid->search.displacement` is how far the balls may be from
// their bins.
INLINE void meetInRounds(SolverContext* solver, const Components* components, Bounds bounds, const Grid* grid,
                         local Rounds* rounds, Agenda* agenda, bool isLastCell) {
  local Finder* finder = &rounds->finder;
  if (get_local_id(0) == 0) finder->displacement = 0;
  for (uint round = 0, work = 0;; ++round) {
    bidForBalls(solver, components, bounds, rounds, agenda, round < REWINDING_ROUNDS);
    const float displacement =
        max(grid->search.displacement, 1.01f * native_sqrt(as_float(finder->displacement)));
    meetWinners(solver, components, bounds, rounds, agenda);
    listNewTouches(solver, grid, finder, agenda, displacement);

    const uint nextSize = finder->nextSize;
    if (nextSize == 0) return;
    work += agenda->size + WORK_OF_ROUND;
    if (nextSize + agenda->size > agenda->places ||
        (isLastCell ? work > MAX_WORK(solver->step->count) : round == MAX_ROUNDS_IN_TILE))
      return giveUp(solver, agenda, isLastCell);
    agenda->size = nextSize;
    agenda->isReversed = !agenda->isReversed;
  }
}
