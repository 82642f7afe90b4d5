// Keeps the kinds, the pulls and the knots in step with the balls. A work-item owns its balls.
#include "balls.h"
#include "matter_layout.h"

// The scene's groups come first, then the balls that were added, and then the emitters'.
static uint placeInCensus(global const ushort* groups, uint i, uint groupCount, uint size) {
  const uint group = groups ? groups[i] : 0, place = groupCount + 1 + group - FIRST_EMITTER_GROUP;
  return group >= FIRST_EMITTER_GROUP && place < size ? place : min(group, groupCount);
}

// Finds the bits of the largest radius in each group.
KERNEL takeCensus(STEP_AND_BALLS, const uint groupCount, const uint size, global uint* largest) {
  uint last = 0, most = 0;
  FOR_EACH (i, step.count) {
    if (ids[i] == NO_BALL) continue;
    const uint place = placeInCensus(groups, i, groupCount, size);
    const uint radius = as_uint(properties[i & step.propertyMask].radius);
    if (place == last && radius <= most) continue;
    last = place;
    most = max(radius, atomic_max(largest + place, radius));
  }
}

KERNEL assignKinds(STEP_AND_BALLS, const uint groupCount, const uint size, global const uchar* kindOfGroup) {
  FOR_EACH (i, step.count)
    kinds[i] = kindOfGroup ? kindOfGroup[placeInCensus(groups, i, groupCount, size)] : 0;
}

// After assignKinds and findKnots. A ball may have two pins, which then write the same.
KERNEL markPins(STEP_AND_BALLS, global const Bond* bonds, const uint count, global const Knot* knots,
                global const uint* knotIds) {
  FOR_EACH (k, count) {
    const uint knot = bonds[k].knots.x, i = knots[knot].slot;
    if (bonds[k].state == BOND_PIN && i < step.count && ids[i] == knotIds[knot]) kinds[i] |= IS_PINNED;
  }
}

// For when the list of emitters has changed.
KERNEL regroupEmitted(STEP_AND_BALLS, global const ushort* groupOfEmitter, const uint count) {
  FOR_EACH (i, groups ? step.count : 0) {
    if (groups[i] - FIRST_EMITTER_GROUP < count) groups[i] = groupOfEmitter[groups[i] - FIRST_EMITTER_GROUP];
  }
}

KERNEL forgetPulls(STEP_AND_BALLS) {
  FOR_EACH (i, step.count) {
    if (contactStates) contactStates[i].warmStart -= pulls[i].acceleration;
    pulls[i] = (Pull){0};
  }
}

// Tells each knot its ball's slot. The ids of a chain or a mesh follow on, so the first guess is mostly
// right.
KERNEL findKnots(STEP_AND_BALLS, global Knot* knots, global const uint* knotIds, const uint count) {
  const uint lowest = knotIds[0], highest = knotIds[count - 1];
  FOR_EACH (i, step.count) {
    const uint id = ids[i];
    if (id < lowest || id > highest) continue;
    uint k = min(id - lowest, count - 1);
    if (knotIds[k] != id) k = placeAmongIds(id, knotIds, count);
    if (knotIds[k] == id) knots[k].slot = i;
  }
}
