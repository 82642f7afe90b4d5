// An exclusive prefix sum in two launches. Each work-group owns one contiguous chunk of the input.
#include "work.h"

// Returns the sum over the lanes before this one, and the sum over all lanes.
INLINE uint2 scanGroup(uint value, local uint* scratch) {
  const uint lane = get_local_id(0);
  uint sum = value;
  for (uint offset = 1; offset < GROUP_SIZE; offset *= 2) {
    scratch[lane] = sum;
    SYNC_GROUP();
    if (lane >= offset) sum += scratch[lane - offset];
    SYNC_GROUP();
  }
  scratch[lane] = sum;
  SYNC_GROUP();
  const uint total = scratch[GROUP_SIZE - 1];
  SYNC_GROUP();
  return (uint2)(sum - value, total);
}

INLINE uint sumOfRange(global const uint8* values, uint first, uint end, local uint* scratch) {
  uint8 sum = (uint8)(0);
  for (uint i = first + get_local_id(0); i < end; i += GROUP_SIZE) sum += values[i];
  const uint4 halves = sum.lo + sum.hi;
  return scanGroup(halves.x + halves.y + halves.z + halves.w, scratch).y;
}

// `size` and `chunk` count vectors of eight.
KERNEL sumChunks(global const uint8* counts, const uint size, const uint chunk, global uint* chunkSums) {
  local uint scratch[GROUP_SIZE];
  const uint first = get_group_id(0) * chunk;
  const uint sum = sumOfRange(counts, first, min(first + chunk, size), scratch);
  if (get_local_id(0) == 0) chunkSums[get_group_id(0)] = sum;
}

// Also clears the counts, ready for their next use. Does nothing if any of the four words at `gate` is set.
KERNEL scanChunks(global uint8* counts, const uint size, const uint chunk, global const uint* chunkSums,
                  global uint8* starts, global const uint4* gates, const uint gate) {
  local uint scratch[GROUP_SIZE];
  if (gates && any(gates[gate] != 0)) return;
  uint before = 0;
  for (uint k = get_local_id(0); k < get_group_id(0); k += GROUP_SIZE) before += chunkSums[k];
  before = scanGroup(before, scratch).y;

  const uint first = get_group_id(0) * chunk, end = min(first + chunk, size);
  for (uint base = first; base < end; base += GROUP_SIZE) {
    const uint i = base + get_local_id(0);
    const uint8 own = i < end ? counts[i] : (uint8)(0);
    uint8 running = own + (uint8)(0, own.s0123, own.s456);
    running += (uint8)(0, 0, running.s0123, running.s45);
    running += (uint8)((uint4)(0), running.lo);
    const uint2 scanned = scanGroup(running.s7, scratch);
    if (i < end) {
      starts[i] = running - own + (uint8)(before + scanned.x);
      counts[i] = (uint8)(0);
    }
    before += scanned.y;
  }
}
