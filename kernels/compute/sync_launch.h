// A barrier for all work-items of a launch. `arrivals` is a counter that starts at 0.
#pragma once
#include "work.h"

#ifdef MANY_GROUPS
// OpenCL has no barrier across work-groups. This is how NVIDIA's own library makes one. The host launches a
// power of two of groups, and so few that all run at once.
INLINE void syncLaunch(global uint* arrivals) {
  SYNC_GROUP();
  if (get_local_id(0) == 0) {
    __asm__ volatile("membar.gl;" ::: "memory");
    const uint groups = get_num_groups(0), all = (atomic_inc(arrivals) | (groups - 1)) + 1;
    while ((int)(*(volatile global uint*)arrivals - all) < 0) continue;
    __asm__ volatile("membar.gl;" ::: "memory");
  }
  SYNC_GROUP();
}
#else
#define syncLaunch(arrivals) SYNC_GROUP()
#endif
