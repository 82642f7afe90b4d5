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

// Whether so many of the first `count` marks are set that one has this rank, from 0. The search has no early
// way out, so that a GPU's lanes go on to their work together.
INLINE bool findMark(local const uint* marks, uint count, uint rank, uint* mark) {
  uint before = 0, place = 0, skipped = 0;
  for (uint word = 0; word * 32 < count; ++word) {
    place = before <= rank ? word : place;
    skipped = before <= rank ? rank - before : skipped;
    before += popcount(marks[word]);
  }
  const uint bits = marks[place];
  uint bit = 0;
  for (uint stride = 16; stride; stride /= 2)
    bit += popcount(bits & ((1U << (bit + stride)) - 1)) <= skipped ? stride : 0;
  *mark = place * 32 + bit;
  return rank < before;
}
