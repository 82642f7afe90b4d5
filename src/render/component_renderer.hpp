#pragma once

#include "model/apparatus.hpp"
#include "model/settings.hpp"
#include "render/camera.hpp"
#include "render/gl.hpp"

namespace balls {

/// Draws components and emitters over the balls.
class ComponentRenderer {
 public:
  void draw(const Apparatus& apparatus, const Camera& camera, const Settings& settings, float uiScale);

 private:
  Shader shader_{"component"};
  GlObject vertexArray_{GlObject::Kind::vertexArray};
  GlObject vertices_{GlObject::Kind::buffer};
};

}  // namespace balls
