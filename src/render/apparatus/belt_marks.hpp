#pragma once

#include "render/apparatus/strokes.hpp"

namespace balls {

/// Chevrons that run along a belt at its speed, as they lie at this time.
class BeltMarks {
 public:
  BeltMarks(Strokes& strokes, const Camera& camera, const Style& style, double time)
      : strokes_(&strokes), camera_(&camera), style_(style), time_(time) {}

  /// Just inside a solid shape, or else on both sides of its line.
  void add(const Component& component);
  void addWalls(const Settings& world);

 private:
  /// Along points of the world, so many pixels to their left.
  void run(const Points& path, double speed, double toLeft);

  Strokes* strokes_;
  const Camera* camera_;
  Style style_;
  double time_;
};

}  // namespace balls
