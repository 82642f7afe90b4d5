#pragma once

#include "model/scene.hpp"
#include "render/ball_renderer.hpp"

namespace balls {

/// Draws components and emitters over the balls.
class ComponentRenderer {
 public:
  /// As they were `lag` seconds before the scene has them.
  void draw(const Scene& scene, const Camera& camera, const Style& style, double lag);

 private:
  Shader shader_{"component"};
  GlVertexArray vertexArray_;
  GlBuffer vertices_;
};

}  // namespace balls
