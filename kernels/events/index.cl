// Counts and ranks sequences, and selects hits. `column` is 0 for the flags and 1 for the materials.
#include "layouts/events.h"
#include "work.h"

// A hash table's slot holds a row that has its code, plus one, and the count. That needs no 64-bit atomics.
// The last slot counts the others, which `used` lists.
static void addToTable(global const ulong* codes, uint row, uint count, global uint* slots, uint slotMask,
                       global uint* used) {
  const ulong code = codes[2UL * row];
  for (uint slot = (code ^ code >> 31) * 0x9E3779B97F4A7C15UL >> 32;; ++slot) {
    global uint* entry = slots + 2UL * (slot & slotMask);
    const uint owner = atomic_cmpxchg(entry, 0, row + 1);
    if (!owner) used[atomic_inc(slots + 2UL * slotMask + 2)] = slot & slotMask;
    if (!owner || codes[2UL * (owner - 1)] == code) {
      atomic_add(entry + 1, count);
      return;
    }
  }
}

// Most rows have one of a few codes, so a work-item counts the first three that it meets by itself.
KERNEL countCodes(global const ulong* sequences, const uint column, const uint rows, global uint* slots,
                  const uint slotMask, global uint* used) {
  global const ulong* codes = sequences + column;
  ulong known[3] = {0, 0, 0};
  uint firstRows[3] = {0, 0, 0}, counts[3] = {0, 0, 0};
  FOR_EACH (row, rows) {
    const ulong code = codes[2UL * row];
    bool counted = code == 0;
#pragma unroll
    for (int k = 0; k < 3; ++k) {
      if (counted || (known[k] && known[k] != code)) continue;
      known[k] = code;
      firstRows[k] = row;
      counts[k]++;
      counted = true;
    }
    if (!counted) addToTable(codes, row, 1, slots, slotMask, used);
  }
#pragma unroll
  for (int k = 0; k < 3; ++k) {
    if (counts[k]) addToTable(codes, firstRows[k], counts[k], slots, slotMask, used);
  }
}

// Also empties the slots for their next use.
KERNEL listCodes(global const ulong* sequences, const uint column, global uint2* slots,
                 global const uint* used, const uint count, global Tallied* table) {
  FOR_EACH (k, count) {
    const uint2 entry = slots[used[k]];
    table[k] = (Tallied){sequences[2UL * (entry.x - 1) + column], entry.y, 0};
    slots[used[k]] = (uint2)(0);
  }
}

static bool ranksBefore(Tallied a, Tallied b) {
  return a.count > b.count || (a.count == b.count && a.code < b.code);
}

// One group finds the most frequent code, then the next, and so on.
KERNEL rankCodes(global const Tallied* table, const uint count, const uint column, global Tallied* ranked) {
  local Tallied bests[GROUP_SIZE];
  Tallied last = {0, UINT_MAX, 0};
  for (uint rank = 0; rank < RANKED; ++rank) {
    Tallied best = {0, 0, 0};
    FOR_EACH (k, count) {
      if (ranksBefore(last, table[k]) && ranksBefore(table[k], best)) best = table[k];
    }
    bests[get_local_id(0)] = best;
    SYNC_GROUP();
    for (uint width = GROUP_SIZE / 2; width > 0; width /= 2) {
      const uint lane = get_local_id(0);
      if (lane < width && ranksBefore(bests[lane + width], bests[lane])) bests[lane] = bests[lane + width];
      SYNC_GROUP();
    }
    last = bests[0];
    SYNC_GROUP();
    if (get_local_id(0) == 0) ranked[column * RANKED + rank] = last;
  }
}

static uchar rankOf(ulong code, global const Tallied* ranked) {
  for (uint rank = 0; rank < RANKED && code; ++rank) {
    if (ranked[rank].code == code) return rank + 1;
  }
  return UNRANKED;
}

KERNEL selectRows(global const Sequence* sequences, const uint rows, global const Tallied* ranked,
                  const uint records, global Ranks* phosel, global Ranks* recsel) {
  FOR_EACH (row, rows) {
    const Ranks ranks = {
        rankOf(sequences[row].flags, ranked), rankOf(sequences[row].materials, ranked + RANKED), {0, 0}};
    phosel[row] = ranks;
    for (uint k = 0; k < records; ++k) recsel[(ulong)row * records + k] = ranks;
  }
}

// A scan of `marks` then gives each hit its place, in order.
KERNEL markHits(global const Photon* photons, const uint rows, const uint hitMask, global uint* marks) {
  FOR_EACH (row, rows) marks[row] = (photons[row].mask & hitMask) == hitMask;
}

KERNEL gatherHits(global const Photon* photons, const uint rows, global const uint* places,
                  global Photon* hits) {
  FOR_EACH (row, rows) {
    if (places[row + 1] > places[row]) hits[places[row]] = photons[row];
  }
}
