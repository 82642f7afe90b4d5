// The end of an epoch, for the balls that are to grow or split. A work-item owns its balls.
#include "balls.h"
#include "layouts/hits.h"

#define PARTING 0.2f  // rad, by which each half of a ball that splits is turned aside

// In no fixed order. The first record holds no ball: its id counts them all, even those that there is no room
// to list.
KERNEL listDeferredEdits(STEP_AND_BALLS, const uint room, global EditedBall* listed) {
  FOR_EACH (i, step.count) {
    if (deferredEdits[i].radius == 0 || ids[i] == NO_BALL) continue;
    const uint index = atomic_inc(&listed->id);
    if (index < room)
      listed[index + 1] =
          (EditedBall){positions[i], velocities[i], properties[i],         deferredEdits[i], i,
                       ids[i],       colours[i],    groups ? groups[i] : 0};
  }
}

// Takes those records, with the deferred edits that there is room for. Each comes back with the ball's new
// size and mass and, if it has split, with the position and the velocity of its twin.
KERNEL applyDeferredEdits(STEP_AND_BALLS, const uint count, global EditedBall* listed) {
  FOR_EACH (k, count) {
    global EditedBall* ball = &listed[k];
    const uint i = ball->slot;
    const BallProperties before = ball->shape;
    const float radius = ball->edit.radius, mass = before.mass * square(radius / before.radius);
    const bool splits = ball->edit.splits != 0;
    const BallProperties after = {splits ? radius * M_SQRT1_2_F : radius, splits ? 0.5f * mass : mass};
    deferredEdits[i] = (DeferredEdit){0, 0};
    properties[i] = ball->shape = after;
    if (!splits) continue;
    if (charges) ball->charge = charges[i] *= 0.5f;

    // The halves lie side by side across the path, and keep their speed. Neither is any nearer to the surface
    // than the ball was, nor is turned towards it, so that neither sets the rule off again.
    const float2 velocity = velocities[i], turned = (float2)(-velocity.y, velocity.x);
    float2 normal = (float2)(cos(ball->edit.splits), sin(ball->edit.splits));
    normal *= inner(normal, velocity) < 0 ? -1 : 1;
    const float2 across = any(velocity != 0) ? normalize(turned) : (float2)(-normal.y, normal.x);
    const float2 aside = across * min(after.radius, 0.9f * before.radius);
    const float lean = inner(across, normal), slope = acos(min(fabs(lean), 1.0f));
    const float2 away = normal * (1.1f * fabs(lean) * after.radius + max(0.0f, after.radius - before.radius));
    const float steeper = copysign(clamp(2 * PARTING - slope, 0.0f, PARTING), lean);
    ball->position = shifted(&step, positions[i], away - aside);
    ball->velocity = velocity * cos(steeper - PARTING) + turned * sin(steeper - PARTING);
    positions[i] = shifted(&step, positions[i], away + aside);
    velocities[i] = velocity * cos(steeper + PARTING) + turned * sin(steeper + PARTING);
  }
}
