// Quotients and roots that err as often up as down. A GPU's own are biased by a fraction of the last bit,
// which over many collisions shows in the energy. Most devices can be told to round correctly. On the others,
// one step of Newton's method from the exact remainder leaves only the rounding of a sum.
#pragma once

#ifdef ROUGH_DIVISION

static float roundedQuotient(float a, float b) {
  const float rough = a / b;
  return rough + fma(-rough, b, a) / b;
}

static float roundedRoot(float x) {
  const float rough = sqrt(x);
  return rough > 0 ? rough + fma(-rough, rough, x) / (2 * rough) : rough;
}

#else

#define roundedQuotient(a, b) ((a) / (b))
#define roundedRoot sqrt

#endif
