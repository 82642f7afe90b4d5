// A line that absorbs, except for part of each period. The parameters are the frequency, that part, and the
// time at which it first opens.
#include "components/neutron.h"

static float16 scatterChopper(float16 neutron, float8 intersection, Hit* hit) {
  neutron = movedToHit(neutron, intersection);
  const float periods = (NEUTRON_TOF - hit->parameters[2]) * hit->parameters[0];
  NEUTRON_DIE = periods - floor(periods) >= hit->parameters[1];
  return neutron;
}
