// Reflects or refracts light between two materials, by Fresnel's chances for its polarisation.
#include "components/neutron.h"

// `ratio` is the index of the material that it comes from, over that of the other.
static float16 scatterFresnel(float16 neutron, float8 intersection, Hit* hit, float ratio) {
  neutron = movedToHit(neutron, intersection);
  const float3 direction = NEUTRON_VEL / lengthOf(neutron.s34);
  const float incoming = -dot(direction, hit->normal);
  const float outgoingSquared = 1 - ratio * ratio * (1 - incoming * incoming);
  const float outgoing = sqrt(max(outgoingSquared, 0.0f));
  const float2 terms =
      NEUTRON_PZ != 0 ? (float2)(ratio * incoming, outgoing) : (float2)(incoming, ratio * outgoing);
  const float amplitude = (terms.x - terms.y) / (terms.x + terms.y);
  const bool reflected = outgoingSquared <= 0 || RANDOM4().x < amplitude * amplitude;
  hit->flag = reflected ? FLAG_BOUNDARY_REFLECT : FLAG_BOUNDARY_TRANSMIT;
  NEUTRON_VEL = reflected ? direction + 2 * incoming * hit->normal
                          : ratio * direction + (ratio * incoming - outgoing) * hit->normal;
  return neutron;
}
