// The thermostat comes last in a step, as one more impact. A work-item owns its balls. docs/physics.md
// describes it.
#include "edits/maxwell.h"
#include "layouts/matter.h"
#include "layouts/readings.h"
#include "measure/reduce.h"
#include "status.h"

#define IS_BATHED(i) (ids[i] != NO_BALL && !(materialIds && materialIds[i] & IS_PINNED))

static HeatSums addHeatSums(HeatSums a, HeatSums b) {
  return (HeatSums){a.momentumBefore + b.momentumBefore, a.momentum + b.momentum, a.mass + b.mass,
                    a.kineticBefore + b.kineticBefore, a.kinetic + b.kinetic};
}

KERNEL kickAndSum(STEP_AND_BALLS, global EpochStatus* status, const HeatDose dose, global HeatSums* parts) {
  local HeatSums scratch[GROUP_SIZE];
  if (hasCollisionsLeft(status, &step)) return;
  HeatSums sums = {0};
  FOR_EACH (i, step.count) {
    if (!IS_BATHED(i)) continue;
    const float mass = properties[i & step.propertyMask].mass;
    const float2 before = velocities[i],
                 after = before + thermalVelocity(&step, ids[i], (uint2)(0, 2), dose.kick, mass);
    if (dose.kick > 0) velocities[i] = after;
    sums =
        addHeatSums(sums, (HeatSums){before * mass, after * mass, mass, 0.5f * mass * inner(before, before),
                                     0.5f * mass * inner(after, after)});
  }
  REDUCE_GROUP(sums, scratch, addHeatSums, parts);
}

// Scales the velocities about the drift along the periodic axes, which it puts back as it was before the
// kicks. Adds the energy that both have given to `work`.
KERNEL rescale(STEP_AND_BALLS, global EpochStatus* status, const HeatDose dose, global const HeatSums* parts,
               const uint partCount, global float* work) {
  local HeatSums scratch[GROUP_SIZE];
  if (hasCollisionsLeft(status, &step)) return;
  HeatSums all = {0};
  for (uint k = get_local_id(0); k < partCount; k += GROUP_SIZE) all = addHeatSums(all, parts[k]);
  COMBINE_GROUP(all, scratch, addHeatSums)
  if (get_local_id(0) == 0) scratch[0] = all;
  SYNC_GROUP();
  all = scratch[0];

  const float2 perMass =
      (float2)(step.walls & WALLS_X ? 0 : 1, step.walls & WALLS_Y ? 0 : 1) / max(all.mass, FLT_MIN);
  const float2 driftBefore = all.momentumBefore * perMass, drift = all.momentum * perMass;
  const float before = max(0.0f, all.kineticBefore - 0.5f * inner(driftBefore, all.momentumBefore));
  const float kicked = all.kinetic - 0.5f * inner(drift, all.momentum);
  const float wanted = max(0.0f, square(sqrt(dose.kept * before) + dose.push) + dose.added);
  // Rounding must not be blown up into heat.
  const float scale = kicked > 1e-5f * all.kinetic ? min(sqrt(wanted / kicked), 4.0f) : 1;
  if (get_global_id(0) == 0) *work += square(scale) * kicked - before;
  FOR_EACH (i, step.count) {
    if (!IS_BATHED(i)) continue;
    const float2 velocity = velocities[i] + ((driftBefore - drift) + (velocities[i] - drift) * (scale - 1));
    velocities[i] = velocity;
    checkSpeed(status, &step, velocity);
  }
}
