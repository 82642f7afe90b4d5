// Visits the pairs between the large balls of one anchor bin and the balls of all finer levels.
#pragma once
#include "partitions/blocks.h"

// One axis of a fine level, as seen from a large ball. Lengths are in fine bins.
typedef struct Axis {
  int bins;
  bool periodic;
  float centre;
  float binsPerMetre;
  // The territory: the anchor bin and half a coarse bin on each side. The anchors of a cell are two bins
  // apart, so their territories do not meet. On a periodic axis it may run past either end.
  int first, last;
} Axis;

static Axis axisOf(int position, float ticksPerMetre, bool walled, uint anchor, uint coarse, uint fine) {
  Axis axis = {fine,
               !walled,
               fractionOfAxis(position, walled) * 0x1p-32f * fine,
               ticksPerMetre * (walled ? 0x1p-31f : 0x1p-32f) * fine,
               -(int)fine,
               2 * fine};
  if (!walled) axis.centre -= fine * rint(axis.centre / fine - (anchor + 0.5f) / coarse);
  if (coarse > 1) {
    axis.first = (int)((2UL * (anchor + coarse) - 1) * fine / (2 * coarse)) - axis.bins;
    axis.last = (int)((2UL * anchor + 3) * fine / (2 * coarse)) - 1;
  }
  if (walled) {
    axis.first = max(axis.first, 0);
    axis.last = min(axis.last, axis.bins - 1);
  }
  return axis;
}

// The first bin within `metres` of the ball, and how many there are.
static int2 binsWithin(const Axis* axis, float metres) {
  const int first = max(axis->first, (int)floor(axis->centre - metres * axis->binsPerMetre));
  const int last = min(axis->last, (int)floor(axis->centre + metres * axis->binsPerMetre));
  return (int2)((first + axis->bins) % axis->bins, clamp(last - first + 1, 0, axis->bins));
}

// The slots of one row under a disc of radius `range`. Part 1 is what wraps round a periodic edge.
static uint2 slotsUnder(const Axis* x, const Axis* y, float range, Level level, int row, int part,
                        global const uint* binStarts) {
  float rowsAway = row + 0.5f - y->centre;
  if (y->periodic) rowsAway -= y->bins * rint(rowsAway / y->bins);
  const float away = max(0.0f, fabs(rowsAway) - 0.5f) / y->binsPerMetre;
  const int2 columns = binsWithin(x, sqrt(max(0.0f, square(range) - square(away))));
  const int end = columns.x + columns.y;
  global const uint* starts = binStarts + level.firstBin + row * level.columns;
  return part == 0 ? (uint2)(starts[columns.x], starts[min(end, x->bins)])
                   : (uint2)(starts[0], starts[max(end - x->bins, 0)]);
}

// The group's lanes search a row each, then the first lane applies the law in row order.
static void sweepAroundBall(Sweep* sweep, const Cell* cell, uint2 anchor, uint i, Level fine,
                            global const uint* binStarts, local uint2* spans) {
  const Step* step = sweep->step;
  const int2 position = sweep->positions[i];
  const float radius = shapeOf(sweep, i).radius;
  const float range = radius + fine.maxRadius + step->reach + cell->margin;
  const Axis x = axisOf(position.x, step->ticksPerMetre.x, step->walls & WALLS_X, anchor.x,
                        cell->level.columns, fine.columns);
  const Axis y =
      axisOf(position.y, step->ticksPerMetre.y, step->walls & WALLS_Y, anchor.y, cell->level.rows, fine.rows);
  const int2 rows = binsWithin(&y, range), columns = binsWithin(&x, range);
  const int parts = columns.x + columns.y > x.bins ? 2 : 1;
  const int strips = rows.y * parts;

  // A byte for each lane, after the spans, says whether it found anything: eight are checked at once.
  local uchar* busy = (local uchar*)(spans + GROUP_SIZE);
  for (int base = 0; base < strips; base += GROUP_SIZE) {
    const int strip = base + get_local_id(0);
    uint2 span = (uint2)(0);
    if (strip < strips) {
      const int row = (rows.x + strip / parts) % y.bins;
      const uint2 slots = slotsUnder(&x, &y, range, fine, row, strip % parts, binStarts);
      for (uint j = slots.x; j < slots.y; ++j) {
        if (isNear(sweep, position, radius, j) && mayAct(sweep, i, j))
          span = (uint2)(span.y ? span.x : j, j + 1);
      }
    }
    spans[get_local_id(0)] = span;
    busy[get_local_id(0)] = span.y != 0;
    SYNC_GROUP();
    if (get_local_id(0) == 0) {
      for (int lane = 0; lane < min(GROUP_SIZE, strips - base); ++lane) {
        if (GROUP_SIZE >= 8 && lane % 8 == 0 && !as_ulong(spans[GROUP_SIZE + lane / 8])) {
          lane += 7;
          continue;
        }
        for (uint j = spans[lane].x; j < spans[lane].y; ++j) {
          if (isNear(sweep, sweep->positions[i], radius, j)) meet(sweep, i, j);
        }
      }
    }
    SYNC_GROUP();
  }
}

static void sweepFinerLevels(Sweep* sweep, const Cell* cell, uint2 anchor, global const uint* binStarts,
                             global const Level* levels, local uint2* spans) {
  const uint2 large = slotsOf(cell->level, anchor.x, anchor.y, binStarts);
  for (uint i = large.x; i < large.y; ++i) {
    for (uint level = 0; level < cell->levelIndex; ++level) {
      sweepAroundBall(sweep, cell, anchor, i, levels[level], binStarts, spans);
    }
  }
}
