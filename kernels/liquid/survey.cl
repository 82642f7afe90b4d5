#include "balls.h"
#include "layouts/liquid.h"
#include "measure/reduce.h"

INLINE void addTo(KindSums* all, KindSums part) {
  all->least = min(all->least, part.least);
  all->most = max(all->most, part.most);
  all->total += part.total;
}

#define ADD_SUMS(a, b) (addTo(&(a).liquid, (b).liquid), addTo(&(a).solid, (b).solid), a)

// Each work-group gives its sums. `particleRadius` is the greatest.
KERNEL surveyLiquids(STEP_AND_BALLS, const float particleRadius, global LiquidSums* results) {
  local LiquidSums scratch[GROUP_SIZE];
  LiquidSums sums = {{(float4)(FLT_MAX)}, {(float4)(FLT_MAX)}};
  FOR_EACH (i, step.count) {
    if (ids[i] == NO_BALL) continue;
    const BallProperties ball = properties[i & step.propertyMask];
    const float area = M_PI_F * square(ball.radius),
                size = min(ball.radius / (GRAIN_RADIUS * particleRadius), 1.0f);
    // A grain is smeared, and so is pressed as a far shorter rim would be.
    const float rim = 2 * M_PI_F * ball.radius * size * size * size;
    const float4 own = (float4)(ball.radius, ball.mass, ball.mass / area, rim / ball.mass);
    const KindSums one = {own, own, (float4)(1, ball.radius, area, ball.mass)};
    if (isLiquid(&step, materialIds, i)) {
      addTo(&sums.liquid, one);
    } else {
      addTo(&sums.solid, one);
    }
  }
  REDUCE_GROUP(sums, scratch, ADD_SUMS, results);
}

#define ADD(a, b) ((a) + (b))

// Each work-group gives its particles' places and squared speeds, times their masses, and the masses.
KERNEL sumParticles(STEP_AND_BALLS, global float4* results) {
  local float4 scratch[GROUP_SIZE];
  float4 sums = 0;
  FOR_EACH (i, step.count) {
    if (ids[i] == NO_BALL || !isLiquid(&step, materialIds, i)) continue;
    sums += (float4)(placeOf(&step, positions[i]), inner(velocities[i], velocities[i]), 1) *
            properties[i & step.propertyMask].mass;
  }
  REDUCE_GROUP(sums, scratch, ADD, results);
}
