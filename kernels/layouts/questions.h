// Which balls a kernel is to sum over. One launch answers many such questions.
#pragma once

#include "layouts/types.h"

BEGIN_LAYOUT

typedef struct GaugeQuestion {
  float2 low, high;  // m: the corners of the gauge
  uint group;        // NO_BALL for all
  uint stride;       // only one ball in so many looks for its neighbours, and stands for the others
} GaugeQuestion;

typedef struct GroupQuestion {
  uint2 cut;  // ticks from the lower left: the moment is taken upwards and to the right of this point
  uint group, unused;
} GroupQuestion;

END_LAYOUT
