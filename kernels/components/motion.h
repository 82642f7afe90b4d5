// How components turn, oscillate and give way.
#pragma once
#include "components/frames.h"
#include "status.h"

// The balls' impulses are from the last step, so the piston's own force is taken over that step too, and the
// two balance whatever the lengths of the steps. See kicksOf in move.cl.
static void movePiston(const Step* step, global const ComponentParameters* piston, global Frame* frame,
                       global uint* impulse) {
  const float pushed = as_int(*impulse) * frame->speedUnit;
  frame->speedUnit = pistonSpeedUnit(step);
  *impulse = 0;
  const float drive = piston->force / piston->mass + inner(step->gravity, piston->axis);
  const float change = pushed + drive * (2 * step->lead);
  const bool isCarried = step->rigidity > 0 && pushed != 0;
  const float wanted = accelerated(step, inner(frame->velocity, piston->axis),
                                   change + (isCarried ? 0 : drive * (0.5f * step->h - step->lead)));
  // It stops dead at either end of its stroke.
  const float travel = inner(separation(step, piston->home, frame->now.origin), piston->axis);
  const float speed = clamp(wanted, min(0.0f, piston->stroke.x - travel) / step->h,
                            max(0.0f, piston->stroke.y - travel) / step->h);
  // As with a resting contact's force, a short step changes the forecast only by its share.
  const float kept = max(0.0f, 1 - 2 * step->lead * step->inversePlannedH);
  frame->acceleration = speed == wanted ? frame->acceleration * kept + change * step->inversePlannedH : 0;
  frame->velocity = piston->axis * speed;
  frame->now.origin = drifted(step, frame->now.origin, frame->velocity * step->h);
}

// Whatever is in its way, as if the hand were infinitely heavy.
INLINE void moveHeld(const Step* step, global const ComponentParameters* component, global Frame* frame) {
  const float2 way = separation(step, frame->now.origin, component->home);
  const float distance = sqrt(inner(way, way));
  const bool arrives = distance <= component->pace * step->h;
  frame->velocity = way * (arrives ? step->inverseH : component->pace / distance);
  frame->now.origin = arrives ? component->home : drifted(step, frame->now.origin, frame->velocity * step->h);
}

// Moves each component's frame to the end of the step. A work-item owns its components.
INLINE void moveComponents(const Step* step, global EpochStatus* status, uint count,
                           global const ComponentParameters* table, global Frame* frames,
                           global uint* counters) {
  FOR_EACH_FROM_LAST_ITEM (c, count) {
    global const ComponentParameters* component = &table[c];
    global Frame* frame = &frames[c];
    if (component->motion == MOTION_NONE) continue;
    frame->before = frame->now;
    if (component->motion == MOTION_PISTON) {
      movePiston(step, component, frame, &counters[component->firstCounter + COUNTER_IMPULSE]);
      checkSpeed(status, step, frame->velocity);
      continue;
    }
    if (component->motion == MOTION_HELD) {
      moveHeld(step, component, frame);
      if (component->frequency == 0) continue;
    }
    frame->phase += as_uint(ditheredTicks(component->frequency * step->h * 0x1p32f, step->dither.x));
    const float2 turn = turnOf(frame->phase + component->startPhase);
    const float rate = 2 * M_PI_F * component->frequency;
    if (component->motion != MOTION_OSCILLATE) {
      frame->now.turn = turn;
      frame->spin = rate;
    } else {
      frame->now.origin = shifted(step, component->home, component->axis * turn.y);
      frame->velocity = component->axis * (rate * turn.x);
      frame->acceleration = -rate * rate * turn.y;
    }
  }
}
