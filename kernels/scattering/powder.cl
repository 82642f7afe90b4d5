// Turns a neutron by twice Bragg's angle, at most once on its way through. The parameters are the chance of
// that, the number of lattice spacings, and those in angstroms, which are equally likely.
#include "components/neutron.h"

static float16 scatterPowder(float16 neutron, float8 intersection, Hit* hit) {
  const float4 random = RANDOM4();
  const float spacing = hit->parameters[2 + (uint)(random.x * hit->parameters[1])];
  const float sine = ANGSTROM_METRES_PER_SECOND / length(NEUTRON_VEL) / (2 * spacing);
  const bool scatters = random.y < hit->parameters[0] && sine <= 1;
  const float time = mix(INTERSECTION_T1, INTERSECTION_T2, scatters ? random.z : 1);
  NEUTRON_POS += NEUTRON_VEL * time;
  NEUTRON_TOF += time;
  if (!scatters) return neutron;
  hit->flag = FLAG_BULK_SCATTER;
  const float angle = copysign(2 * asin(sine), random.w - 0.5f);
  neutron.s34 = neutron.s34 * cos(angle) + (float2)(-NEUTRON_VY, NEUTRON_VX) * sin(angle);
  return neutron;
}
