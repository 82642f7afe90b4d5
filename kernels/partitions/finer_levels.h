// Visits the pairs between the large balls of one anchor bin and the balls of all finer levels.
#pragma once
#include "partitions/blocks.h"

// One axis of a fine level, as seen from a large ball. Lengths are in fine bins.
typedef struct Axis {
  int bins;
  bool periodic;
  float centre;
  float binsPerMetre;
  // The territory: the anchor bin and half a coarse bin on each side. The previousPositions of a cell are two
  // bins apart, so their territories do not meet. On a periodic axis it may run past either end.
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

// The first and the last of some slots that ball i may act on.
static uint2 narrowed(const SolverContext* solver, uint i, uint first, uint end) {
  const int2 position = solver->positions[i];
  const float radius = ballOf(solver, i).radius;
  uint2 span = (uint2)(0);
  for (uint j = first; j < end; ++j) {
    if (isNear(solver, position, radius, j) && mayAct(solver, i, j))
      span = (uint2)(span.y ? span.x : j, j + 1);
  }
  return span;
}

// Searches one of the rows of fine bins under a large ball. The second span wraps round a periodic edge.
static uint4 searchRow(const SolverContext* solver, const Cell* cell, uint2 anchor, uint i, Level fine,
                       int nthRow, global const uint* binStarts) {
  const Step* step = solver->step;
  const int2 position = solver->positions[i];
  const float range = ballOf(solver, i).radius + fine.maxRadius + step->reach + cell->margin;
  const Axis x = axisOf(position.x, step->ticksPerMetre.x, step->walls & WALLS_X, anchor.x,
                        cell->level.columns, fine.columns);
  const Axis y =
      axisOf(position.y, step->ticksPerMetre.y, step->walls & WALLS_Y, anchor.y, cell->level.rows, fine.rows);
  const int2 rows = binsWithin(&y, range);
  if (nthRow >= rows.y) return (uint4)(0);

  const int row = (rows.x + nthRow) % y.bins;
  float rowsAway = row + 0.5f - y.centre;
  if (y.periodic) rowsAway -= y.bins * rint(rowsAway / y.bins);
  const float away = max(0.0f, fabs(rowsAway) - 0.5f) / y.binsPerMetre;
  const int2 columns = binsWithin(&x, sqrt(max(0.0f, square(range) - square(away))));
  const int end = columns.x + columns.y;
  global const uint* starts = binStarts + fine.firstBin + row * fine.columns;
  return (uint4)(narrowed(solver, i, starts[columns.x], starts[min(end, x.bins)]),
                 narrowed(solver, i, starts[0], starts[max(end - x.bins, 0)]));
}

typedef struct Findings {
  uint4 spans[GROUP_SIZE];
  uint lanes[(GROUP_SIZE + 31) / 32];  // a bit for each lane that found anything
} Findings;

static void meetFound(SolverContext* solver, local Findings* found, uint firstBall, uint firstStrip,
                      uint rowsPerBall) {
  for (uint word = 0; word < (GROUP_SIZE + 31) / 32; ++word) {
    for (uint bits = found->lanes[word]; bits; bits &= bits - 1) {
      const uint lane = 32 * word + 31 - clz(bits & -bits), i = firstBall + (firstStrip + lane) / rowsPerBall;
      const uint4 spans = found->spans[lane];
      for (uint k = 0; k < spans.y - spans.x + spans.w - spans.z; ++k) {
        const uint j = k < spans.y - spans.x ? spans.x + k : spans.z + k - (spans.y - spans.x);
        if (isNear(solver, solver->positions[i], ballOf(solver, i).radius, j)) meet(solver, i, j);
      }
    }
    found->lanes[word] = 0;
  }
}

// The group's lanes search a row each, under as many balls at once as they can. Then the first lane applies
// the law, in order. `found->lanes` must start clear, and is left so.
static void sweepFinerLevels(SolverContext* solver, const Cell* cell, uint2 anchor,
                             global const uint* binStarts, global const Level* levels,
                             local Findings* found) {
  const Step* step = solver->step;
  const uint2 large = slotsOf(cell->level, anchor.x, anchor.y, binStarts);
  const uint lane = get_local_id(0);
  for (uint level = 0; level < cell->levelIndex; ++level) {
    const Level fine = levels[level];
    const float range = cell->level.maxRadius + fine.maxRadius + step->reach + cell->margin;
    const float rowsPerMetre =
        step->ticksPerMetre.y * (step->walls & WALLS_Y ? 0x1p-31f : 0x1p-32f) * fine.rows;
    const uint rowsPerBall = (uint)min(2 * range * rowsPerMetre + 2.01f, (float)fine.rows);
    const uint strips = (large.y - large.x) * rowsPerBall;
    for (uint base = 0; base < strips; base += GROUP_SIZE) {
      const uint strip = base + lane;
      if (strip < strips) {
        const uint4 spans = searchRow(solver, cell, anchor, large.x + strip / rowsPerBall, fine,
                                      strip % rowsPerBall, binStarts);
        found->spans[lane] = spans;
        if (spans.y | spans.w) atomic_or(&found->lanes[lane / 32], 1U << lane % 32);
      }
      SYNC_GROUP();
      if (lane == 0) meetFound(solver, found, large.x, base, rowsPerBall);
      SYNC_GROUP();
    }
  }
}
