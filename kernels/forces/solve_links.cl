// Rods, ropes and springs. The linked balls are copied into knots, the bonds are taken cell by cell, and the
// sums of their forces become the balls' pulls. docs/physics.md derives the equations.
#include "forces/pulls.h"
#include "grid_layout.h"

#define MOST_MENDED 0.02f     // of its length: a rod that is further out comes back no faster
#define QUICKLY_MENDED 1e-4f  // likewise: so little does no harm
#define SLOW_MENDING 0.02f    // of the usual rate

// The bonds' forces of the last step are the first guess of this one's.
INLINE void loadKnot(const Step* step BALL_ARRAYS(AS_BALL_PARAMETER), global Knot* place, uint id,
                     bool isFirst) {
  Knot knot = *place;
  const uint i = knot.slot;
  if (i >= step->count || ids[i] != id) {
    place->yield = -1;
    return;
  }
  const ContactState state = contactStates ? contactStates[i] : (ContactState){0};
  const Pull pull = pulls[i];
  // What `move` will add before the next drift, and what is still to be taken back from the last.
  const float2 steady = step->gravity + (state.pressed > 0 ? state.warmStart
                                         : isFirst         ? (float2)(0)
                                                           : pull.acceleration);
  const float2 advance = isFirst && contactStates ? pull.acceleration * pull.virial : 0;
  const bool isAhead = state.load > 0;
  const float before = 0.5f * step->plannedH - (!isAhead ? 0 : step->h > 0 ? 0.5f * step->h : step->lead);
  const float kick = before + (isAhead ? step->h : 0.5f * step->h);
  const BallProperties shape = properties[i & step->propertyMask];
  const float yield = 0.5f * (step->h + step->plannedH) / shape.mass;
  *place = (Knot){.position = positions[i],
                  .drift = velocities[i] + steady * before - advance + knot.force * (kick / shape.mass),
                  .yield = yield,
                  .inverseMass = 1 / shape.mass,
                  .radius = shape.radius,
                  .slot = i};
}

// In m/s: how fast a rod takes back its stretch. As much as its tension accounts for only makes up for what
// it gives way by. The rest is left from a softer step, and it would do work to take that back under the same
// load.
INLINE float mendingOf(const Step* step, float stretch, float tension, float yield, float rigidity,
                       float length) {
  // A short step has less yield, and must come to the same force for the same stretch.
  const float rate = ROD_RECOVERY * step->inversePlannedH * 0.5f * (1 + step->share);
  const float all = rate * min(fabs(stretch), MOST_MENDED * length);
  const float due = max(0.0f, stretch > 0 ? tension : -tension) * yield * (1 / rigidity - 1);
  const bool isSlow = all > due && fabs(stretch) > QUICKLY_MENDED * length;
  return copysign(isSlow ? due + SLOW_MENDING * (all - due) : all, stretch);
}

// The force on the first knot. `relative` is the second's drift less the first's, were the bond not there.
INLINE float2 forceOfBond(const Step* step, const Bond* bond, LinkRule rule, float2 apart, float distance,
                          float2 relative, float yield, float rigidity, float radius) {
  const float2 along = distance > 0 ? apart / distance : (float2)(0, 1);
  const float stretch = distance - bond->length, parting = inner(relative, along);
  if (rule.kind == LINK_SPRING && bond->state != BOND_PIN)
    return along * ((rule.stiffness * stretch + rule.damping * parting) / (1 + rule.damping * yield));
  if (bond->state == BOND_PIN) {
    const float mending = mendingOf(step, distance, inner(bond->force, along), yield, rigidity, 5 * radius);
    return (relative + along * mending) * (rigidity / yield);
  }
  // A straight drift across the bond lengthens it too.
  const float passing = relative.y * along.x - relative.x * along.y;
  const float opening =
      parting + 0.5f * square(passing) * step->plannedH / max(distance, 0.5f * bond->length);
  const bool isSlack = rule.kind == LINK_ROPE && stretch < 0;
  const float mending =
      isSlack ? stretch * step->inversePlannedH
              : mendingOf(step, stretch, bond->tension, yield, rigidity, max(bond->length, 5 * radius));
  const float tension = (opening + mending) * (rigidity / yield);
  return along * (rule.kind == LINK_ROPE ? max(tension, 0.0f) : tension);
}

// Only the last sweep of a step `settles` the force, or breaks the bond.
INLINE void meetBond(const Step* step, global Bond* place, global const LinkRule* rules, global Knot* knots,
                     float rigidity, bool settles) {
  Bond bond = *place;
  if (bond.state >= BOND_BROKEN) return;
  global Knot *first = knots + bond.knots.x, *second = knots + bond.knots.y;
  const Knot a = *first, b = *second;
  const LinkRule rule = rules[bond.rule];
  const float2 apart = separation(step, a.position, b.position);
  const float distance = sqrt(inner(apart, apart)), yield = a.yield + b.yield;
  float2 force = forceOfBond(step, &bond, rule, apart, distance, b.drift - a.drift + bond.force * yield,
                             yield, rigidity, a.radius);
  bond.tension =
      bond.state == BOND_PIN || distance == 0 ? sqrt(inner(force, force)) : inner(force, apart) / distance;
  if (settles && step->h > 0 && bond.state == BOND_WHOLE && fabs(bond.tension) > rule.strength)
    bond.state = BOND_BROKEN;
  if (min(a.yield, b.yield) < 0) bond.state = BOND_LOST;
  if (bond.state >= BOND_BROKEN) force = bond.tension = 0;

  const float2 change = force - bond.force;
  first->drift = a.drift + change * a.yield;
  second->drift = b.drift - change * b.yield;
  bond.force = force;
  *place = bond;
  if (!settles || bond.state >= BOND_BROKEN) return;
  const bool stores = rule.kind == LINK_SPRING && bond.state == BOND_WHOLE;
  const float energy = stores ? 0.5f * rule.stiffness * square(distance - bond.length) : 0;
  const bool isAnchored = b.yield == 0;
  const float virial = isAnchored ? 0 : -0.5f * bond.tension * distance;
  first->force = a.force + force;
  first->energy = a.energy + (isAnchored ? energy : 0.5f * energy);
  first->virial = a.virial + virial;
  if (isAnchored) return;
  second->force = b.force - force;
  second->energy = b.energy + 0.5f * energy;
  second->virial = b.virial + virial;
}

// A step has a stage that loads the knots, one for each cell of each sweep, and one that stores them. A
// work-item owns a knot, or a bond and its two knots. A launch of one work-group may take many stages.
KERNEL solveLinks(STEP_AND_BALLS, global EpochStatus* status, const uint2 stages, const uint sweeps,
                  const float rigidity, global const Cell* cells, const uint cellCount, global Bond* bonds,
                  global const LinkRule* rules, global Knot* knots, global const uint* knotIds,
                  const uint knotCount, const uint isFirst) {
  local CounterSums sums;
  if (isWithoutLists(status, &step)) return;
  CollisionCounters counters = {0};
  for (uint stage = stages.x; stage < stages.y; ++stage) {
    if (stage == 0) {
      FOR_EACH (k, knotCount) loadKnot(&step BALL_ARRAYS(AS_BALL_ARGUMENT), knots + k, knotIds[k], isFirst);
    } else if (stage <= sweeps * cellCount) {
      const Cell cell = cells[(stage - 1) % cellCount];
      FOR_EACH (k, cell.size)
        meetBond(&step, bonds + cell.first + k, rules, knots, rigidity, stage > (sweeps - 1) * cellCount);
    } else {
      FOR_EACH (k, knotCount) {
        const Knot knot = knots[k];
        if (knot.yield < 0) continue;
        addPull(&step, PULL_ARRAYS, knot.slot,
                (Pull){knot.force * knot.inverseMass, knot.energy, knot.virial}, isFirst);
        counters.virial += (long)(knot.virial * step.h * step.virialScale);
      }
    }
    SYNC_GROUP();
  }
  if (step.virialScale > 0) reportGroupCounters(status, &step, counters, &sums);
}
