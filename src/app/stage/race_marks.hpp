#pragma once

#include <memory>

#include "app/stage/canvas.hpp"
#include "app/stage/stage.hpp"

namespace balls {

/// The names of balls, and rankings.
class RaceMarks {
 public:
  RaceMarks();
  ~RaceMarks();

  void read(const Stage& stage);
  void draw(const Canvas& canvas, const Stage& stage) const;

 private:
  class Painter;

  std::unique_ptr<Painter> painter_;  // only once a scene has needed it
};

}  // namespace balls
