// The laws of attraction, on a vector of pairs.
#pragma once
#include "forces/lanes.h"

// See Interaction.
typedef struct Attractions {
  WIDE(uint) law;
  Floats strength, cutoff, shift;
} Attractions;

typedef struct Potentials {
  Floats pull;  // N/m: the force towards the other, over the distance
  Floats energy;
} Potentials;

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
