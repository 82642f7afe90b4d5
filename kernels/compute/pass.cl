#include "work.h"

// The benchmark's yardstick: reads and writes 16 bytes a ball. No step that visits every ball costs less.
KERNEL pass(global float4* values, const uint count) {
  FOR_EACH (i, count) values[i] += (float4)(1);
}
