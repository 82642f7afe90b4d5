// Positions wrap by overflow, which leaves no trace. So between two batches of steps this notes how far round
// each ball has come, which costs the steps nothing. A work-item owns a ball.
#include "layout.h"
#include "work.h"

KERNEL countLaps(const uint count, global const int2* positions, global int2* laps) {
  FOR_EACH (i, count)
    laps[i] = (int2)(LAPS_AT(laps[i].x, positions[i].x), LAPS_AT(laps[i].y, positions[i].y));
}
