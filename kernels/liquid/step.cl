// The stages of a step for liquids. In each, a work-item owns a ball and only reads the others, but for the
// sums of whole numbers on components and ordinary balls.
#include "liquid/solids.h"

// The pressure follows the rate at which the share changes, and only slowly the share itself. So neither an
// edit nor a neighbour that comes into sight makes it jump, and yet the liquid keeps its volume.
KERNEL findPressures(LIQUID_PARAMETERS) {
  if (hasCollisionsLeft(status, &step)) return;
  const Grid grid = BEGIN_GRID;
  const Components components = BEGIN_COMPONENTS;
  FOR_EACH (i, step.count) {
    if (!IS_PARTICLE(i)) {
      flows[i] = (Flow){(float2)(0)};
      shoreCounts[i] = 0;
      continue;
    }
    BEGIN_PARTICLE(own, i);
    const uint listed = neighbours ? neighbourCounts[i] : TOO_MANY_NEIGHBOURS;
    Crowding solid = {0};
    const uint shoreCount = shoreCounts[i] = findShores(&own, &components, squares, shores, &solid);
    WITH_SOLIDS(own, listed, addCrowdingBySolids(&own, contactStates, slots, &solid))
    CrowdingSums sums = {(Floats)(0)};
    WITH_NEIGHBOURS(own, listed, addCrowding(&own, &sums, others, shoreCount & IS_SHADED))

    const Crowding liquid = totalCrowding(&sums);
    const float due = law.modulus * (liquid.share + solid.share - 1),
                rise = law.modulus * (liquid.rate + solid.rate);
    float stored = flows[i].stored;
    stored = stored == 0 ? min(due, 0.0f) : stored;
    stored += step.h * (rise + law.relaxation * (due - stored));
    // Where the liquid is thin, at its surface, it has no pressure.
    flows[i] = (Flow){own.velocity, max(stored + law.damping * rise, 0.0f), stored == 0 ? FLT_MIN : stored};
  }
}

KERNEL applyPressures(LIQUID_PARAMETERS, const uint isFirst) {
  local CounterSums groupSums;
  if (hasCollisionsLeft(status, &step)) return;
  const Grid grid = BEGIN_GRID;
  const Components components = BEGIN_COMPONENTS;
  CollisionCounters counted = {0};
  Pushes pushes = {(float4)(0)};
  FOR_EACH (i, step.count) {
    if (!IS_PARTICLE(i)) continue;
    BEGIN_PARTICLE(own, i);
    const Flow flow = flows[i];
    own.velocity = flow.velocity;
    own.pressure = flow.pressure;
    const uint listed = neighbours ? neighbourCounts[i] : TOO_MANY_NEIGHBOURS, shoreCount = shoreCounts[i];
    PushSums sums = {(Floats)(0)};
    WITH_NEIGHBOURS(own, listed, addPushes(&own, &sums, others, shoreCount & IS_SHADED))
    Push push = totalPush(&own, &sums);
    addPushOfShores(&own, &components, &pushes, shoreCount % IS_SHADED,
                    (float2)(totalOf(sums.unlike.x), totalOf(sums.unlike.y)), &push);
    WITH_SOLIDS(own, listed, addPushOfSolids(&own, contactStates, slots, &push))
    const float stored = max(flow.stored, 0.0f);
    push.energy += 0.5f * own.area * stored * (stored / law.modulus);
    addForce(&step, FORCE_ARRAYS, i, (Force){push.force / own.mass, push.energy, push.virial}, isFirst);
    counted.virial += (long)(push.virial * step.h * step.virialScale);
  }
  reportPushes(status, &step, pushes);
  if (step.virialScale > 0) reportGroupCounters(status, &step, counted, &groupSums);
}

// Gives each ordinary ball the force that the particles have added up.
KERNEL pushBalls(STEP_AND_BALLS, global EpochStatus* status, const LiquidLaw law, const uint isFirst) {
  if (hasCollisionsLeft(status, &step)) return;
  CollisionCounters counters = {0};
  FOR_EACH (i, step.count) {
    if (materialIds[i] & IS_LIQUID || ids[i] == NO_BALL) continue;
    const BallProperties ball = properties[i & step.propertyMask];
    const float4 sums = convert_float4(*(global const int4*)&flows[i]) / unitsOfForce(law, ball.radius);
    flows[i] = (Flow){(float2)(0)};
    const Force force = {sums.xy / ball.mass, 0, 4 * sums.w * ball.radius};
    addForce(&step, FORCE_ARRAYS, i, force, isFirst);
    if (contactStates) contactStates[i].spin += 2 * sums.z / (ball.mass * ball.radius) * step.h;
    counters.virial += (long)(force.virial * step.h * step.virialScale);
  }
  reportCounters(status, &step, counters);
}
