// A counting sort of the balls by bin, and by id within a bin, so that the order depends on the state alone.
// A work-item owns the balls that it reads, and each ball has a destination of its own.
#include "balls.h"

// Empty slots go to one extra bin after all the others.
static uint binOf(const Step* step, int2 position, uint id, float radius, global const Level* levels,
                  uint binCount) {
  if (id == NO_BALL) return binCount;
  while (radius > levels->maxRadius) ++levels;
  return levels->firstBin + squareOf(step, position, levels->columns, levels->rows);
}

// `tickets` receives each ball's bin, and its order of arrival there, which varies from run to run.
KERNEL countBins(const Step step, BALL_BUFFERS, global const Level* levels, const uint binCount,
                 global uint* counts, global uint2* tickets) {
  FOR_EACH (i, step.count) {
    const uint bin =
        binOf(&step, positions[i], ids[i], properties[i & step.propertyMask].radius, levels, binCount);
    tickets[i] = (uint2)(bin, atomic_inc(&counts[bin]));
  }
}

KERNEL listBins(const uint count, global const uint* ids, global const uint2* tickets,
                global const uint* binStarts, global uint* listedIds) {
  FOR_EACH (i, count) listedIds[binStarts[tickets[i].x] + tickets[i].y] = ids[i];
}

KERNEL reorder(const Step step, BALL_BUFFERS, BALL_PARAMETERS(sorted_), global const uint2* tickets,
               global const uint* binStarts, global const uint* listedIds) {
  FOR_EACH (i, step.count) {
    const uint id = ids[i];
    const uint2 ticket = tickets[i];
    const uint first = binStarts[ticket.x], end = binStarts[ticket.x + 1];
    uint to = first;
    if (id == NO_BALL) {
      to += ticket.y;
    } else {
      for (uint k = first; k < end; ++k) to += listedIds[k] < id;
    }
    sorted_positions[to] = positions[i];
    sorted_velocities[to] = velocities[i];
    sorted_ids[to] = id;
    if (step.propertyMask) sorted_properties[to] = properties[i];
    if (colours) sorted_colours[to] = colours[i];
    if (previousPositions) sorted_previousPositions[to] = previousPositions[i];
    if (!contactStates) continue;

    sorted_contactStates[to] = contactStates[i];
    for (ulong k = 0; k < CONTACT_SLOTS; ++k) {
      const ContactKey key = contactKeys[(ulong)i * CONTACT_SLOTS + k];
      sorted_contactKeys[(ulong)to * CONTACT_SLOTS + k] = key;
      if (key.stamp) sorted_contacts[(ulong)to * CONTACT_SLOTS + k] = contacts[(ulong)i * CONTACT_SLOTS + k];
    }
  }
}
