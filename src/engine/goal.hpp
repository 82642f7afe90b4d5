#pragma once

#include <cstdint>

#include "model/plane.hpp"

namespace balls {

/// How far to advance: until any one of these is reached.
struct Goal {
  std::uint64_t steps = UINT64_MAX;  ///< more from now
  double time = never;               ///< s since the start; the last step is shortened to meet it
  double past = never;               ///< s since the start; the last step may go beyond it
  double before = never;             ///< s since the start; no step that would end later is made
  bool setting = false;              ///< a rule has fired whose `set` the caller must carry out
};

/// One step on the way: its length, and the time at its end.
struct Interval {
  double h = 0;
  double end = 0;
};

}  // namespace balls
