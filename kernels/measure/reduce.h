#pragma once
#include "work.h"

// Combines the values of a work-group, in a fixed order, into that of its first work-item.
#define COMBINE_GROUP(value, scratch, combine)                  \
  for (uint width = GROUP_SIZE / 2; width > 0; width /= 2) {    \
    scratch[get_local_id(0)] = value;                           \
    SYNC_GROUP();                                               \
    if (get_local_id(0) < width) {                              \
      value = combine(value, scratch[get_local_id(0) + width]); \
    }                                                           \
    SYNC_GROUP();                                               \
  }

// Likewise into the group's element of `results`.
#define REDUCE_GROUP(value, scratch, combine, results) \
  COMBINE_GROUP(value, scratch, combine)               \
  if (get_local_id(0) == 0) results[get_group_id(0)] = value
