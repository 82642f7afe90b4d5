#include "balls.h"
#include "hit_layout.h"

#define PARTING 0.2f  // rad, by which each half of a ball that splits is turned aside

// Lists the balls that are to grow or split, in no fixed order. The first record holds no ball: its id counts
// them all. If it `acts`, it also changes them, and leaves their twins for the host to add. A work-item owns
// its balls.
KERNEL meetFates(STEP_AND_BALLS, const uint acts, const uint splitsBelow, const uint room,
                 global Resized* listed) {
  FOR_EACH (i, step.count) {
    const Fate fate = fates[i];
    if (fate.radius == 0 || ids[i] == NO_BALL) continue;
    const bool splits = fate.splits != 0 && ids[i] < splitsBelow;
    const BallProperties before = properties[i];
    const float mass = before.mass * square(fate.radius / before.radius);
    const BallProperties after = {splits ? fate.radius * M_SQRT1_2_F : fate.radius,
                                  splits ? 0.5f * mass : mass};

    // The halves lie side by side across the path, and keep their speed.
    const float2 velocity = velocities[i], turned = (float2)(-velocity.y, velocity.x);
    const float2 across =
        (any(velocity != 0) ? normalize(turned) : (float2)(1, 0)) * min(after.radius, 0.9f * before.radius);
    const float2 onward = velocity * cos(PARTING), aside = turned * sin(PARTING);
    const uint index = atomic_inc(&listed->id);
    if (index < room)
      listed[index + 1] = (Resized){shifted(&step, positions[i], -across),
                                    onward - aside,
                                    before,
                                    after,
                                    ids[i],
                                    colours[i],
                                    groups ? groups[i] : 0,
                                    splits};
    if (!acts) continue;

    fates[i] = (Fate){0, 0};
    properties[i] = after;
    if (!splits) continue;
    positions[i] = shifted(&step, positions[i], across);
    velocities[i] = onward + aside;
  }
}
