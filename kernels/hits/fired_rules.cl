#include "hits/effects.h"

// For the rules that the host has fired. One work-item takes them all, in their order, since a ball may come
// twice.
KERNEL applyFiredRules(STEP_AND_BALLS, const uint count, global const RuledBall* ruled) {
  if (get_global_id(0) > 0) return;
  for (global const RuledBall* own = ruled; own < ruled + count; ++own) {
    global const HitRule* rule = &own->rule;
    const uint i = own->slot;
    if (rule->colour) colours[i] = paintedBy(rule, colours[i]);
    if (rule->grow != 1 || rule->splits)
      deferEdit(rule, &deferredEdits[i], properties[i].radius, (float2)(cos(own->normal), sin(own->normal)));
    if (rule->speedUp != 1) velocities[i] = spedUp(velocities[i], rule->speedUp, rule->fastest);
  }
}
