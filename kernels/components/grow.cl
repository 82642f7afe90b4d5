// Gives the primitives of the components that the timeline is resizing their shape at the end of the step.
// Each has its shape at the start of the trend, and then its rate, further on in the same array. A work-item
// owns its primitives.
#include "layouts/components.h"
#include "status.h"

KERNEL growPrimitives(const Step step, global const EpochStatus* status, global Primitive* primitives,
                      const uint count, global const ComponentParameters* table) {
  if (isHalted(status, &step)) return;
  FOR_EACH (k, count) {
    if (table[primitives[k].component].growth == 0) continue;
    const Primitive start = primitives[count + k], rate = primitives[2 * count + k];
    primitives[k].a = start.a + rate.a * step.trendTime;
    primitives[k].b = start.b + rate.b * step.trendTime;
    primitives[k].size = start.size + rate.size * step.trendTime;
  }
}
