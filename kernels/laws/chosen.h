// A law says what happens when a ball is near another, or near a wall. It defines
//   void meetBall(Sweep* sweep, uint i, uint j)
//   float meetSurface(Sweep* sweep, uint i, Surface surface), which returns the impulse along the normal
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
static bool mayAct(const Sweep* sweep, uint i, uint j) {
#if LAW == LAW_ELASTIC
  const float distance = shapeOf(sweep, i).radius + shapeOf(sweep, j).radius;
  const float2 apart = separation(sweep->step, sweep->positions[i], sweep->positions[j]) * (1 / distance);
  const Touch touch = findTouch(apart, sweep->velocities[j] - sweep->velocities[i], distance, sweep->step->h);
  return touch.closing > 0 || touch.since > 0;
#else
  return true;
#endif
}

static void meet(Sweep* sweep, uint i, uint j) {
  if (!isRemoved(sweep, i) && !isRemoved(sweep, j)) meetBall(sweep, i, j);
}
