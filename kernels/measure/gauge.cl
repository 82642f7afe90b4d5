// Sums over the balls whose centres lie in a rectangle. It only reads them.
#include "layouts/liquid.h"
#include "layouts/questions.h"
#include "measure/freedoms.h"
#include "measure/reduce.h"
#include "measure/stress.h"

// Those of solveLinks, or none.
#define LINK_PARAMETERS                                                                          \
  global const Constraint *constraints, const uint constraintCount, global const uchar *solvers, \
      global const Node *ends, global const uint *endIds, const uint linkedCount

INLINE void addTo(GaugeSums* a, GaugeSums b) {
  a->flight += b.flight;
  a->contacts += b.contacts;
  a->impacts += b.impacts;
  a->attraction += b.attraction;
  a->momentum += b.momentum;
  a->mass += b.mass;
  a->kinetic += b.kinetic;
  a->covered += b.covered;
  a->bound += b.bound;
  a->count += b.count;
}

#define ADD_GAUGE_SUMS(a, b) (addTo(&(a), b), a)

static bool isCounted(const Step* step, float4 rectangle, uint group, int2 position, uint ownGroup) {
  if (group != NO_BALL && group != ownGroup) return false;
  const float2 place = placeOf(step, position);
  return all(place >= rectangle.lo) && all(place <= rectangle.hi);
}

// A particle of liquid counts by the share of a square around it that lies in the rectangle, or a gauge would
// jump by whole rows of them. The square is two spacings wide, and ends at the walls.
static float shareOfParticle(const Step* step, float4 rectangle, int2 position, float radius) {
  const float2 place = placeOf(step, position), size = placeOf(step, (int2)(INT_MAX));
  const float2 low = max(place - LIQUID_SPACING * radius, 0.0f),
               high = min(place + LIQUID_SPACING * radius, size);
  const float2 shares = max(min(high, rectangle.hi) - max(low, rectangle.lo), 0.0f) / (high - low);
  return shares.x * shares.y;
}

// What a constraint adds at either end, beyond the pressure, which is in the ball's Force.
static float4 shearOfConstraint(const Step* step, int2 from, int2 to, float tension) {
  const float2 apart = separation(step, from, to);
  const float4 stress = outerOf(apart, apart) * (-0.5f * tension * rsqrt(max(inner(apart, apart), FLT_MIN)));
  return stressOfParts(0, (float2)(0.5f * (stress.x - stress.y), stress.z));
}

// Each work-group gives its sums for each of the questions. `shears` are those of attraction, or null.
KERNEL sumGauges(STEP_AND_BALLS, GRID_PARAMETERS, NODE_PARAMETERS, LINK_PARAMETERS, MATERIAL_PARAMETERS,
                 CONTACT_PARAMETERS, global const float2* shears, const uint hasHardPairs,
                 global const GaugeQuestion* questions, const uint questionCount, global GaugeSums* results,
                 COMPONENT_PARAMETERS) {
  local GaugeSums scratch[GROUP_SIZE];
  const Grid grid = BEGIN_GRID;
  const Crowd crowd = {&step,       positions,    velocities, ids,   properties, contactStates, contactChains,
                       materialIds, interactions, contacts,   links, contactLog, side};
  for (uint asked = 0; asked < questionCount; ++asked) {
    const float4 rectangle = (float4)(questions[asked].low, questions[asked].high);
    const uint group = questions[asked].group, stride = questions[asked].stride;
#define COUNTS(i) isCounted(&step, rectangle, group, positions[i], groups ? groups[i] : 0)
    GaugeSums sums = {0};
    ADD_BOUND_FREEDOMS(sums.bound, COUNTS(i))
    FOR_EACH (k, constraintCount) {
      const Constraint own = constraints[k];
      if (own.state >= CONSTRAINT_BROKEN || max(own.nodes.x, own.nodes.y) >= linkedCount ||
          (solvers && solvers[k] != BY_SWEEPS))
        continue;
      const uint a = ends[own.nodes.x].slot, b = ends[own.nodes.y].slot;
      if (max(a, b) >= step.count || ids[a] != endIds[own.nodes.x] || ids[b] != endIds[own.nodes.y]) continue;
      sums.attraction +=
          shearOfConstraint(&step, positions[a], positions[b], own.tension) * (float)(COUNTS(a) + COUNTS(b));
    }
    FOR_EACH (i, step.count) {
      const bool isParticle = isLiquid(&step, materialIds, i);
      if (!(isParticle ? group == NO_BALL || group == (groups ? groups[i] : 0) : COUNTS(i)) ||
          ids[i] == NO_BALL)
        continue;
      const float share = isParticle ? shareOfParticle(&step, rectangle, positions[i],
                                                       properties[i & step.propertyMask].radius)
                                     : 1;
      if (share == 0) continue;
      Disc ball = discOf(&crowd, i);
      ball.mass *= share;
      GaugeSums own = {
          .flight = outerOf(ball.velocity, ball.velocity) * ball.mass,
          .attraction =
              stressOfParts(forces ? 0.5f * forces[i].virial : 0, shears ? shears[i] : (float2)(0)) * share,
          .momentum = ball.velocity * ball.mass,
          .mass = ball.mass,
          .kinetic = 0.5f * ball.mass * inner(ball.velocity, ball.velocity),
          .covered = M_PI_F * square(ball.radius) * share,
          .count = COUNTS(i)};
      if (isParticle) {
        addTo(&sums, own);
        continue;
      }
      own.impacts = stressOfNearingWalls(&crowd, &ball);
#ifdef COMPONENTS
      const Components components = BEGIN_COMPONENTS;
      own.impacts += stressOfNearingComponents(&crowd, &components,
                                               nearOf(&step, &components, squares, ball.position), &ball);
#endif
      // A sample of the balls would miss the few that bear most, and each ball has the sum of its own.
      if (contactStates)
        own.contacts = stride == 1
                           ? stressOfRestingOnSurfaces(&crowd, i, ball.radius)
                           : stressOfParts(0.5f * contactStates[i].pressed * ball.radius, (float2)(0));
      if (hasHardPairs && ids[i] % stride == 0) {
        WITH_RUNS_AROUND(&step, &grid, ball.position, ball.radius, 1,
                         SHELL * ball.radius + search.displacement,
                         addStressOfNeighbours(&crowd, i, &ball, slots, stride, &own))
      }
      addTo(&sums, own);
    }
    REDUCE_GROUP(sums, scratch, ADD_GAUGE_SUMS, (results + asked * get_num_groups(0)));
  }
}
