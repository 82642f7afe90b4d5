// A law says what happens when a ball is near another, or near a wall. It defines
//   void meetBall(Sweep* sweep, uint i, uint j)
//   void meetWall(Sweep* sweep, uint i, int wall, float gap)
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
