// A law says what happens when a ball is near another, or near a wall. It defines
//   void meetBall(SolverContext* solver, uint i, uint j)
//   float meetSurface(SolverContext* solver, uint i, Surface surface), which returns the impulse along the
//   normal. The contact law takes all of a ball's surfaces together instead: see laws/all_surfaces.h
// and the host picks one by defining LAW. A law knows nothing of how its pairs are found.
#pragma once

#define LAW_ELASTIC 0
#define LAW_CONTACT 1
#define LAW_SURVEY 2
#define LAW_RELAX 3

#if LAW == LAW_ELASTIC
#include "laws/elastic.h"
#elif LAW == LAW_CONTACT
#include "laws/contact.h"
#elif LAW == LAW_SURVEY
#include "laws/survey.h"
#else
#include "laws/relax.h"
#endif
