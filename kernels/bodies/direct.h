// Solves all the restraints that hold at once, so that a chain is rigid whatever its length and its masses.
// The host has ordered the pivots in levels, within which none depends on another.
#pragma once

#include "bodies/restraints.h"

#define LEAST_GIVE 1e-6f  // keeps a pivot above what rounding leaves of it
#define MAX_CHOICES 4     // of which bounded rows are held, in one solve

// What a unit impulse of one row adds to the rate of another.
INLINE float couplingOf(const Mechanism* m, global const Restraint* a, global const Restraint* b) {
  float sum = 0;
  for (int end = 0; end < 2; ++end) {
    const uint mover = end ? a->movers.y : a->movers.x;
    const float4 lever = a->along[end] * m->movers[mover].yield;
    if (mover == b->movers.x) sum += inner3(lever, b->along[0]);
    if (mover == b->movers.y) sum += inner3(lever, b->along[1]);
  }
  return sum;
}

INLINE void factorPivot(const Mechanism* m, global Pivot* pivot) {
  global const Restraint* row = &m->restraints[pivot->restraint];
  pivot->inverse = 0;
  if (!row->isHeld) return;
  for (uint k = pivot->firstElement; k < pivot[1].firstElement; ++k) {
    global Element* element = &m->elements[k];
    const float coupling = couplingOf(m, row, &m->restraints[m->pivots[element->pivot].restraint]);
    float value = coupling;
    for (uint t = element->firstTerm; t < element[1].firstTerm; ++t) {
      const Term term = m->terms[t];
      const float inverse = m->pivots[term.pivot].inverse;
      if (inverse > 0) value -= m->elements[term.first].value * (m->elements[term.second].value * inverse);
    }
    element->value = value;
    if (k == pivot->firstElement && coupling > 0)
      pivot->inverse = 1 / (max(value, 0.0f) + max(row->give, LEAST_GIVE) * coupling);
  }
}

// What a row lacks of its target. A response has none. If it `isSoft`, it gives way by its whole impulse.
INLINE float shortfallOf(const Mechanism* m, global const Restraint* row, uint motion, bool isSoft) {
  const float given =
      isSoft && row->give > 0 ? row->give * yieldOf(m, row->along, row->movers) * row->impulse : 0;
  return (motion == VELOCITY ? row->target : 0) - rateOf(m, row->along, row->movers, motion) - given;
}

INLINE void substituteForwards(const Mechanism* m, global Pivot* pivot, uint motion, bool isSoft,
                               float overshoot) {
  pivot->value = 0;
  if (!(pivot->inverse > 0)) return;
  float value = overshoot * shortfallOf(m, &m->restraints[pivot->restraint], motion, isSoft);
  global const Element* diagonal = &m->elements[pivot->firstElement];
  for (uint t = diagonal->firstTerm; t < diagonal[1].firstTerm; ++t) {
    const Term term = m->terms[t];
    if (m->pivots[term.pivot].inverse > 0)
      value -= m->elements[term.first].value * m->pivots[term.pivot].value;
  }
  pivot->value = value * pivot->inverse;
}

INLINE void substituteBackwards(const Mechanism* m, global Pivot* pivot) {
  float value = pivot->value;
  for (uint k = pivot->firstElement + 1; pivot->inverse > 0 && k < pivot[1].firstElement; ++k)
    value -= m->elements[k].value * pivot->inverse * m->pivots[m->elements[k].pivot].value;
  pivot->value = value;
  global Restraint* row = &m->restraints[pivot->restraint];
  row->change = value;
  row->impulse += value;
}

// Gives each mover the changes of its rows' impulses.
INLINE void gatherChanges(const Mechanism* m, uint motion) {
  FOR_EACH (k, m->is.tied) {
    global Mover* mover = &m->movers[k];
    if (mover->ends == 0) continue;
    float4 impulse = 0;
    for (uint end = mover->firstEnd; end < mover->firstEnd + mover->ends; ++end) {
      global const Restraint* row = &m->restraints[m->ends[end] / 2];
      impulse += row->along[m->ends[end] % 2] * row->change;
    }
    mover->motion[motion] += impulse * mover->yield;
  }
  syncAll(m);
}

// Lets go of a row whose impulse has left its window, and takes up one that is wanted.
INLINE void chooseAgain(const Mechanism* m, SHARED Shared* shared, global Restraint* row, uint motion) {
  const float bounded = clamp(row->impulse, row->window.x, row->window.y);
  row->change = bounded - row->impulse;
  row->impulse = bounded;
  if (row->isHeld) return setHeld(shared, row, row->change == 0);
  if (row->window.x == row->window.y) return;
  const float shortfall = shortfallOf(m, row, motion, false);
  setHeld(shared, row,
          (shortfall > 0 && bounded < row->window.y) || (shortfall < 0 && bounded > row->window.x));
}

// Changes the velocities, or the responses, until the rows have their targets. All work-items must call it,
// after a barrier.
INLINE void solveRestraints(const Mechanism* m, SHARED Shared* shared, uint motion, bool isSoft,
                            float overshoot) {
  if (m->is.restraints == 0) return;
#pragma unroll 1
  for (int choice = 0; choice < MAX_CHOICES; ++choice) {
    const bool isStale = shared->isStale;
    syncAll(m);
    if (choice > 0 && !isStale) return;
    if (get_global_id(0) == 0) shared->isStale = false;
    for (uint level = 0; level < m->is.levels; ++level) {
      const Cell cell = m->levels[level];
      FOR_EACH (k, cell.size) {
        if (isStale) factorPivot(m, &m->pivots[cell.first + k]);
        substituteForwards(m, &m->pivots[cell.first + k], motion, isSoft, choice == 0 ? overshoot : 1);
      }
      syncAll(m);
    }
    for (uint level = m->is.levels; level-- > 0;) {
      const Cell cell = m->levels[level];
      FOR_EACH (k, cell.size) substituteBackwards(m, &m->pivots[cell.first + k]);
      syncAll(m);
    }
    gatherChanges(m, motion);
    if (!m->is.hasBounds) return;
    FOR_EACH (k, m->is.restraints) chooseAgain(m, shared, &m->restraints[k], motion);
    syncAll(m);
    gatherChanges(m, motion);
  }
}
