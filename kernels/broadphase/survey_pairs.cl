#include "broadphase/grid.h"
#include "laws/survey.h"

typedef SolverContext Candidates;

static void addCandidates(Candidates* solver, uint i, uint from, uint mask) {
  for (; mask; mask &= mask - 1) {
    const uint j = from + lowestBit(mask);
    if (!isRemoved(solver, i) && !isRemoved(solver, j)) meetBall(solver, i, j);
  }
}

#include "broadphase/search.h"

// Counts the overlaps between balls. It only reads them, so it needs no lists and no cells.
KERNEL surveyPairs(SOLVER_PARAMETERS, GRID_PARAMETERS) {
  local CounterSums sums;
  SolverContext solver = BEGIN_SOLVER;
  const Grid grid = BEGIN_GRID;
  const Searcher searcher = {&step, &grid, positions, 0, properties, search.displacement};
  const uint sorted = binStarts[search.sortedCount], batch = 128;
  FOR_EACH_BY_GROUP (k, (sorted + batch - 1) / batch)
    searchAround(&searcher, &solver, k * batch, min((k + 1) * batch, sorted));
  reportGroupCounters(status, &step, solver.counters, &sums);
}
