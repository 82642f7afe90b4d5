// Sums over the balls whose centres lie in a rectangle. It only reads them.
#include "broadphase/grid.h"
#include "matter_layout.h"
#include "measure/reduce.h"

// In radii of the smaller ball.
#define SHELL 0.2f

// Impacts last no time, so an instant holds none. But a pair that closes at speed u across a gap of under
// SHELL meets at the rate u / SHELL, with a known impulse. The weight 4 - 6x averages 1 and has no first
// moment, which gives the density of pairs at touching, even if that changes across the shell.
static float virialOfApproach(float restitution, float2 apart, float2 velocity, BallProperties a,
                              BallProperties b) {
  const float distance = sqrt(inner(apart, apart)), shell = SHELL * min(a.radius, b.radius);
  const float x = (distance - a.radius - b.radius) / shell, closing = -inner(velocity, apart) / distance;
  if (!(x >= 0 && x < 1 && closing > 0)) return 0;
  const float impulse = (1 + restitution) * a.mass * (b.mass / (a.mass + b.mass)) * closing;
  return impulse * (a.radius + b.radius) * closing * (4 - 6 * x) / shell;
}

static GaugeSums addGaugeSums(GaugeSums a, GaugeSums b) {
  return (GaugeSums){a.momentum + b.momentum, a.mass + b.mass, a.kinetic + b.kinetic, a.virial + b.virial,
                     a.count + b.count};
}

// Only every `stride`th ball looks for its neighbours, and stands for the others. `group` is NO_BALL for all.
KERNEL sumGauge(STEP_AND_BALLS, GRID_PARAMETERS, const float4 rectangle, const uint group, const uint stride,
                global const Interaction* interactions, global GaugeSums* results) {
  local GaugeSums scratch[GROUP_SIZE];
  GaugeSums sums = {0};
  FOR_EACH (i, step.count) {
    const float2 place = placeOf(&step, positions[i]);
    if (ids[i] == NO_BALL || any(place < rectangle.lo) || any(place > rectangle.hi)) continue;
    if (group != NO_BALL && group != (groups ? groups[i] : 0)) continue;
    const BallProperties own = properties[i & step.propertyMask];
    const float2 velocity =
        contactStates ? motionNow(&step, velocities[i], contactStates[i]).xy : velocities[i];
    float virial = contactStates ? contactStates[i].pressed * own.radius : 0;
    if (pulls) virial += pulls[i].virial;
    for (uint index = 0; index < search.levelCount && ids[i] % stride == 0; ++index) {
      const Level level = levels[index];
      const float reach = (1 + SHELL) * own.radius + level.maxRadius + search.stray;
      const Window window = windowAround(&step, &level, positions[i], (float2)(reach));
      const uint runs = runsInRow(&level, &window);
      for (uint part = 0; part < runs * window.rows.y; ++part) {
        const uint2 slots = slotsOfRun(binStarts, &level, &window, part / runs, part % runs);
        for (uint j = slots.x; j < slots.y; ++j) {
          const float2 apart = separation(&step, positions[i], positions[j]);
          if (j == i || inner(apart, apart) > square(reach - search.stray) || ids[j] == NO_BALL) continue;
          global const Interaction* with =
              interactions + (kinds ? kindWithoutPin(kinds[i]) * KIND_COLUMNS + kindWithoutPin(kinds[j]) : 0);
          if (interactions && with->attraction == ATTRACTION_LENNARD_JONES) continue;
          virial += 0.5f * stride *
                    virialOfApproach(interactions ? with->restitution : step.restitution, apart,
                                     velocities[j] - velocities[i], own, properties[j & step.propertyMask]);
        }
      }
    }
    sums = addGaugeSums(sums, (GaugeSums){velocity * own.mass, own.mass,
                                          0.5f * own.mass * inner(velocity, velocity), virial, 1});
  }
  REDUCE_GROUP(sums, scratch, addGaugeSums, results);
}
