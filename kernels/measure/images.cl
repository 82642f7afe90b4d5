// Positions wrap by overflow, which leaves no trace. So between two batches of steps this notes how far round
// each ball has come, which costs the steps nothing. A work-item owns a ball.
#include "layouts/balls.h"
#include "work.h"

KERNEL countImages(const uint count, global const int2* positions, global int2* imageCounts) {
  FOR_EACH (i, count)
    imageCounts[i] = (int2)(IMAGE_COUNT_AT(imageCounts[i].x, positions[i].x),
                            IMAGE_COUNT_AT(imageCounts[i].y, positions[i].y));
}
