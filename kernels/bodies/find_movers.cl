// Tells the tied balls' movers, and the blows that wait, where a sort has put their balls. It also marks the
// tied balls as such. A work-item owns its balls.
#include "layouts/bodies.h"
#include "layouts/matter.h"
#include "status.h"

KERNEL findMovers(STEP_AND_SOLVER_ARRAYS, global EpochStatus* status, global Mover* movers,
                  global const uint* tiedIds, const uint firstTied, const uint count, global Blow* blows) {
  FOR_EACH (i, step.count) {
    const uint id = ids[i];
    if (count > 0 && id >= tiedIds[0] && id <= tiedIds[count - 1]) {
      const uint k = placeAmongIds(id, tiedIds, count);
      if (tiedIds[k] == id) movers[firstTied + k].slot = i;
      if (tiedIds[k] == id) materialIds[i] |= IS_TIED;
    }
    if (!status || !(materialIds[i] & (IS_AWAITED | IS_TIED))) continue;
    for (uint k = 0; k < min(flagsOf(status, &step)->blows, BLOW_ROOM(step.count)); ++k) {
      if (blows[k].ids.x == id) ((global uint*)&blows[k].slots)[0] = i;
      if (blows[k].ids.y == id) ((global uint*)&blows[k].slots)[1] = i;
    }
  }
}
