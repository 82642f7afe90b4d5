#include "surroundings.h"

#ifdef GATHERS
#include "marks.h"

// Returns how many marks the round that starts with ball `first` has.
INLINE uint markNearBalls(const SolverContext* solver, const Components* components, Bounds bounds,
                          uint first, local uint* marks) {
  const uint count = solver->step->count, items = get_global_size(0),
             own = first + ballOfMark(get_local_id(0));
  clearMarks(marks);
  uint turn = 0;
  int2 next = own < count ? solver->positions[own] : 0;
  for (; turn < MARK_TURNS && first + turn * items < count; ++turn) {
    const uint i = own + turn * items;
    const int2 at = next;
    if (i + items < count) next = solver->positions[i + items];
    Near near;
    if (i < count && lookAround(solver->step, components, bounds, i, at, &near))
      setMark(marks, turn * GROUP_SIZE + get_local_id(0));
  }
  SYNC_GROUP();
  return turn * GROUP_SIZE;
}
#endif

// Applies the law between each ball and the components and walls that it is near. A work-item owns the balls
// that it takes.
KERNEL collideWalls(SOLVER_PARAMETERS, DISPLACEMENT_PARAMETERS, const int2 clear, COMPONENT_PARAMETERS) {
  if (isHalted(status, &step)) return;
  SolverContext solver = BEGIN_SOLVER;
  const Components components = BEGIN_COMPONENTS;
  const Bounds bounds = {clear, squares, previousPositions, sortedPositions, displacementLimit};
#ifdef GATHERS
  local uint marks[GROUP_SIZE];
  for (uint first = 0; first < step.count; first += MARK_TURNS * get_global_size(0)) {
    const uint count = markNearBalls(&solver, &components, bounds, first, marks);
    for (uint mark, rank = get_local_id(0); findMark(marks, count, rank, &mark); rank += GROUP_SIZE)
      meetSurroundings(&solver, &components, bounds, first + ballOfMark(mark));
  }
#else
  FOR_EACH_UNEVENLY (i, step.count) meetSurroundings(&solver, &components, bounds, i);
#endif
  reportPushes(status, &step, solver.pushes);
  reportCounters(status, &step, solver.counters);
}
