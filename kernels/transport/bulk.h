// What a material does to light on its way to the next shape.
#pragma once
#include "transport/ray.h"

// Returns the ray where it was absorbed, re-emitted or scattered, if within `seconds`, and sets the flag.
static float16 throughBulk(const Media* media, float16 neutron, float seconds, Hit* hit) {
  const float4 properties = propertiesOf(media, NEUTRON_MATERIAL, NEUTRON_WAVELENGTH);
  if (properties.y + properties.z == 0) return neutron;
  float4 random = RANDOM4();
  const float2 times = -log(random.xy) / (properties.yz * lengthOf(neutron.s34));
  const float time = min(times.x, times.y);
  if (time >= seconds) return neutron;
  NEUTRON_POS += NEUTRON_VEL * time;
  NEUTRON_TOF += time;

  if (times.y < times.x) {
    // Rayleigh: a dipole across the plane shines evenly, and one within it as the squared cosine.
    hit->flag = FLAG_BULK_SCATTER;
    float2 turn = headingOf(2 * random.z);
    while (NEUTRON_PZ == 0 && random.w > turn.x * turn.x) {
      random = RANDOM4();
      turn = headingOf(2 * random.z);
    }
    neutron.s34 = turnedBy(neutron.s34, turn);
  } else if (random.z < properties.w) {
    hit->flag = FLAG_BULK_REEMIT;
    random = RANDOM4();
    const float4 glow = media->glows[(uint)NEUTRON_MATERIAL - 1];
    neutron.s34 = headingOf(2 * random.x);
    NEUTRON_WAVELENGTH = mix(glow.x, glow.y, random.y);
    NEUTRON_PZ = random.z < 0.5f;
  } else {
    hit->flag = FLAG_BULK_ABSORB;
    NEUTRON_DIE = 1;
  }
  return neutron;
}
