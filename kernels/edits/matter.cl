// Keeps the materials, the forces and the nodes in step with the balls. A work-item owns its balls.
#include "edits/census.h"
#include "layouts/matter.h"

// Finds the bits of the largest radius in each group.
KERNEL takeCensus(STEP_AND_BALLS, const uint groupCount, const uint size, global uint* largest) {
  uint last = 0, maximum = 0;
  FOR_EACH (i, step.count) {
    if (ids[i] == NO_BALL) continue;
    const uint place = placeInCensus(groups, i, groupCount, size);
    const uint radius = as_uint(properties[i & step.propertyMask].radius);
    if (place == last && radius <= maximum) continue;
    last = place;
    maximum = max(radius, atomic_max(largest + place, radius));
  }
}

KERNEL assignMaterials(STEP_AND_BALLS, const uint groupCount, const uint size,
                       global const uchar* materialOfGroup, global const Interaction* interactions) {
  FOR_EACH (i, step.count) {
    const uint material = materialOfGroup ? materialOfGroup[placeInCensus(groups, i, groupCount, size)] : 0;
    const bool isWet =
        step.hasLiquid && interactions[material * (MATERIAL_COLUMNS + 1)].attraction == ATTRACTION_LIQUID;
    materialIds[i] = material | (isWet ? IS_LIQUID : 0);
  }
}

// After assignMaterials and findNodes. A ball may have two pins, which then write the same.
KERNEL markPins(STEP_AND_BALLS, global const Constraint* constraints, const uint count,
                global const Node* nodes, global const uint* nodeIds) {
  FOR_EACH (k, count) {
    const uint node = constraints[k].nodes.x, i = nodes[node].slot;
    if (constraints[k].state == CONSTRAINT_PIN && i < step.count && ids[i] == nodeIds[node])
      materialIds[i] |= IS_PINNED;
  }
}

// For when the list of emitters has changed.
KERNEL regroupEmitted(STEP_AND_BALLS, global const ushort* groupOfEmitter, const uint count) {
  FOR_EACH (i, groups ? step.count : 0) {
    if (groups[i] - FIRST_EMITTER_GROUP < count) groups[i] = groupOfEmitter[groups[i] - FIRST_EMITTER_GROUP];
  }
}

KERNEL forgetForces(STEP_AND_BALLS) {
  FOR_EACH (i, step.count) {
    if (contactStates) contactStates[i].warmStart -= forces[i].acceleration;
    forces[i] = (Force){0};
  }
}

// Tells each node its ball's slot. The ids of a chain or a mesh follow on, so the first guess is mostly
// right.
KERNEL findNodes(STEP_AND_BALLS, global Node* nodes, global const uint* nodeIds, const uint count) {
  const uint lowest = nodeIds[0], highest = nodeIds[count - 1];
  FOR_EACH (i, step.count) {
    const uint id = ids[i];
    if (id < lowest || id > highest) continue;
    uint k = min(id - lowest, count - 1);
    if (nodeIds[k] != id) k = placeAmongIds(id, nodeIds, count);
    if (nodeIds[k] == id) nodes[k].slot = i;
  }
}
