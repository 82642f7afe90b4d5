// Between a particle and its neighbours. Each pair is taken from both ends.
//
// A particle's share is the weighted sum of the areas around it, and its pressure p follows from that. The
// force is the derivative of the energy which this stores, so it keeps energy, momentum and angular momentum.
#pragma once
#include "liquid/particle.h"

// Unlike liquids count each other's areas as this much larger, which keeps their border sharp.
#define UNLIKE_WEIGHT 1.05f
// A unit tension is a pull between particles, less a closer push, which keeps those at the surface from
// crowding into a crust. In an even liquid they would give tensions of 2 and -1.
#define COHESION_OF_TENSION 105.0f
#define PUSH_OF_TENSION 19.2f  // twice a pressure, times the reach

// In shoreCounts: one of the shores is a component's, behind which there may be more liquid.
#define IS_SHADED 4U

typedef struct Pairs {
  Vectors apart;
  Floats inverseReachSquared;
  Floats weight;  // at no distance. It is 0 in a lane that has no pair
  Floats unlike;  // 1 or UNLIKE_WEIGHT
  Floats mass;    // the lesser
} Pairs;

INLINE Pairs pairsWith(const Particle* own, const uint others[WIDTH]) {
  const Step* step = own->step;
  const Vectors apart = separations(step, own->position, own->positions, others);
#define ID(n) own->ids[others[n]]
  WIDE(int) isPair = (apart.x != 0) | (apart.y != 0);
  if (step->mayRemove) isPair &= EACH(uint, ID) != NO_BALL;
#if ALIKE
  return (Pairs){apart, (Floats)(1 / square(LIQUID_REACH * own->radius)), isPair ? (Floats)(PEAK_WEIGHT) : 0,
                 (Floats)(1), (Floats)(own->mass)};
#else
#define SHAPE(n) as_ulong(*(global const float2*)&own->properties[others[n] & step->propertyMask])
#define MATERIAL(n) withoutMarks(own->materialIds[others[n]])
  const TWICE_AS_WIDE(float) shapes = TWICE_AS_WIDE(as_float)(EACH(ulong, SHAPE));
  const Floats radius = shapes.even, mass = shapes.odd, inverse = inversesOf(0.5f * (radius + own->radius));
  const Floats heavier = mass * square(own->radius), lighter = own->mass * radius * radius;
  const WIDE(int) isUnlike =
      fabs(heavier - lighter) > 1e-3f * (heavier + lighter) | EACH(uint, MATERIAL) != own->material;
  return (Pairs){apart, inverse * inverse * (1 / square(LIQUID_REACH)),
                 isPair ? PEAK_WEIGHT * radius * radius * inverse * inverse : 0,
                 isUnlike ? (Floats)(UNLIKE_WEIGHT) : 1, mass < own->mass ? mass : own->mass};
#endif
}

// A shore stands for all that lies behind it, so the particle in that slot does not count what it finds
// there. This is why no pressure passes a thin wall.
INLINE bool isInSight(const Particle* own, uint slot, float2 offset) {
  const uint count = own->shoreCounts[slot];
  if (!(count & IS_SHADED)) return true;
  global const Shore* shore = own->shores + 2UL * slot;
  return inner(offset, shore[0].normal) > -shore[0].distance &&
         (count % IS_SHADED < 2 || inner(offset, shore[1].normal) > -shore[1].distance);
}

// As 1 or 0, for the particle's own.
INLINE Floats sightOf(const Particle* own, Vectors apart) {
  global const Shore* shore = own->shores + 2UL * own->i;
  global const Shore* last = shore + own->shoreCounts[own->i] % IS_SHADED - 1;
  const WIDE(int) isSeen = (apart.x * shore->normal.x + apart.y * shore->normal.y > -shore->distance) &
                           (apart.x * last->normal.x + apart.y * last->normal.y > -last->distance);
  return isSeen ? (Floats)(1) : 0;
}

typedef struct CrowdingSums {
  Floats share, rate;
} CrowdingSums;

// In the middle of the step, so that the rate times the step is the change, to third order.
INLINE void addCrowding(const Particle* own, CrowdingSums* sums, const uint others[WIDTH], bool isShaded) {
  const Pairs pairs = pairsWith(own, others);
#define VELOCITY_OF(n) as_ulong(own->velocities[others[n]])
  const TWICE_AS_WIDE(float) velocities = TWICE_AS_WIDE(as_float)(EACH(ulong, VELOCITY_OF));
  const Floats vx = velocities.even - own->velocity.x, vy = velocities.odd - own->velocity.y;
  const Floats x = pairs.apart.x - vx * (0.5f * own->step->h), y = pairs.apart.y - vy * (0.5f * own->step->h);
  const Floats q = rootsOf((x * x + y * y) * pairs.inverseReachSquared), u = positiveParts(1 - q);
  Floats weight = pairs.weight * pairs.unlike * u * u * u;
  if (isShaded) weight *= sightOf(own, pairs.apart);
  sums->share += weight * u * (1 + 4 * q);
  sums->rate -= weight * pairs.inverseReachSquared * (vx * x + vy * y);
}

INLINE Crowding totalCrowding(const CrowdingSums* sums) {
  return (Crowding){PEAK_WEIGHT + totalOf(sums->share), 20 * totalOf(sums->rate)};
}

// Over the particle's area.
typedef struct PushSums {
  Floats x, y, energy, virial;
  Floats stretch, shear;  // the rest of the virial's tensor: xx - yy, and xy
  Vectors unlike;         // the directions to the particles of other liquids, by their weights
} PushSums;

// The viscosity acts along the line of centres (Monaghan 1992), so a liquid that turns as one has no
// friction.
INLINE void addPushes(const Particle* own, PushSums* sums, const uint others[WIDTH], bool isShaded) {
  const Pairs pairs = pairsWith(own, others);
#define FLOW(n) *(global const float4*)&own->flows[others[n]]
#if WIDTH == 8
  const float16 low = (float16)(FLOW(0), FLOW(1), FLOW(2), FLOW(3)),
                high = (float16)(FLOW(4), FLOW(5), FLOW(6), FLOW(7));
  const Floats vx = (Floats)(low.s048c, high.s048c), vy = (Floats)(low.s159d, high.s159d),
               pressure = (Floats)(low.s26ae, high.s26ae);
#else
  const float16 all = (float16)(FLOW(0), FLOW(1), FLOW(2), FLOW(3));
  const Floats vx = all.s048c, vy = all.s159d, pressure = all.s26ae;
#endif
  const Floats x = pairs.apart.x, y = pairs.apart.y, squared = x * x + y * y;
  const Floats qq = squared * pairs.inverseReachSquared, q = rootsOf(qq), u = positiveParts(1 - q);
  Floats seen = 1, seenBy = 1;
  if (isShaded) {
#define IS_SEEN_BY(n) isInSight(own, others[n], -(float2)(((const float*)&x)[n], ((const float*)&y)[n]))
    seen = sightOf(own, pairs.apart);
    seenBy = EACH(float, IS_SEEN_BY);
  }
#define WITH(n) own->row[withoutMarks(own->materialIds[others[n]])]
#define VISCOSITY(n) (ALIKE ? own->law.viscosity : WITH(n).strength)
#define TENSION_WITH(n) (ALIKE ? own->law.tension : WITH(n).shift)
  const Floats stated = EACH(float, VISCOSITY),
               least = NUMERICAL_VISCOSITY * rootsOf(own->law.modulus * pairs.mass);
  // Both weights give the same viscosity in an even liquid. The first is true to 1% in a lattice too, and the
  // second damps close neighbours more.
  const Floats viscosity = 3.6f * (stated + positiveParts(least - stated) * u * u * inversesOf(qq + 1e-3f));
  const Floats parting =
      ((vx - own->velocity.x) * x + (vy - own->velocity.y) * y) * pairs.inverseReachSquared;
  const Floats stress =
      (own->pressure * seen + pressure * seenBy) * pairs.unlike - 8 * viscosity * parting * seen * seenBy;
  Floats push = 20 * pairs.weight * pairs.inverseReachSquared * u * u * u * stress;
  if (TENSION) {
    const Floats rest = positiveParts(1 - qq);
    const Floats tension =
        EACH(float, TENSION_WITH) * pairs.weight * rootsOf(pairs.inverseReachSquared) * seen * seenBy;
    const Floats pull = COHESION_OF_TENSION * M_PI_F / 7 * rest, close = PUSH_OF_TENSION * u * u * u;
    push += tension * pairs.inverseReachSquared * (20 * close - pull);
    sums->energy += tension * (close * u * (1 + 4 * q) - 0.25f * pull * rest);
  }
  if (!ALIKE) {
    const Floats weight = pairs.unlike > 1 ? pairs.weight * u * u * u * u * (1 + 4 * q) *
                                                 inversesOf(rootsOf(squared) + 1e-20f) * seen
                                           : 0;
    sums->unlike.x += weight * x;
    sums->unlike.y += weight * y;
  }
  sums->x -= push * x;
  sums->y -= push * y;
  sums->virial += push * squared;
  sums->stretch += push * (x * x - y * y);
  sums->shear += push * x * y;
}

INLINE Push totalPush(const Particle* own, const PushSums* sums) {
  return (Push){(float2)(totalOf(sums->x), totalOf(sums->y)) * own->area,
                0.5f * own->area * totalOf(sums->energy), 0.5f * own->area * totalOf(sums->virial)};
}

// Runs the statement for each vector of `others`. Without a list it searches the bins.
#define WITH_NEIGHBOURS(own, listed, statement)                             \
  if (listed != TOO_MANY_NEIGHBOURS) {                                      \
    for (uint k = 0; k < (listed & ~NEAR_BALLS); k += WIDTH) {              \
      uint others[WIDTH];                                                   \
      takeListed(others, neighbours + placeInList(hood, own.i, k));         \
      statement;                                                            \
    }                                                                       \
  } else {                                                                  \
    WITH_RUNS_AROUND(                                                       \
        &step, &grid, own.position, 0, 0,                                   \
        LIQUID_REACH / 2 * (own.radius + law.radius) + search.displacement, \
        for (uint from = slots.x; from < slots.y; from += WIDTH) {          \
          uint others[WIDTH];                                               \
          takeRun(&own, others, from, slots.y);                             \
          statement;                                                        \
        })                                                                  \
  }

// A CPU would take a vector apart again, one number at a time.
INLINE void takeListed(uint others[WIDTH], global const uint* list) {
#if GROUP_SIZE == 1
#pragma unroll
  for (uint n = 0; n < WIDTH; ++n) others[n] = list[n];
#else
  vstore4(*(global const uint4*)list, 0, others);
#endif
}

INLINE void takeRun(const Particle* own, uint others[WIDTH], uint from, uint end) {
#pragma unroll
  for (uint n = 0; n < WIDTH; ++n)
    others[n] = from + n < end && (!SOLIDS || own->materialIds[from + n] & IS_LIQUID) ? from + n : own->i;
}
