// What follows when a ball hits a wall or a component: a sound, and the component's rule. The work-item that
// owns the ball does it all, so only the count of hits is shared. A rule that waits, or that reaches beyond
// the ball, depends on the order of the hits. Those are only listed here, and the host fires it.
#pragma once
#include "hits/effects.h"
#include "solver_context.h"

// Returns whether the component has notes, which take the place of the impact's own sound.
INLINE bool applyRule(SolverContext* solver, uint i, uint component, float2 normal, float closing,
                      float since) {
  global HitRule* rule = &EXTRAS_OF(solver).ruling.rules[component];
  const bool counts = rule->isActive && closing >= rule->minSpeed;
  const uint purposes =
      rule->lists & (counts && solver->step->time >= rule->readyAt ? FOR_RULE | FOR_RANKING : FOR_RANKING);
  if (purposes)
    listHit(EXTRAS_OF(solver).ruling.listed, solver->step, solver->ids[i], component, purposes, since,
            normal);
  if (!counts) return false;
  const uint hit = atomic_inc(&EXTRAS_OF(solver).ruling.rules[rule->counter].hits);
  bool halts = hit + 1 == rule->breaksAfter || (purposes & FOR_RULE && EXTRAS_OF(solver).ruling.editsHalt);
  if (rule->colour)
    EXTRAS_OF(solver).ruling.colours[i] = paintedBy(rule, EXTRAS_OF(solver).ruling.colours[i]);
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
  setVelocity(
      solver, i,
      spedUp(solver->velocities[i], EXTRAS_OF(solver).ruling.speedUp, EXTRAS_OF(solver).ruling.fastest));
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
