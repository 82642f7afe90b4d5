// Sums over the balls whose centres lie in a rectangle. It only reads them.
#include "broadphase/grid.h"
#include "components/optional.h"
#include "layouts/questions.h"
#include "layouts/readings.h"
#include "measure/freedoms.h"
#include "measure/reduce.h"
#ifdef COMPONENTS
#include "components/surfaces.h"
#endif

// In radii of the smaller ball.
#define SHELL 0.2f

// Impacts last no time, so an instant holds none. But a pair that closes at speed u across a gap of under
// SHELL meets at the rate u / SHELL, with a known impulse. The weight 4 - 6x averages 1 and has no first
// moment, which gives the density of pairs at touching, even if that changes across the shell.
static float forceOfApproach(float restitution, float mass, float gap, float closing, float radius) {
  const float shell = SHELL * radius, x = gap / shell;
  return x >= 0 && x < 1 && closing > 0 ? (1 + restitution) * mass * square(closing) * (4 - 6 * x) / shell
                                        : 0;
}

static float virialOfApproach(float restitution, float2 apart, float2 velocity, BallProperties a,
                              BallProperties b) {
  const float distance = sqrt(inner(apart, apart)), touching = a.radius + b.radius;
  return touching * forceOfApproach(restitution, a.mass * (b.mass / (a.mass + b.mass)), distance - touching,
                                    -inner(velocity, apart) / distance, min(a.radius, b.radius));
}

static float forceOfWalls(const Step* step, float restitution, int2 position, float2 velocity,
                          BallProperties ball) {
  float force = 0;
  for (int wall = 0; wall < WALL_COUNT; ++wall) {
    if (hasWall(step, wall))
      force += forceOfApproach(restitution, ball.mass, wallGap(step, position, ball.radius, wall),
                               -inner(velocity, wallNormal(wall)), ball.radius);
  }
  return force;
}

#ifdef COMPONENTS
// Only the nearest piece counts, so that the end of an edge is not taken for a second surface.
static float forceOfComponents(const Step* step, const Components* components, const Near allNear,
                               uint materialId, float2 velocity, BallProperties ball) {
  Near near = allNear;
  float3 nearest = (float3)(0, 0, SHELL * ball.radius);
  uint chosen = UINT_MAX;
  while (hasNearSolid(step, components, &near)) {
    const uint index = nextNear(components, &near);
    const float3 gap = gapToPiece(step, components, index, near.position, ball.radius);
    if (!(gap.z < nearest.z)) continue;
    nearest = gap;
    chosen = index;
  }
  if (chosen == UINT_MAX) return 0;
  const Pose pose = components->frames[components->primitives[chosen].component].now;
  const Surface surface = surfaceOfPrimitive(
      step, components, chosen, materialId,
      (Meeting){near.position, velocity, ball.radius, .normal = turnedIn(pose, nearest.xy)});
  return forceOfApproach(surface.material.restitution, ball.mass / (1 + ball.mass * surface.yield.x),
                         nearest.z, inner(surface.velocity - velocity, surface.normal), ball.radius);
}
#endif

static GaugeSums addGaugeSums(GaugeSums a, GaugeSums b) {
  return (GaugeSums){a.momentum + b.momentum, a.mass + b.mass,   a.kinetic + b.kinetic,
                     a.virial + b.virial,     a.bound + b.bound, a.count + b.count};
}

static bool isCounted(const Step* step, float4 rectangle, uint group, int2 position, uint ownGroup) {
  if (group != NO_BALL && group != ownGroup) return false;
  const float2 place = placeOf(step, position);
  return all(place >= rectangle.lo) && all(place <= rectangle.hi);
}

// Each work-group gives its sums for each of the questions.
KERNEL sumGauges(STEP_AND_BALLS, GRID_PARAMETERS, NODE_PARAMETERS, MATERIAL_PARAMETERS,
                 global const GaugeQuestion* questions, const uint questionCount, global GaugeSums* results,
                 COMPONENT_PARAMETERS) {
  local GaugeSums scratch[GROUP_SIZE];
  for (uint asked = 0; asked < questionCount; ++asked) {
    const float4 rectangle = (float4)(questions[asked].low, questions[asked].high);
    const uint group = questions[asked].group, stride = questions[asked].stride;
    GaugeSums sums = {0};
    ADD_BOUND_FREEDOMS(sums.bound, isCounted(&step, rectangle, group, positions[i], groups ? groups[i] : 0))
    FOR_EACH (i, step.count) {
      if (ids[i] == NO_BALL || !isCounted(&step, rectangle, group, positions[i], groups ? groups[i] : 0))
        continue;
      const BallProperties own = properties[i & step.propertyMask];
      const float2 velocity =
          contactStates ? motionNow(&step, velocities[i], contactStates[i]).xy : velocities[i];
      float virial = contactStates ? contactStates[i].pressed * own.radius : 0;
      if (forces) virial += forces[i].virial;
      // A wall pushes on a ball's rim, as another ball does.
      const uint materialId = materialIds ? withoutMarks(materialIds[i]) : 0;
      const float onWalls = interactions
                                ? interactions[materialId * MATERIAL_COLUMNS + WALL_MATERIAL].restitution
                                : step.material.restitution;
      virial += own.radius * forceOfWalls(&step, onWalls, positions[i], velocity, own);
#ifdef COMPONENTS
      const Components components = BEGIN_COMPONENTS;

      virial += own.radius * forceOfComponents(&step, &components,
                                               nearOf(&step, &components, squares, positions[i]), materialId,
                                               velocity, own);
#endif
      for (uint index = 0; index < search.levelCount && ids[i] % stride == 0; ++index) {
        const Level level = levels[index];
        const float reach = (1 + SHELL) * own.radius + level.maxRadius + search.displacement;
        const Window window = windowAround(&step, &level, positions[i], (float2)(reach));
        const uint runs = runsInRow(&level, &window);
        for (uint part = 0; part < runs * window.rows.y; ++part) {
          const uint2 slots = slotsOfRun(binStarts, &level, &window, part / runs, part % runs);
          for (uint j = slots.x; j < slots.y; ++j) {
            const float2 apart = separation(&step, positions[i], positions[j]);
            if (j == i || inner(apart, apart) > square(reach - search.displacement) || ids[j] == NO_BALL)
              continue;
            global const Interaction* with = interactions + materialId * MATERIAL_COLUMNS +
                                             (materialIds ? withoutMarks(materialIds[j]) : 0);
            if (interactions && !hasHardCore(with->attraction)) continue;
            virial += 0.5f * stride *
                      virialOfApproach(interactions ? with->restitution : step.material.restitution, apart,
                                       velocities[j] - velocities[i], own, properties[j & step.propertyMask]);
          }
        }
      }
      sums = addGaugeSums(sums, (GaugeSums){velocity * own.mass, own.mass,
                                            0.5f * own.mass * inner(velocity, velocity), virial, 0, 1});
    }
    REDUCE_GROUP(sums, scratch, addGaugeSums, (results + asked * get_num_groups(0)));
  }
}
