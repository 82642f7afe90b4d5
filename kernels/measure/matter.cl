// Sums over a group of balls, and over bonds. They only read.
#include "balls.h"
#include "measure/freedoms.h"
#include "measure/reduce.h"

static GroupSums addGroupSums(GroupSums a, GroupSums b) {
  return (GroupSums){
      a.momentum + b.momentum,     a.moment + b.moment, a.mass + b.mass,       a.kinetic + b.kinetic,
      a.rotational + b.rotational, a.bound + b.bound,   a.spanned | b.spanned, a.count + b.count};
}

// The moment is about a point that lies `cut` ticks from the lower left, and is taken upwards and to the
// right.
KERNEL sumGroup(STEP_AND_BALLS, KNOT_PARAMETERS, const uint group, const uint2 cut, const uint first,
                global GroupSums* results) {
  local GroupSums scratch[GROUP_SIZE];
  GroupSums sums = {0};
  FOR_EACH (i, step.count) {
    if ((groups ? groups[i] : 0) != group || ids[i] == NO_BALL) continue;
    const BallProperties own = properties[i & step.propertyMask];
    const float3 motion =
        contactStates ? motionNow(&step, velocities[i], contactStates[i]) : (float3)(velocities[i], 0);
    const uint2 ticks = as_uint2(positions[i]);
    sums =
        addGroupSums(sums, (GroupSums){motion.xy * own.mass, placeOf(&step, as_int2(ticks - cut)) * own.mass,
                                       own.mass, 0.5f * own.mass * inner(motion.xy, motion.xy),
                                       0.25f * own.mass * square(motion.z * own.radius), 0,
                                       (uint2)(1) << ((ticks >> 27) ^ 16U), 1});
  }
  ADD_BOUND_FREEDOMS(sums.bound, (groups ? groups[i] : 0) == group)
  REDUCE_GROUP(sums, scratch, addGroupSums, (results + first));
}

static BondSums addBondSums(BondSums a, BondSums b) {
  BondSums sums = b.tautness > a.tautness ? b : a;
  sums.whole = a.whole + b.whole;
  sums.broken = a.broken + b.broken;
  sums.tension = fabs(b.tension) > fabs(a.tension) ? b.tension : a.tension;
  sums.strain = a.strain + b.strain;
  sums.springForce = max(a.springForce, b.springForce);
  sums.quickest = max(a.quickest, b.quickest);
  return sums;
}

// Over those of one rule, or of all if that is NO_BALL.
KERNEL sumBonds(const Step step, global const Bond* bonds, const uint count, global const LinkRule* rules,
                global const Knot* knots, const uint rule, global BondSums* results) {
  local BondSums scratch[GROUP_SIZE];
  BondSums sums = {0};
  FOR_EACH (k, count) {
    const Bond bond = bonds[k];
    if (rule != NO_BALL && bond.rule != rule) continue;
    sums.broken += bond.state == BOND_BROKEN;
    if (bond.state >= BOND_BROKEN) continue;
    const float inverseMass = knots[bond.knots.x].inverseMass + knots[bond.knots.y].inverseMass;
    const float length = max(bond.length, 2 * knots[bond.knots.x].radius);
    const float stretch =
        sqrt(separationSquared(&step, knots[bond.knots.x].position, knots[bond.knots.y].position)) -
        bond.length;
    const bool isSpring = rules[bond.rule].kind == LINK_SPRING && bond.state == BOND_WHOLE;
    sums = addBondSums(
        sums,
        (BondSums){1, 0, bond.tension, isSpring ? 0 : fabs(bond.tension * stretch),
                   isSpring ? fabs(bond.tension) : 0, isSpring ? rules[bond.rule].stiffness * inverseMass : 0,
                   isSpring ? 0 : fabs(bond.tension) * inverseMass / length, 1 / inverseMass, length});
  }
  REDUCE_GROUP(sums, scratch, addBondSums, results);
}
