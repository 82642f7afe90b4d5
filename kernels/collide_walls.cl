#include "hits/rules.h"
#include "laws/all_surfaces.h"
#ifdef COMPONENTS
#include "components/trace.h"
#else
#define COMPONENT_PARAMETERS const uint unused
#endif

#if defined(COMPONENTS) && (LAW == LAW_ELASTIC || LAW == LAW_CONTACT)
#define TRACES 1
#else
#define TRACES 0
#endif

// The kernel's arguments that are not the solver's or the components'.
typedef struct Bounds {
  int2 clear;  // see isClear
  uint2 squares;
  global int2* previousPositions;
  global const int2* sortedPositions;
  StrayLimit strayLimit;
} Bounds;

// Whether a ball is near a component or a wall. One that is near no component starts its next path here.
INLINE bool lookAround(const Step* step, const Components* components, Bounds bounds, uint i, int2 at,
                       Near* near) {
#ifdef COMPONENTS
  *near = nearOf(step, components, bounds.squares, at);
  if (hasNear(step, components, near)) return true;
  if (TRACES) bounds.previousPositions[i] = at;
#endif
  return !isClear(at, bounds.clear);
}

INLINE void meetSurroundings(SolverContext* solver, const Components* components, Bounds bounds, uint i) {
  const Step* step = solver->step;
  const int2 start = solver->positions[i];
  Near near;
  if (!lookAround(step, components, bounds, i, start, &near) || isRemoved(solver, i)) return;
  adoptWalls(solver, i);
  const int2 sorted = bounds.sortedPositions ? bounds.sortedPositions[i] : start;
#if TRACES
  const bool isTraced = hasNear(step, components, &near);
  if (isTraced) {
    tracePath(solver, components, near, bounds.clear, i, bounds.previousPositions[i]);
    // What the law shifts a ball by is part of its next path.
    bounds.previousPositions[i] = solver->positions[i];
    if (isRemoved(solver, i)) {
      applySpeedUp(solver, i);
      return;
    }
  }
#endif
  const int2 at = meetAllSurfaces(solver, components, near, bounds.clear, i);
  applySpeedUp(solver, i);
#if TRACES
  if (!isTraced) bounds.previousPositions[i] = at;
#endif
  if (bounds.sortedPositions && (at.x != start.x || at.y != start.y))
    checkStray(flagsOf(solver->status, step), strayOf(step, sorted, at, bounds.strayLimit.rise),
               bounds.strayLimit);
}

#ifdef GATHERS
#include "marks.h"
// Told the size of a group, NVIDIA's compiler picks the number of registers itself, and takes far too few.
#undef KERNEL
#define KERNEL kernel void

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
// that it takes, and its element of `wallImpulses`.
KERNEL collideWalls(SOLVER_PARAMETERS, STRAY_PARAMETERS, global float4* wallImpulses, const int2 clear,
                    COMPONENT_PARAMETERS JOURNAL_PARAMETERS SOUND_PARAMETERS RULE_PARAMETERS) {
  if (isHalted(status, &step)) return;
  BEGIN_SOLVER(solver);
  OPEN_JOURNAL(solver);
  OPEN_EAR(solver);
  OPEN_RULES(solver);
#ifdef COMPONENTS
  const Components components = BEGIN_COMPONENTS;
#else
  const Components components = 0;
  const uint2 squares = 0;
#endif
  const Bounds bounds = {clear, squares, previousPositions, sortedPositions, strayLimit};
#ifdef GATHERS
  local uint marks[GROUP_SIZE];
  for (uint first = 0; first < step.count; first += MARK_TURNS * get_global_size(0)) {
    const uint count = markNearBalls(&solver, &components, bounds, first, marks);
    for (uint mark, rank = get_local_id(0); findMark(marks, count, rank, &mark); rank += GROUP_SIZE)
      meetSurroundings(&solver, &components, bounds, first + ballOfMark(mark));
  }
#else
  FOR_EACH (i, step.count) meetSurroundings(&solver, &components, bounds, i);
#endif
  if (wallImpulses && any(solver.wallImpulses != 0)) wallImpulses[get_global_id(0)] += solver.wallImpulses;
  reportCounters(status, solver.counters);
}
