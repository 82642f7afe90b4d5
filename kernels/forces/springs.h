#pragma once

#include "work.h"

// In N. `parting` is the speed that the ends would have without the spring, and `yield` what a newton takes
// from that.
INLINE float tensionOfSpring(float stiffness, float damping, float stretch, float parting, float yield) {
  return (stiffness * stretch + damping * parting) / (1 + damping * yield);
}
