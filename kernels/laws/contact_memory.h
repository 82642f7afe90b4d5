// Each ball's short list of the contacts that it owns. A contact that a sweep does not keep is forgotten.
#pragma once
#include "sweep.h"

#define NO_SLOT (~0UL)

typedef struct Memory {
  ulong slot;  // where the contact is, or may go; NO_SLOT if the list is full
  bool known;
  Contact contact;
} Memory;

static Memory recall(const Sweep* sweep, uint owner, uint partner) {
  Memory memory = {NO_SLOT, false, {0}};
  const ulong first = (ulong)owner * CONTACT_SLOTS;
  for (ulong slot = first; slot < first + CONTACT_SLOTS; ++slot) {
    const ContactKey key = sweep->contactKeys[slot];
    const bool live = sweep->step->stamp - key.stamp <= 1;
    if (live && key.partner == partner) return (Memory){slot, true, sweep->contacts[slot]};
    if (!live && memory.slot == NO_SLOT) memory.slot = slot;
    if (key.stamp == 0) break;  // never used, and neither were the slots after it
  }
  return memory;
}

static void keep(Sweep* sweep, const Memory* memory, uint partner) {
  if (memory->slot == NO_SLOT) {
    sweep->tally.crowded++;
    return;
  }
  sweep->contactKeys[memory->slot] = (ContactKey){partner, sweep->step->stamp};
  sweep->contacts[memory->slot] = memory->contact;
}
