// What follows when a ball hits a wall or a component: a sound, and the component's rule. The work-item that
// owns the ball does it all, so only the count of hits is shared.
#pragma once
#include "solver_context.h"

// A thirteenth of the way round the hues from the colour that it has.
static uint nextOfRainbow(uint colour) {
  const float3 old = (float3)(colour >> 16 & 255, colour >> 8 & 255, colour & 255);
  const float hue = atan2(0.866f * (old.y - old.z), old.x - 0.5f * (old.y + old.z)) + 2 * M_PI_F / 13;
  const uint3 next =
      convert_uint3(clamp(165 + 135 * cos(hue - (float3)(0, 2, 4) * (M_PI_F / 3)), 50.0f, 255.0f));
  return 0xFF000000U | next.x << 16 | next.y << 8 | next.z;
}

// A new size would outdate the pair lists, so it waits for the end of the epoch: see hits/deferred_edits.cl.
INLINE bool deferEdit(global const HitRule* rule, global DeferredEdit* edit, float radius, float2 normal) {
  const DeferredEdit before = *edit;
  const float from = before.radius > 0 ? before.radius : radius;
  const float to = clamp(from * rule->grow, min(from, rule->smallest), max(from, rule->largest));
  if (before.splits != 0 || (rule->splits ? to * M_SQRT1_2_F < rule->smallest : to == from)) return false;
  *edit = (DeferredEdit){to, rule->splits ? atan2(normal.y, normal.x) + 2 * M_PI_F : 0};
  return true;
}

// Returns whether the component has notes, which take the place of the impact's own sound.
INLINE bool applyRule(SolverContext* solver, uint i, uint component, float2 normal, float closing,
                      float since) {
  global HitRule* rule = &EXTRAS_OF(solver).ruling.rules[component];
  if (!rule->isActive || closing < rule->minSpeed) return false;
  const uint hit = atomic_inc(&rule->hits);
  bool halts = hit + 1 == rule->breaksAfter;
  if (rule->colour)
    EXTRAS_OF(solver).ruling.colours[i] =
        rule->colour == RAINBOW ? nextOfRainbow(EXTRAS_OF(solver).ruling.colours[i]) : rule->colour;
  if (rule->grow != 1 || rule->splits)
    halts |= deferEdit(rule, &EXTRAS_OF(solver).ruling.deferredEdits[i], ballOf(solver, i).radius, normal) &&
             EXTRAS_OF(solver).ruling.editsHalt;
  if (halts) atomic_or(&flagsOf(solver->status, solver->step)->stop, NEEDS_PLAN);
  if (rule->speedUp != 1) {
    EXTRAS_OF(solver).ruling.speedUp *= rule->speedUp;
    EXTRAS_OF(solver).ruling.fastest = max(EXTRAS_OF(solver).ruling.fastest, rule->fastest);
  }
  if (rule->playsNotes && RECORDS_IMPACTS(solver))
    listNote(EXTRAS_OF(solver).recorder, solver->step, solver->positions[i], closing, since, component, hit);
  return rule->playsNotes;
}

// Once the law has finished with the ball.
INLINE void applySpeedUp(SolverContext* solver, uint i) {
  if (!HAS_RULES(solver) || EXTRAS_OF(solver).ruling.speedUp == 1) return;
  const float2 velocity = solver->velocities[i];
  const float room = EXTRAS_OF(solver).ruling.fastest / max(length(velocity), FLT_MIN);
  setVelocity(solver, i, velocity * min(EXTRAS_OF(solver).ruling.speedUp, max(room, 1.0f)));
  EXTRAS_OF(solver).ruling.speedUp = 1;
  EXTRAS_OF(solver).ruling.fastest = 0;
}

// `boundary` is as in Surface. `closing` is the speed along the normal, and `change` that of the ball's
// velocity.
INLINE void noteHit(SolverContext* solver, uint i, int boundary, float2 normal, float closing, float change,
                    float since) {
  if (HAS_RULES(solver) && boundary != 0 && applyRule(solver, i, -boundary - 1, normal, closing, since))
    return;
  hearImpact(solver, i, solver->positions[i], ballOf(solver, i).radius, change * ballOf(solver, i).mass,
             since);
}
