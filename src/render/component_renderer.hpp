#pragma once

#include "model/scene.hpp"
#include "render/apparatus/strokes.hpp"

namespace balls {

/// Draws components and emitters over the balls.
class ComponentRenderer {
 public:
  /// As they were at `time`, which is `lag` seconds before the scene has them.
  void draw(const Scene& scene, const Camera& camera, const Style& style, double time, double lag);

 private:
  StrokeRenderer strokes_{nullptr};
};

}  // namespace balls
