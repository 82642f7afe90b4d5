// The laws of attraction, on a vector of pairs.
#pragma once
#include "laws/quick.h"
#include "layouts/matter.h"

// A CPU fills its registers, and a GPU waits for memory once for all four.
#if GROUP_SIZE == 1
#define WIDTH 8
#define WIDE(Type) Type##8
#define TWICE_AS_WIDE(Type) Type##16
#define EACH(Type, of) (Type##8)(of(0), of(1), of(2), of(3), of(4), of(5), of(6), of(7))
#else
#define WIDTH 4
#define WIDE(Type) Type##4
#define TWICE_AS_WIDE(Type) Type##8
#define EACH(Type, of) (Type##4)(of(0), of(1), of(2), of(3))
#endif
typedef WIDE(float) Floats;

// See Interaction.
typedef struct Attractions {
  WIDE(uint) law;
  Floats strength, cutoff, shift;
} Attractions;

typedef struct Potentials {
  Floats pull;  // N/m: the force towards the other, over the distance
  Floats energy;
} Potentials;

INLINE Floats inversesOf(Floats values) {
#if GROUP_SIZE == 1
  return 1 / values;
#else
  return (Floats)(quickRecip(values.x), quickRecip(values.y), quickRecip(values.z), quickRecip(values.w));
#endif
}

// The force towards the other, and the energy. `pieces` are one table's, and the distance is within its
// cutoff.
INLINE float2 tabulatedAt(global const PotentialPiece* pieces, float distance) {
  const int stretch = (int)max((distance - pieces->end) * pieces->stretchesPerMetre + 1, 0.0f);
  global const PotentialPiece* piece = pieces + pieces[stretch].guide;
  while (distance > piece->end) ++piece;
  const float4 terms = piece->terms;
  const float s = (piece->end - distance) * piece->inverseWidth;
  return (float2)(-(terms.y + s * (2 * terms.z + s * 3 * terms.w)) * piece->inverseWidth,
                  terms.x + s * (terms.y + s * (terms.z + s * terms.w)));
}

// Tables are left out. A pair at no distance is a ball with itself, and gives 0.
INLINE Potentials potentialsAt(Attractions of, Floats sigma, Floats squared) {
  const Floats zero = 0, cutoff = of.cutoff * sigma;
  const WIDE(int) isNear = squared<cutoff * cutoff & squared> zero;
  Potentials found = {zero, zero};
#if LENNARD_JONES
  const Floats inverse = inversesOf(squared), second = sigma * sigma * inverse,
               sixth = second * second * second;
  const WIDE(int) isSoft = isNear & of.law == ATTRACTION_LENNARD_JONES;
  found.pull = isSoft ? of.strength * sixth * (24 - 48 * sixth) * inverse : zero;
  found.energy = isSoft ? of.strength * sixth * (4 * sixth - 4) - of.shift : zero;
#endif
#if COHESION
  // The force is level at touch, so that it is all but uniform over the step of an impact.
  const Floats distance = native_sqrt(squared), range = cutoff - sigma, gap = distance - sigma;
  const Floats x = gap > zero ? gap * inversesOf(range) : zero;
  const WIDE(int) clings = isNear & of.law == ATTRACTION_COHESION;
  found.pull = clings ? of.strength * (1 - x * x) * inversesOf(distance) : found.pull;
  found.energy = clings ? of.strength * (gap - range * (2 + x * x * x) * (1.0f / 3)) : found.energy;
#endif
  return found;
}
