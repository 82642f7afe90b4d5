#include "broadphase/list_run.h"
#include "liquid/near_balls.h"
#include "liquid/smoothing.h"

// Neighbours in a liquid move together, so only this share of the skin is listed. The rare pair that closes
// faster is missed, by both of its particles, while its weight is slight.
#define LISTED_SKIN 0.25f

INLINE bool hasBallNear(const Step* step, global const int2* positions,
                        global const BallProperties* properties, global const ushort* materialIds, uint i,
                        uint2 slots, float skin) {
  const float radius = properties[i & step->propertyMask].radius;
  for (uint j = slots.x; j < slots.y; ++j) {
    if (materialIds[j] & IS_LIQUID) continue;
    const float reach = reachToBall(radius, properties[j & step->propertyMask].radius) + skin;
    if (separationSquared(step, positions[i], positions[j]) < square(reach)) return true;
  }
  return false;
}

// Right after a sort. A work-item owns a particle and its list, which has only other particles.
KERNEL listLiquid(STEP_AND_BALLS, global EpochStatus* status, GRID_PARAMETERS, NEIGHBOUR_PARAMETERS,
                  const uint hasSolids) {
  if (isHalted(status, &step)) return;
  const Grid grid = BEGIN_GRID;
  Neighbourhood own = hood;
  own.cutoff = LIQUID_REACH / 2;
  own.range = 0;
  own.skin *= LISTED_SKIN;
  FOR_EACH (i, step.count) {
    if (sortedPositions) sortedPositions[i] = positions[i];
    if (hasSolids && !(materialIds[i] & IS_LIQUID)) continue;
    uint count = 0, flags = 0;
    const float radius = properties[i & step.propertyMask].radius;
    WITH_RUNS_AROUND(&step, &grid, positions[i], radius, 0, own.cutoff * (radius + hood.liquid) + own.skin,
                     count = listRun(&step, positions, properties, hasSolids ? materialIds : 0, own,
                                     neighbours, i, slots, count))
    if (hasSolids) {
      WITH_RUNS_AROUND(&step, &grid, positions[i], 0, 0, reachToBall(radius, level.maxRadius) + hood.skin,
                       if (hasBallNear(&step, positions, properties, materialIds, i, slots, hood.skin))
                           flags |= index == 0 ? NEAR_FINE_BALL : NEAR_COARSE_BALL)
    }
    neighbourCounts[i] = closeList(hood, neighbours, i, count) | flags;
  }
}
