// Sums over a group of balls, and over constraints. They only read.
#include "balls.h"
#include "layouts/grid.h"
#include "layouts/questions.h"
#include "layouts/readings.h"
#include "measure/freedoms.h"
#include "measure/reduce.h"

static GroupSums addGroupSums(GroupSums a, GroupSums b) {
  return (GroupSums){
      a.momentum + b.momentum,     a.moment + b.moment, a.mass + b.mass,       a.kinetic + b.kinetic,
      a.rotational + b.rotational, a.bound + b.bound,   a.spanned | b.spanned, a.count + b.count};
}

// Each work-group gives its sums for each of the questions.
KERNEL sumGroups(STEP_AND_BALLS, NODE_PARAMETERS, global const GroupQuestion* questions,
                 const uint questionCount, global GroupSums* results) {
  local GroupSums scratch[GROUP_SIZE];
  for (uint asked = 0; asked < questionCount; ++asked) {
    const uint group = questions[asked].group;
    const uint2 cut = questions[asked].cut;
    GroupSums sums = {0};
    FOR_EACH (i, step.count) {
      if ((groups ? groups[i] : 0) != group || ids[i] == NO_BALL) continue;
      const BallProperties own = properties[i & step.propertyMask];
      const float3 motion =
          contactStates ? motionNow(&step, velocities[i], contactStates[i]) : (float3)(velocities[i], 0);
      const uint2 ticks = as_uint2(positions[i]);
      sums = addGroupSums(
          sums, (GroupSums){motion.xy * own.mass, placeOf(&step, as_int2(ticks - cut)) * own.mass, own.mass,
                            0.5f * own.mass * inner(motion.xy, motion.xy),
                            0.25f * own.mass * square(motion.z * own.radius), 0,
                            (uint2)(1) << ((ticks >> 27) ^ 16U), 1});
    }
    ADD_BOUND_FREEDOMS(sums.bound, (groups ? groups[i] : 0) == group)
    REDUCE_GROUP(sums, scratch, addGroupSums, (results + asked * get_num_groups(0)));
  }
}

static ConstraintSums addConstraintSums(ConstraintSums a, ConstraintSums b) {
  ConstraintSums sums = b.tautness > a.tautness ? b : a;
  sums.whole = a.whole + b.whole;
  sums.broken = a.broken + b.broken;
  sums.tension = fabs(b.tension) > fabs(a.tension) ? b.tension : a.tension;
  sums.strain = a.strain + b.strain;
  sums.squeeze = max(a.squeeze, b.squeeze);
  sums.quickest = max(a.quickest, b.quickest);
  return sums;
}

KERNEL sumConstraints(const Step step, global const Constraint* constraints, const uint count,
                      global const LinkRule* rules, global const Node* nodes, global const uchar* solvers,
                      global ConstraintSums* results) {
  local ConstraintSums scratch[GROUP_SIZE];
  ConstraintSums sums = {0};
  FOR_EACH (k, count) {
    const Constraint constraint = constraints[k];
    sums.broken += constraint.state == CONSTRAINT_BROKEN;
    if (constraint.state >= CONSTRAINT_BROKEN) continue;
    if (solvers && solvers[k] != BY_SWEEPS) {
      sums = addConstraintSums(sums, (ConstraintSums){1, 0, constraint.tension});
      continue;
    }
    const float inverseMass = nodes[constraint.nodes.x].inverseMass + nodes[constraint.nodes.y].inverseMass;
    const float length = max(constraint.length, 2 * nodes[constraint.nodes.x].radius);
    const float stretch = sqrt(separationSquared(&step, nodes[constraint.nodes.x].position,
                                                 nodes[constraint.nodes.y].position)) -
                          constraint.length;
    const bool isSpring = rules[constraint.rule].kind == LINK_SPRING && constraint.state == CONSTRAINT_WHOLE;
    sums = addConstraintSums(
        sums, (ConstraintSums){1, 0, constraint.tension, isSpring ? 0 : fabs(constraint.tension * stretch),
                               fabs(constraint.tension) * nodes[constraint.nodes.x].inverseMass /
                                   (2 * nodes[constraint.nodes.x].radius),
                               isSpring ? rules[constraint.rule].stiffness * inverseMass : 0,
                               isSpring ? 0 : fabs(constraint.tension) * inverseMass / length,
                               1 / inverseMass, length});
  }
  REDUCE_GROUP(sums, scratch, addConstraintSums, results);
}

// A work-item counts one run of constraints, and finds their greatest tension. A run is a stretch of `order`,
// which has the constraints' indices.
KERNEL sumRunsOfConstraints(global const Constraint* constraints, global const uint* order,
                            global const Cell* runs, const uint runCount, global ConstraintSums* results) {
  FOR_EACH (run, runCount) {
    ConstraintSums sums = {0};
    for (uint k = runs[run].first; k < runs[run].first + runs[run].size; ++k) {
      const Constraint constraint = constraints[order[k]];
      sums.broken += constraint.state == CONSTRAINT_BROKEN;
      if (constraint.state < CONSTRAINT_BROKEN)
        sums = addConstraintSums(sums, (ConstraintSums){1, 0, constraint.tension});
    }
    results[run] = sums;
  }
}
