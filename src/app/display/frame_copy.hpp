#pragma once

#include <glm/common.hpp>

#include "render/gl.hpp"

namespace balls {

/// A copy of the window's back buffer. It leaves OpenGL's bindings as it finds them.
class FrameCopy {
 public:
  void keep(glm::ivec2 pixels) {
    const GLuint bound = boundFramebuffer();
    if (const glm::ivec2 size = glm::max(pixels, 1); size != copy_.pixels) {
      GLint texture = 0;
      glGetIntegerv(GL_TEXTURE_BINDING_2D, &texture);
      copy_.resize(size, GL_RGB8);
      glBindTexture(GL_TEXTURE_2D, static_cast<GLuint>(texture));
    }
    blit(0, copy_.id(), copy_.pixels, bound);
  }
  /// Stretches it over a back buffer of this size.
  void putBack(glm::ivec2 pixels) const {
    if (copy_.pixels.x > 0) blit(copy_.id(), 0, pixels, boundFramebuffer());
  }

 private:
  void blit(GLuint from, GLuint to, glm::ivec2 size, GLuint bound) const {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
    glBlitFramebuffer(0, 0, copy_.pixels.x, copy_.pixels.y, 0, 0, size.x, size.y, GL_COLOR_BUFFER_BIT,
                      GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, bound);
  }

  GlFramebuffer copy_;
};

}  // namespace balls
