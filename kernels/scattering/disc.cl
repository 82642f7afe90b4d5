// A disc chopper whose axis lies below the frame's origin, so that its slits sweep along the edge. The
// parameters are that depth, half a slit in turns, the number of slits, the turns a second, the time at which
// a slit is at the origin, and the jitter in turns.
#include "components/neutron.h"

static float16 scatterDisc(float16 neutron, float8 intersection, Hit* hit) {
  global const float* p = hit->parameters;
  neutron = movedToHit(neutron, intersection);
  const float along = hit->side * (NEUTRON_X * hit->normal.y - NEUTRON_Y * hit->normal.x);
  const float disc = (NEUTRON_TOF - p[4]) * p[3] + (p[5] > 0 ? p[5] * (2 * RANDOM4().x - 1) : 0);
  const float slits = (disc - atan2pi(along, p[0]) / 2) * p[2];
  NEUTRON_DIE = fabs(slits - rint(slits)) >= p[1] * p[2];
  return neutron;
}
