#include "events/journal.h"
#include "status.h"
#include "transport/media.h"

// Ends a step while histories are on: starts those of new balls, notes where every ball is, and finds the
// ones that outran light. With h = 0 it only catches up with an edit. A work-item owns its balls.
KERNEL followBalls(STEP_AND_BALLS, global EpochStatus* status, const Flight flight, MEDIA_PARAMETERS,
                   JOURNAL_PARAMETERS) {
  if (status && hasCollisionsLeft(status, &step)) return;
  const Journal journal = BEGIN_JOURNAL;
  const Media media = BEGIN_MEDIA;
  FOR_EACH (i, step.count) {
    const uint id = ids[i];
    if (id == NO_BALL) continue;
    const float2 place = placeOf(&step, positions[i]), velocity = velocities[i];
    const uint material = materialAt(&media, place);
    const float4 glow = glows[material - 1];
    surroundings[id] = material + (glow.z > 0 ? SCINTILLATES : 0);
    if (!sequences[id].flags) {
      photons[id].sensor = -1;
      photons[id].index = id;
      notePoint(&journal, &step, id, positions[i], velocity, FLAG_TORCH, 0, 0);
    }
    photons[id] = withState(photons[id], &step, positions[i], velocity, 0);
    // glow.w is the material's greatest index, if it makes Cerenkov light.
    if (step.h > 0 && length(velocity) * glow.w > flight.lightSpeed) {
      addFlash(&journal, (Flash){GENSTEP_CERENKOV, material, step.stamp, id, id, step.time - step.h, 0,
                                 properties[i & step.propertyMask].mass, place - velocity * step.h,
                                 velocity * step.h, velocity});
    }
  }
}
