// A neutron mirror, which lowers the weight by its reflectivity. The parameters are R0, Qc, alpha, m and W.
#include "scattering/solid.cl"

static float16 scatterSupermirror(float16 neutron, float8 intersection, Hit* hit) {
  global const float* p = hit->parameters;
  const float transfer = 4 * M_PI_F / ANGSTROM_METRES_PER_SECOND * fabs(dot(NEUTRON_VEL, hit->normal));
  const float critical = p[1] * min(p[3], 1.0f);
  float reflectivity = p[3] > 0 ? p[0] : 0;
  if (transfer > critical)
    reflectivity *=
        0.5f * (1 - tanh((transfer - p[3] * p[1]) / p[4])) * max(0.0f, 1 - p[2] * (transfer - critical));
  // A ray that is all but gone is dropped, or given the weight of those that are, so that no sum is biased.
  const float faint = 1e-3f, weight = NEUTRON_P * reflectivity;
  if (weight < faint && RANDOM4().x * faint >= weight) {
    NEUTRON_DIE = 1;
    return movedToHit(neutron, intersection);
  }
  NEUTRON_P = max(weight, faint);
  hit->restitution = 1;
  return scatterSolid(neutron, intersection, hit);
}
