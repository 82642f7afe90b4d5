// Lists the touches on the new paths of the balls that a round has struck. The work-items first aim a probe
// for each entry, and then share out the probes' rows of bins. Done in one go, that would leave most of a
// GPU's lanes idle, and a CPU waiting for its own results.
#pragma once
#include "cells/probe.h"

#define PROBES (GROUP_SIZE == 1 ? 64U : GROUP_SIZE)
// The work-items that share a probe, which seldom has more rows than this.
#define PROBE_TEAM (GROUP_SIZE == 1 ? 1U : 3U)

typedef struct Finder {
  Probe probes[PROBES];
  Zone zone;
  uint aimed;         // probes so far in this round
  uint nextSize;      // of the next round's agenda
  uint displacement;  // the bits of the greatest squared distance of a ball from its bin
} Finder;

// A ball that is further than `displacement` from its bin could be missed by the others, so it looks for them
// again, once the searches are wider. `swept` of the round's probes have been taken out.
INLINE void addProbe(const SolverContext* solver, const Grid* grid, const Level* level, uint index,
                     local Finder* finder, const Agenda* agenda, Entry entry, float displacement,
                     uint swept) {
  const Zone zone = finder->zone;
  Probe probe;
  const bool isInZone = aimProbe(solver, &zone, level, entry, displacement, &probe) | (index > zone.level);
  const float displacementSquared = displacementSquaredOf(solver, grid, struckOf(entry.pair));
  if (isInZone & (displacementSquared <= square(displacement))) {
    finder->probes[TAKE_LOCAL_PLACES(finder->aimed, 1) - swept] = probe;
  } else if (isWholeWorld(&zone)) {
    atomic_max(&finder->displacement, as_uint(displacementSquared));
    putNext(agenda, &finder->nextSize, entry.pair, entry.since);
  } else {
    leaveOver(solver, entry.pair, entry.since);
  }
}

// Those that a ball overlaps are listed, and those that it may have grazed, were they no faster than itself.
// A faster ball's path may have bent since then, and taken back it would run through this one.
INLINE bool mayHaveTouched(SolverContext* solver, uint own, uint other, float since) {
  const float excess = separationSquared(solver->step, solver->positions[own], solver->positions[other]) -
                       square(ballOf(solver, own).radius + ballOf(solver, other).radius);
  const float travelSquared = travelSquaredOf(solver, own, since);
  solver->counters.chained += excess < 0;
  return (excess < 0) | ((excess < travelSquared) & (travelSquaredOf(solver, other, since) <= travelSquared));
}

INLINE void sweepProbe(SolverContext* solver, const Grid* grid, const Level* level, uint index,
                       local Finder* finder, const Agenda* agenda, const Probe* probe, uint member) {
  const uint2 slots = struckOf(probe->pair);
  const int2 position = solver->positions[slots.x];
  const uint runs = runsInRow(level, &probe->window);
#pragma unroll 1
  for (uint part = member; part < runs * probe->window.rows.y; part += PROBE_TEAM) {
    const uint2 run =
        slotsOfRun(grid->binStarts, level, &probe->window, part >> (runs - 1), part & (runs - 1));
#pragma unroll 1
    for (uint from = run.x; from < run.y; from += 16) {
#pragma unroll 1
      for (uint mask = nearProbe(solver, probe, position, from, min(run.y - from, 16U)); mask;
           mask &= mask - 1) {
        const uint own = select(slots.y, slots.x, mask & 0xFFFF), other = from + lowestBit(mask) % 16;
        if (!mayHaveTouched(solver, own, other, probe->since)) continue;
        if (index <= finder->zone.level) {
          putNext(agenda, &finder->nextSize, orderedPair(own, other), probe->since);
        } else {
          leaveOver(solver, orderedPair(own, other), probe->since);
        }
      }
    }
  }
}

// Returns how many of the round's probes have then been swept.
INLINE uint listInLevel(SolverContext* solver, const Grid* grid, const Level* level, uint index,
                        local Finder* finder, const Agenda* agenda, float displacement, uint swept) {
#pragma unroll 1
  for (uint first = 0; first < agenda->size; first += PROBES) {
#pragma unroll 1
    for (uint k = first + get_local_id(0); k < min(first + PROBES, agenda->size); k += GROUP_SIZE) {
      const Entry entry = entryAt(agenda, k);
      if (!isWaiting(entry.pair) && entry.pair.x != DROPPED)
        addProbe(solver, grid, level, index, finder, agenda, entry, displacement, swept);
    }
    SYNC_GROUP();
    const uint count = finder->aimed - swept;
#pragma unroll 1
    for (uint item = get_local_id(0); item < count * PROBE_TEAM; item += GROUP_SIZE) {
      const Probe probe = finder->probes[item / PROBE_TEAM];
      sweepProbe(solver, grid, level, index, finder, agenda, &probe, item % PROBE_TEAM);
    }
    swept += count;
    SYNC_GROUP();
  }
  return swept;
}

// No ball is further than `displacement` from its bin. The finest level has code of its own, which needs no
// loads.
INLINE void listNewTouches(SolverContext* solver, const Grid* grid, local Finder* finder,
                           const Agenda* agenda, float displacement) {
  uint swept = listInLevel(solver, grid, &grid->finest, 0, finder, agenda, displacement, 0);
#pragma unroll 1
  for (uint index = 1; index < grid->search.levelCount; ++index) {
    const Level level = grid->levels[index];
    swept = listInLevel(solver, grid, &level, index, finder, agenda, displacement, swept);
  }
}
