#include "components/frames.h"
#include "status.h"

static void movePiston(const Step* step, const ComponentParameters* piston, Frame* frame,
                       global uint* impulse) {
  const float pushed = as_int(*impulse) * frame->speedUnit;
  frame->speedUnit = pistonSpeedUnit(step);
  *impulse = 0;
  float speed = inner(frame->velocity, piston->axis) + pushed +
                (piston->force / piston->mass - step->gravity * piston->axis.y) * step->h;
  // It stops dead at either end of its stroke.
  const float travel = inner(separation(step, piston->home, frame->now.origin), piston->axis);
  speed = clamp(speed, min(0.0f, piston->stroke.x - travel) / step->h,
                max(0.0f, piston->stroke.y - travel) / step->h);
  frame->velocity = piston->axis * speed;
  frame->now.origin = shifted(step, frame->now.origin, frame->velocity * step->h);
}

// Moves each component's frame to the end of the step. A work-item owns its components.
KERNEL moveComponents(const Step step, global EpochStatus* status, const uint count,
                      global const ComponentParameters* table, global Frame* frames, global uint* counters) {
  if (isHalted(status, &step)) return;
  FOR_EACH (c, count) {
    const ComponentParameters component = table[c];
    Frame frame = frames[c];
    frame.before = frame.now;
    frame.phase += as_uint(roundTicks(component.frequency * step.h * 0x1p32f));
    const float phase = as_int(frame.phase) * (2 * M_PI_F * 0x1p-32f),
                rate = 2 * M_PI_F * component.frequency;
    if (component.motion == MOTION_ROTATE) {
      frame.now.turn = (float2)(cos(component.angle + phase), sin(component.angle + phase));
      frame.spin = rate;
    } else if (component.motion == MOTION_OSCILLATE) {
      frame.now.origin = shifted(&step, component.home, component.axis * sin(phase));
      frame.velocity = component.axis * (rate * cos(phase - 0.5f * rate * step.h));
    } else if (component.motion == MOTION_PISTON) {
      movePiston(&step, &component, &frame, &counters[component.firstCounter + COUNTER_IMPULSE]);
      checkSpeed(status, &step, frame.velocity);
    }
    frames[c] = frame;
  }
}
