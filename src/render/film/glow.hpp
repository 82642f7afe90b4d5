#pragma once

#include <deque>

#include "model/plane.hpp"
#include "render/gl.hpp"

namespace balls {

/// Spreads the light of what has been drawn. It is halved in size again and again, and summed on the way back
/// up.
class Glow {
 public:
  /// On the framebuffer that is bound. Whatever is no brighter than the `backdrop` gives no light.
  void apply(glm::ivec2 pixels, const Region& seen, float strength, glm::vec3 backdrop);

 private:
  void resize(glm::ivec2 pixels);

  Shader first_{"compose", "glow", "#define FIRST\n"}, spread_{"compose", "glow"},
      last_{"compose", "glow", "#define LAST\n"};
  GlVertexArray vertexArray_;
  std::deque<GlFramebuffer> levels_;  // the first is a copy of the picture
};

}  // namespace balls
