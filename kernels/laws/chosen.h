// A law says what happens when a ball is near another, or near a wall. It defines
//   void meetBall(SolverContext* sweep, uint i, uint j)
//   float meetSurface(SolverContext* sweep, uint i, Surface surface), which returns the impulse along the
//   normal
// and the host picks one by defining LAW. Every partition runs every law.
#pragma once

#define LAW_ELASTIC 1
#define LAW_CONTACT 2
#define LAW_SURVEY 3
#define LAW_RELAX 4

#if LAW == LAW_ELASTIC
#include "laws/elastic.h"
#elif LAW == LAW_CONTACT
#include "laws/contact.h"
#elif LAW == LAW_SURVEY
#include "laws/survey.h"
#else
#include "laws/relax.h"
#endif

// Lets a parallel search drop the near pairs that the law would leave alone.
static bool mayAct(const SolverContext* solver, uint i, uint j) {
#if LAW == LAW_ELASTIC
  const float distance = ballOf(solver, i).radius + ballOf(solver, j).radius;
  const float2 apart = separation(solver->step, solver->positions[i], solver->positions[j]) * (1 / distance);
  const Touch touch =
      findTouch(apart, solver->velocities[j] - solver->velocities[i], distance, solver->step->h);
  return touch.closing > 0 || touch.since > 0;
#else
  return true;
#endif
}

static void meet(SolverContext* solver, uint i, uint j) {
  if (!isRemoved(solver, i) && !isRemoved(solver, j)) meetBall(solver, i, j);
}
