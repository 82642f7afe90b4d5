// Sends a particle off as if it came out of a gas at the temperature in the first parameter. Fast particles
// leave a gas more often, so the normal speed follows Rayleigh's law and only the tangential one Gauss's.
#include "components/neutron.h"

static float16 scatterThermal(float16 neutron, float8 intersection, Hit* hit) {
  neutron = movedToHit(neutron, intersection);
  const float4 random = RANDOM4();
  const float2 speeds = sqrt(-2 * hit->parameters[0] / hit->mass * log(random.xy));
  const float3 tangent = (float3)(-hit->normal.y, hit->normal.x, 0);
  NEUTRON_VEL = hit->normal * speeds.x + tangent * (speeds.y * cospi(2 * random.z));
  hit->flag = FLAG_SURFACE_DREFLECT;
  return neutron;
}
