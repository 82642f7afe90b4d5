// Makes a ray from a genstep. docs/events.md gives the meaning of a genstep's rows.
#pragma once
#include "transport/ray.h"

// The flux through a hole in a gas goes as v^3 exp(-v^2 / vT^2), so v^2 is a sum of two exponential draws.
// Speeds outside the source's band are drawn again; the host sees to it that the band is not too rare.
static float16 withMaxwellSpeed(float16 neutron, Spectrum spectrum, const Hit* hit) {
  float speed = 0;
  for (int draws = 0; draws < 20000; ++draws) {
    const float4 random = RANDOM4();
    speed = sqrt(-2 * spectrum.temperature / NEUTRON_MASS * log(random.x * random.y));
    const float wavelength = 100 * ANGSTROM_METRES_PER_SECOND / speed;
    if (wavelength >= spectrum.low && wavelength <= spectrum.high) break;
  }
  neutron.s34 *= speed;
  return neutron;
}

static float16 fromTorch(float16 neutron, const Genstep* torch, Spectrum spectrum, const Hit* hit) {
  const float4 random = RANDOM4(), more = RANDOM4();
  const float2 axis = torch->rows[0].xy;
  const uint mode = as_uint(torch->rows[3].z), shape = as_uint(torch->rows[3].w);
  const float across = 2 * random.x - 1, turn = 2 * random.y - 1, spread = spectrum.spread;
  const float offset = copysign(shape == TORCH_DISC ? sqrt(fabs(across)) : across, across);
  neutron.s01 += (float2)(-axis.y, axis.x) * (offset * torch->rows[3].x);
  neutron.s34 = turnedBy(axis, headingOf(spectrum.byCosine ? asinpi(turn * sinpi(spread)) : turn * spread));
  NEUTRON_TOF += spectrum.pulse * random.z;
  NEUTRON_WAVELENGTH = mix(spectrum.low, spectrum.high, random.w);
  NEUTRON_PZ = !spectrum.neutrons && (mode == TORCH_S || (mode != TORCH_P && more.x < 0.5f));
  if (spectrum.temperature > 0) return withMaxwellSpeed(neutron, spectrum, hit);
  if (spectrum.neutrons) neutron.s34 *= 100 * ANGSTROM_METRES_PER_SECOND / NEUTRON_WAVELENGTH;
  return neutron;
}

// Frank and Tamm: photons are even in energy, but for a factor of the squared sine of the cone's angle.
static float16 fromCerenkov(const Media* media, float16 neutron, const Genstep* step, Spectrum spectrum,
                            const Hit* hit) {
  float4 random;
  float cosine;
  for (int draws = 0; draws < 20000; ++draws) {
    random = RANDOM4();
    NEUTRON_WAVELENGTH = 1 / mix(1 / spectrum.high, 1 / spectrum.low, random.x);
    cosine = min(1.0f, step->rows[2].x / propertiesOf(media, step->material, NEUTRON_WAVELENGTH).x);
    if (random.y * step->rows[3].x <= 1 - cosine * cosine) break;
  }
  const float sine = copysign(sqrt(1 - cosine * cosine), random.z - 0.5f);
  neutron.s01 += step->rows[0].xy * random.w;
  neutron.s34 = turnedBy(step->rows[0].xy / step->rows[0].w, (float2)(cosine, sine));
  NEUTRON_TOF += random.w * step->rows[0].w / step->rows[1].w;
  return neutron;
}

static float16 fromScintillation(float16 neutron, const Genstep* flash, Spectrum spectrum, const Hit* hit) {
  const float4 random = RANDOM4();
  neutron.s34 = headingOf(2 * random.x);
  NEUTRON_WAVELENGTH = mix(spectrum.low, spectrum.high, random.y);
  NEUTRON_PZ = random.z < 0.5f;
  NEUTRON_TOF -= flash->rows[3].x * log(random.w);
  return neutron;
}
