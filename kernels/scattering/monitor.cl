// Lets a particle through, and counts it. The first parameter is the side to count from, or 0 for both.
#include "components/neutron.h"

static float16 scatterMonitor(float16 neutron, float8 intersection, Hit* hit) {
  hit->detected = hit->parameters[0] * hit->side >= 0;
  return movedToHit(neutron, intersection);
}
