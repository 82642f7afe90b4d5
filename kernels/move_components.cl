#include "components/frames.h"
#include "status.h"

// The balls' impulses are from the last step, so the piston's own force is taken over that step too, and the
// two balance whatever the lengths of the steps. See kicksOf in move.cl.
static void movePiston(const Step* step, const ComponentParameters* piston, Frame* frame,
                       global uint* impulse) {
  const float pushed = as_int(*impulse) * frame->speedUnit;
  frame->speedUnit = pistonSpeedUnit(step);
  *impulse = 0;
  const float drive = piston->force / piston->mass - step->gravity * piston->axis.y;
  const float change = pushed + drive * (2 * step->lead);
  const bool isCarried = step->rigidity > 0 && pushed != 0;
  const float wanted = accelerated(step, inner(frame->velocity, piston->axis),
                                   change + (isCarried ? 0 : drive * (0.5f * step->h - step->lead)));
  // It stops dead at either end of its stroke.
  const float travel = inner(separation(step, piston->home, frame->now.origin), piston->axis);
  const float speed = clamp(wanted, min(0.0f, piston->stroke.x - travel) / step->h,
                            max(0.0f, piston->stroke.y - travel) / step->h);
  // As with a support's force, a short step changes the forecast only by its share.
  const float kept = max(0.0f, 1 - 2 * step->lead * step->inversePlannedH);
  frame->acceleration = speed == wanted ? frame->acceleration * kept + change * step->inversePlannedH : 0;
  frame->velocity = piston->axis * speed;
  frame->now.origin = drifted(step, frame->now.origin, frame->velocity * step->h);
}

// Moves each component's frame to the end of the step. A work-item owns its components.
KERNEL moveComponents(const Step step, global EpochStatus* status, const uint count,
                      global const ComponentParameters* table, global Frame* frames, global uint* counters) {
  if (isHalted(status, &step)) return;
  // On a CPU the sines of very many angles would cost more than all the rest of a step.
  const bool mayGoByIncrements = count > 64 && step.stamp % 32 != 0;
  FOR_EACH (c, count) {
    const ComponentParameters component = table[c];
    Frame frame = frames[c];
    frame.before = frame.now;
    frame.phase += as_uint(ditheredTicks(component.frequency * step.h * 0x1p32f, step.dither.x));
    const float phase = as_int(frame.phase) * (2 * M_PI_F * 0x1p-32f),
                rate = 2 * M_PI_F * component.frequency;
    if (component.motion == MOTION_ROTATE) {
      const float angle = rate * step.h;
      if (mayGoByIncrements && fabs(angle) < 0.05f) {
        frame.now.turn = turnedBy(frame.now.turn, angle);
      } else {
        frame.now.turn = (float2)(cos(component.angle + phase), sin(component.angle + phase));
      }
      frame.spin = rate;
    } else if (component.motion == MOTION_OSCILLATE) {
      frame.now.origin = shifted(&step, component.home, component.axis * sin(phase));
      frame.velocity = component.axis * (rate * cos(phase));
      frame.acceleration = -rate * rate * sin(phase);
    } else if (component.motion == MOTION_PISTON) {
      movePiston(&step, &component, &frame, &counters[component.firstCounter + COUNTER_IMPULSE]);
      checkSpeed(status, &step, frame.velocity);
    }
    frames[c] = frame;
  }
}
