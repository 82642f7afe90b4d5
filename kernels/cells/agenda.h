// The touches that are still to be met in a step. Each tile of a gas has such a list, and there is one more
// for what the cells leave over, which a single work-group finishes after them.
#pragma once
#include "layouts/grid.h"
#include "solver_context.h"

// A slot with this mark is a ball that has been struck, and whose new touches are yet to be found.
#define IS_STRUCK 0x80000000U
// In place of both slots: the entry's balls have turned out not to touch.
#define DROPPED 0xFFFFFFFFU

typedef struct Entry {
  uint2 pair;   // of slots, the lower first. One ball alone has its slot twice
  float since;  // s before the end of the step: from then on both paths are straight
} Entry;

// The entries of one round lie at one end of the places, and those of the next come from the other.
typedef struct Agenda {
  global uint2* pairs;
  global float* sinces;
  uint places, size;
  uint isReversed;
} Agenda;

#define FOR_EACH_ENTRY(k, agenda) \
  _Pragma("unroll 1") for (uint k = get_local_id(0); k < (agenda)->size; k += GROUP_SIZE)

INLINE bool isWaiting(uint2 pair) {
  return !((pair.x | pair.y) & IS_STRUCK);
}

INLINE uint placeOfEntry(const Agenda* agenda, uint k) {
  return agenda->isReversed ? agenda->places - 1 - k : k;
}

INLINE Entry entryAt(const Agenda* agenda, uint k) {
  return (Entry){agenda->pairs[placeOfEntry(agenda, k)], agenda->sinces[placeOfEntry(agenda, k)]};
}

INLINE void setEntry(const Agenda* agenda, uint k, uint2 pair, float since) {
  agenda->pairs[placeOfEntry(agenda, k)] = pair;
  agenda->sinces[placeOfEntry(agenda, k)] = since;
}

// Those that find no place are counted all the same.
INLINE void putNext(const Agenda* agenda, local uint* nextSize, uint2 pair, float since) {
  const uint k = TAKE_LOCAL_PLACES(*nextSize, 1);
  const Agenda next = {agenda->pairs, agenda->sinces, agenda->places, 0, !agenda->isReversed};
  if (k + agenda->size < agenda->places) setEntry(&next, k, pair, since);
}

INLINE uint2 orderedPair(uint i, uint j) {
  return (uint2)(min(i, j), max(i, j));
}

INLINE Agenda leftoversOf(const SolverContext* solver, uint size) {
  const uint places = LEFTOVER_PLACES(solver->step->count);
  return (Agenda){solver->leftovers, (global float*)(solver->leftovers + places), places, size};
}

INLINE void leaveOver(const SolverContext* solver, uint2 pair, float since) {
  const Agenda leftovers = leftoversOf(solver, 0);
  global StepFlags* flags = flagsOf(solver->status, solver->step);
  const uint k = atomic_inc(&flags->leftovers);
  if (k == 0) atomic_or(&flags->stop, HAS_LEFTOVERS);
  if (k < leftovers.places) setEntry(&leftovers, k, pair, since);
}

// For a ball that has still to be taken through the surfaces, before its touches are found.
INLINE void leaveStruck(const SolverContext* solver, uint i, float since) {
  leaveOver(solver, (uint2)(i), since);
}
