// The low bits of a particle's count of neighbours, which is a multiple of 4. A count of TOO_MANY_NEIGHBOURS
// has both.
#pragma once

#define NEAR_FINE_BALL 1U    // an ordinary ball of the grid's finest level may come within reach
#define NEAR_COARSE_BALL 2U  // likewise of another level
#define NEAR_BALLS 3U
