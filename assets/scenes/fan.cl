// An inlet: a ball that crosses goes on as if it came from a gas that drifts along x.
// The parameters are that drift and the gas's temperature.
float16 scatter(float16 neutron, float8 intersection, Hit* hit) {
  neutron = movedToHit(neutron, intersection);
  const float way = NEUTRON_VX > 0 ? 1 : -1, drift = way * hit->parameters[0];
  const float spread = sqrt(hit->parameters[1] / hit->mass);
  // Balls cross a line in proportion to their speed across it, so a draw is kept with that chance.
  for (int attempt = 0; attempt < 200; ++attempt) {
    const float4 random = RANDOM4();
    const float2 thermal =
        spread * sqrt(-2 * log(random.x)) * (float2)(cospi(2 * random.y), sinpi(2 * random.y));
    const float across = drift + thermal.x;
    if (across > random.z * (max(drift, 0.0f) + 4 * spread)) {
      NEUTRON_VEL = (float3)(way * across, thermal.y, 0);
      break;
    }
  }
  return neutron;
}
