// A door that opens for fast balls going right and slow balls going left.
float16 scatter(float16 neutron, float8 intersection, Hit* hit) {
  NEUTRON_POS = INTERSECTION_POS1;
  NEUTRON_TOF += INTERSECTION_T1;
  const bool fast = length(NEUTRON_VEL) > hit->parameters[0];
  const bool goingRight = NEUTRON_VX > 0;
  if (fast != goingRight) NEUTRON_VX = -NEUTRON_VX;
  return neutron;
}
