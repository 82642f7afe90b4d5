#pragma once

#include "platform/gl_context.hpp"
#include "render/gl.hpp"

namespace balls {

/// Something to draw into without a display. It is current and bound while it lives.
class Offscreen {
 public:
  explicit Offscreen(glm::ivec2 pixels) { framebuffer_.resize(pixels, GL_RGBA8); }

 private:
  struct Loader {
    Loader() { loadOpenGl(); }
  };

  HeadlessContext context_;
  Loader loader_;
  GlFramebuffer framebuffer_;
};

}  // namespace balls
