// One of four outcomes at random. The parameters are their chances: mirror, diffuse, absorb and detect.
#include "scattering/solid.cl"

static float16 scatterSurface(float16 neutron, float8 intersection, Hit* hit) {
  const float4 random = RANDOM4();
  const float4 chances = vload4(0, hit->parameters);
  const float pick = random.x * (chances.x + chances.y + chances.z + chances.w);
  hit->restitution = 1;
  if (pick < chances.x) return scatterSolid(neutron, intersection, hit);

  neutron = movedToHit(neutron, intersection);
  if (pick < chances.x + chances.y) {
    // In the plane, the cosine law makes the sine uniform.
    hit->flag = FLAG_SURFACE_DREFLECT;
    const float sine = 2 * random.y - 1;
    const float3 tangent = (float3)(-hit->normal.y, hit->normal.x, 0);
    NEUTRON_VEL = length(NEUTRON_VEL) * (hit->normal * roundedRoot(1 - sine * sine) + tangent * sine);
  } else {
    hit->detected = pick >= chances.x + chances.y + chances.z;
    NEUTRON_DIE = 1;
  }
  return neutron;
}
