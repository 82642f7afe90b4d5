#pragma once

#include "app/stage/canvas.hpp"
#include "app/stage/stage.hpp"

namespace balls {

/// The names of balls, and rankings.
class RaceMarks {
 public:
  void read(const Stage& /*stage*/) {}
  void draw(const Canvas& /*canvas*/, const Stage& /*stage*/) const {}
};

}  // namespace balls
