// Frees the row of particles that lies along a surface, where real liquid would not be held.
#pragma once
#include "liquid/particle.h"

// The row of particles along a shore is held there by the pressure behind it. A film of one liquid would thus
// stay under another for ever, so it is pushed off. `unlike` is as in PushSums: about 0.17 towards the liquid
// from a film, and under 0.1 where a border meets the shore.
INLINE float peelingOf(Shore shore, float2 unlike) {
  return ALIKE ? 1 : 1 + 2 * clamp(30 * (inner(unlike, shore.normal) - 0.11f), 0.0f, 1.0f);
}

// Likewise the last row under a body that has sunk would bear it for ever, where real water runs out. So the
// body's face eases such a particle towards its end. `push` is that face's, and `other` is the opposite
// shore.
INLINE float2 drainingOf(const Particle* own, const Components* components, Shore shore, Shore other,
                         float2 push) {
#ifdef BODIES
  const float widest = 2.2f * own->radius, grip = 0.5f, ofSound = 0.02f;
  const float2 fall = own->step->gravity, tangent = tangentOf(shore.normal);
  if (shore.boundary >= 0 || shore.distance + other.distance > widest ||
      inner(shore.normal, other.normal) > -0.9f || !(inner(shore.normal, fall) > 0.7f * length(fall)))
    return 0;
  global const ComponentParameters* component = &components->table[-shore.boundary - 1];
  if (component->motion != MOTION_BODY) return 0;
  const float2 arm = separation(own->step, components->movers[component->mover].position, own->position);
  const float2 out = inner(arm, tangent) > 0 ? tangent : -tangent;
  const float speed =
      inner(own->velocity - shore.velocity, out) * rsqrt(own->law.modulus * own->area / own->mass);
  return out * (grip * clamp(1 - speed / ofSound, 0.0f, 1.0f) * max(inner(push, shore.normal), 0.0f));
#else
  return 0;
#endif
}
