// Springs, and the rods of a mesh that is too large for the mechanism. The linked balls are copied into
// nodes, the constraints are taken cell by cell, and the sums of their forces become the balls' forces.
// docs/physics.md derives the equations.
#include "compute/sync_launch.h"
#include "forces/forces.h"
#include "forces/springs.h"
#include "layouts/grid.h"

#define MAX_MENDED 0.02f      // of its length: a rod that is further out comes back no faster
#define QUICKLY_MENDED 1e-4f  // likewise: so little does no harm
#define SLOW_MENDING 0.02f    // of the usual rate

// The constraints' forces of the last step are the first guess of this one's.
INLINE void loadNode(const Step* step BALL_ARRAYS(AS_BALL_PARAMETER), global Node* place, uint id,
                     bool isFirst) {
  Node node = *place;
  const uint i = node.slot;
  if (i >= step->count || ids[i] != id) {
    place->yield = -1;
    return;
  }
  const ContactState state = contactStates ? contactStates[i] : (ContactState){0};
  const Force force = forces[i];
  // What `move` will add before the next drift, and what is still to be taken back from the last.
  const float2 steady = step->gravity + (state.pressed > 0 ? state.warmStart
                                         : isFirst         ? (float2)(0)
                                                           : force.acceleration);
  const float2 advance = isFirst && contactStates ? force.acceleration * force.virial : 0;
  const bool isAhead = state.load > 0;
  const float before = 0.5f * step->plannedH - (!isAhead ? 0 : step->h > 0 ? 0.5f * step->h : step->lead);
  const float kick = before + (isAhead ? step->h : 0.5f * step->h);
  const BallProperties shape = properties[i & step->propertyMask];
  const float yield = 0.5f * (step->h + step->plannedH) / shape.mass;
  *place = (Node){.position = positions[i],
                  .drift = velocities[i] + steady * before - advance + node.force * (kick / shape.mass),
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
  const float all = rate * min(fabs(stretch), MAX_MENDED * length);
  const float due = max(0.0f, stretch > 0 ? tension : -tension) * yield * (1 / rigidity - 1);
  const bool isSlow = all > due && fabs(stretch) > QUICKLY_MENDED * length;
  return copysign(isSlow ? due + SLOW_MENDING * (all - due) : all, stretch);
}

// The force on the first node. `relative` is the second's drift less the first's, were the constraint not
// there.
INLINE float2 forceOfConstraint(const Step* step, const Constraint* constraint, LinkRule rule, float2 apart,
                                float distance, float2 relative, float yield, float rigidity, float radius) {
  const float2 along = distance > 0 ? apart / distance : (float2)(0, 1);
  const float stretch = distance - constraint->length, parting = inner(relative, along);
  const float passing = relative.y * along.x - relative.x * along.y;
  // The drift is half a step ahead, when a pair that whirls will have turned.
  if (rule.kind == LINK_SPRING && constraint->state != CONSTRAINT_PIN) {
    const float whirling = distance > 0 ? 0.5f * square(passing) * step->plannedH / distance : 0;
    return along * tensionOfSpring(rule.stiffness, rule.damping, stretch, parting + whirling, yield);
  }
  if (constraint->state == CONSTRAINT_PIN) {
    const float mending =
        mendingOf(step, distance, inner(constraint->force, along), yield, rigidity, 5 * radius);
    return (relative + along * mending) * (rigidity / yield);
  }
  // A straight drift across the constraint lengthens it too.
  const float opening =
      parting + 0.5f * square(passing) * step->plannedH / max(distance, 0.5f * constraint->length);
  const bool isSlack = rule.kind == LINK_ROPE && stretch < 0;
  const float mending = isSlack ? stretch * step->inversePlannedH
                                : mendingOf(step, stretch, constraint->tension, yield, rigidity,
                                            max(constraint->length, 5 * radius));
  const float tension = (opening + mending) * (rigidity / yield);
  return along * (rule.kind == LINK_ROPE ? max(tension, 0.0f) : tension);
}

// Only the last sweep of a step `settles` the force, or breaks the constraint.
INLINE void solveConstraint(const Step* step, global Constraint* place, global const LinkRule* rules,
                            global Node* nodes, float rigidity, bool settles) {
  Constraint constraint = *place;
  if (constraint.state >= CONSTRAINT_BROKEN) return;
  global Node *first = nodes + constraint.nodes.x, *second = nodes + constraint.nodes.y;
  const Node a = *first, b = *second;
  const LinkRule rule = rules[constraint.rule];
  const float2 apart = separation(step, a.position, b.position);
  const float distance = sqrt(inner(apart, apart)), yield = a.yield + b.yield;
  float2 force = forceOfConstraint(step, &constraint, rule, apart, distance,
                                   b.drift - a.drift + constraint.force * yield, yield, rigidity, a.radius);
  constraint.tension = constraint.state == CONSTRAINT_PIN || distance == 0 ? sqrt(inner(force, force))
                                                                           : inner(force, apart) / distance;
  if (settles && step->h > 0 && constraint.state == CONSTRAINT_WHOLE &&
      fabs(constraint.tension) > rule.strength)
    constraint.state = CONSTRAINT_BROKEN;
  if (min(a.yield, b.yield) < 0) constraint.state = CONSTRAINT_LOST;
  if (constraint.state >= CONSTRAINT_BROKEN) force = constraint.tension = 0;

  const float2 change = force - constraint.force;
  first->drift = a.drift + change * a.yield;
  second->drift = b.drift - change * b.yield;
  constraint.force = force;
  *place = constraint;
  if (!settles || constraint.state >= CONSTRAINT_BROKEN) return;
  const bool stores = rule.kind == LINK_SPRING && constraint.state == CONSTRAINT_WHOLE;
  const float energy = stores ? 0.5f * rule.stiffness * square(distance - constraint.length) : 0;
  const bool isAnchored = b.yield == 0;
  const float virial = isAnchored ? 0 : -0.5f * constraint.tension * distance;
  first->force = a.force + force;
  first->energy = a.energy + (isAnchored ? energy : 0.5f * energy);
  first->virial = a.virial + virial;
  if (isAnchored) return;
  second->force = b.force - force;
  second->energy = b.energy + 0.5f * energy;
  second->virial = b.virial + virial;
}

// A step has a stage that loads the nodes, one for each cell of each sweep, and one that stores them. A
// work-item owns a node, or a constraint and its two nodes. A launch whose groups all run at once may take
// many stages.
KERNEL solveLinks(STEP_AND_BALLS, global EpochStatus* status, const uint2 stages, const uint sweeps,
                  const float rigidity, global const Cell* cells, const uint cellCount,
                  global Constraint* constraints, global const LinkRule* rules, global Node* nodes,
                  global const uint* nodeIds, const uint nodeCount, global const uchar* solvers,
                  const uint isFirst, global uint* arrivals) {
  local CounterSums sums;
  if (hasCollisionsLeft(status, &step)) return;
  CollisionCounters counters = {0};
  for (uint stage = stages.x; stage < stages.y; ++stage) {
    if (stage == 0) {
      FOR_EACH (k, nodeCount) loadNode(&step BALL_ARRAYS(AS_BALL_ARGUMENT), nodes + k, nodeIds[k], isFirst);
    } else if (stage <= sweeps * cellCount) {
      const Cell cell = cells[(stage - 1) % cellCount];
      FOR_EACH (k, cell.size) {
        if (solvers && solvers[cell.first + k] != BY_SWEEPS) continue;
        solveConstraint(&step, constraints + cell.first + k, rules, nodes, rigidity,
                        stage > (sweeps - 1) * cellCount);
      }
    } else {
      FOR_EACH (k, nodeCount) {
        const Node node = nodes[k];
        if (node.yield < 0) continue;
        addForce(&step, FORCE_ARRAYS, node.slot,
                 (Force){node.force * node.inverseMass, node.energy, node.virial}, isFirst);
        counters.virial += (long)(node.virial * step.h * step.virialScale);
      }
    }
    if (stage + 1 < stages.y) syncLaunch(arrivals);
  }
  if (step.virialScale > 0) reportGroupCounters(status, &step, counters, &sums);
}
