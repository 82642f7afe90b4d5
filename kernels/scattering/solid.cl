// A bounce. With friction or a pile to carry, balls meet a solid through laws/contact.h instead.
#pragma once
#include "components/neutron.h"
#include "rounding.h"

static float16 scatterSolid(float16 neutron, float8 intersection, Hit* hit) {
  neutron = movedToHit(neutron, intersection);
  const float3 scaled = 1.37f * hit->normal;  // as in touchAlong
  NEUTRON_VEL -= hit->normal *
                 roundedQuotient((1 + hit->restitution) * dot(NEUTRON_VEL, scaled), dot(hit->normal, scaled));
  return neutron;
}
