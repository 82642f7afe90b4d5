// Each ball's short list of the contacts that it owns. A contact that a sweep does not keep is forgotten.
#pragma once
#include "solver_context.h"

#define NO_SLOT (~0UL)

typedef struct Memory {
  ulong slot;  // where the contact is, or may go; NO_SLOT if the list is full
  bool known;
  Contact contact;
} Memory;

static Memory recall(const SolverContext* solver, uint owner, uint partner) {
  Memory memory = {NO_SLOT, false, {0}};
  const ulong first = (ulong)owner * CONTACT_SLOTS;
  // Fetched in fours, so that a GPU waits for memory once and not for each.
  for (uint k = 0; k < CONTACT_SLOTS; k += 4) {
    const uint8 four = *(global const uint8*)(solver->contactKeys + first + k);
    const uint partners[] = {four.s0, four.s2, four.s4, four.s6},
               stamps[] = {four.s1, four.s3, four.s5, four.s7};
#pragma unroll
    for (int n = 0; n < 4; ++n) {
      const bool live = solver->step->stamp - stamps[n] <= 1, found = live && partners[n] == partner;
      if (found || (!live && memory.slot == NO_SLOT)) memory.slot = first + k + n;
      memory.known |= found;
    }
    if (memory.known || four.s7 == 0) break;  // a slot that was never used has no used ones after it
  }
  if (memory.known) memory.contact = solver->contacts[memory.slot];
  return memory;
}

static void keep(SolverContext* solver, const Memory* memory, uint partner) {
  if (memory->slot == NO_SLOT) {
    solver->counters.crowded++;
    return;
  }
  solver->contactKeys[memory->slot] = (ContactKey){partner, solver->step->stamp};
  solver->contacts[memory->slot] = memory->contact;
}
