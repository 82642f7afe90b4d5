// Gathers the few balls that have much work to do, so that a GPU's group takes them all at once and
// not each in its owner's turn. The order depends on the balls alone.
#pragma once
#include "work.h"

// In a round, a work-item looks at so many balls, and a group has a word of marks for each work-item.
#define MARK_TURNS 32U
#define MARK_RUN (GROUP_SIZE < 32 ? GROUP_SIZE : 32)

// From the start of the round. Short runs are dealt to the groups in turn, which shares out a floor.
INLINE uint ballOfMark(uint mark) {
  const uint turn = mark / GROUP_SIZE, lane = mark % GROUP_SIZE;
  return turn * get_global_size(0) + (lane / MARK_RUN * get_num_groups(0) + get_group_id(0)) * MARK_RUN +
         lane % MARK_RUN;
}

// All of the group must call it.
INLINE void clearMarks(local uint* marks) {
  SYNC_GROUP();
  marks[get_local_id(0)] = 0;
  SYNC_GROUP();
}

INLINE void setMark(local uint* marks, uint mark) {
  atomic_or(&marks[mark / 32], 1U << mark % 32);
}

typedef struct MarkCursor {
  uint word, skipped;  // the next mark is so many after the start of that word
} MarkCursor;

// Finds every GROUP_SIZE-th of the first `count` that is set. False when there are no more.
INLINE bool nextMark(local const uint* marks, uint count, MarkCursor* cursor, uint* mark) {
  for (; cursor->word * 32 < count; ++cursor->word) {
    const uint bits = marks[cursor->word];
    if (cursor->skipped < popcount(bits)) {
      uint bit = 0;
      for (uint stride = 16; stride; stride /= 2) {
        if (popcount(bits & ((1U << (bit + stride)) - 1)) <= cursor->skipped) bit += stride;
      }
      *mark = cursor->word * 32 + bit;
      cursor->skipped += GROUP_SIZE;
      return true;
    }
    cursor->skipped -= popcount(bits);
  }
  return false;
}
