// How components turn, oscillate and drift.
#pragma once
#include "bodies/poses.h"
#include "status.h"

// Whatever is in its way, as if the hand were infinitely heavy.
INLINE void moveHeld(const Step* step, global const ComponentParameters* component, global Frame* frame) {
  const float2 way = separation(step, frame->now.origin, component->home);
  const float distance = sqrt(inner(way, way));
  const bool arrives = distance <= component->pace * step->h;
  frame->velocity = way * (arrives ? step->inverseH : component->pace / distance);
  frame->now.origin = arrives ? component->home : drifted(step, frame->now.origin, frame->velocity * step->h);
}

// Moves each component's frame to the end of the step. A work-item owns its components.
INLINE void moveComponents(const Step* step, uint count, global const ComponentParameters* table,
                           global Frame* frames, global Mover* movers) {
  FOR_EACH_FROM_LAST_ITEM (c, count) {
    global const ComponentParameters* component = &table[c];
    global Frame* frame = &frames[c];
    if (component->motion == MOTION_NONE) continue;
    frame->before = frame->now;
    if (component->motion == MOTION_BODY) {
      moveBody(step, &movers[component->mover], frame);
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
      const float2 amplitude = component->axis + component->axisRate * step->trendTime;
      frame->now.origin =
          shifted(step, component->home, amplitude * turn.y + component->homeRate * step->trendTime);
      frame->velocity = amplitude * (rate * turn.x) + component->axisRate * turn.y + component->homeRate;
      frame->acceleration = -rate * rate * turn.y;
    }
  }
}
