#include "render/film/glow.hpp"
#include <glm/common.hpp>

namespace balls {

// The coarsest level has about as many pixels at any resolution, so the glow reaches as far.
void Glow::resize(glm::ivec2 pixels) {
  if (!levels_.empty() && levels_.front().pixels == pixels) return;
  levels_.clear();
  // A large picture skips its finest level, which adds little, and would cost a CPU more than all the others.
  const int first = std::min(pixels.x, pixels.y) >= 600 ? 4 : 2;
  while (levels_.size() < 2 || std::min(pixels.x, pixels.y) >= 12) {
    const int factor = levels_.empty() ? first : 2;
    const GLint format = levels_.empty() ? GL_RGBA8 : GL_RGBA32F;
    levels_.emplace_back().resize(pixels, format, GL_LINEAR);
    pixels = (pixels + factor - 1) / factor;
  }
}

void Glow::apply(glm::ivec2 pixels, const Region& seen, float strength, glm::vec3 backdrop) {
  const GLuint target = boundFramebuffer();
  resize(pixels);
  glBindFramebuffer(GL_FRAMEBUFFER, target);
  levels_.front().texture.bind();
  glCopyTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 0, 0, pixels.x, pixels.y);
  vertexArray_.bind();

  const auto pass = [&](const Shader& shader, const GlFramebuffer& from, GLuint into, glm::ivec2 size) {
    glBindFramebuffer(GL_FRAMEBUFFER, into);
    glViewport(0, 0, size.x, size.y);
    from.texture.bind();
    shader.use();
    shader.set("pixels", size);
    shader.set("reach",
               glm::min(0.5F / glm::vec2(glm::min(size, from.pixels)), 1.0F / glm::vec2(from.pixels)));
    shader.set("backdrop", backdrop * backdrop);
    shader.set("picture", 1);
    shader.set("strength", strength / static_cast<float>(levels_.size() - 1));
    glDrawArrays(GL_TRIANGLES, 0, 3);
  };
  for (std::size_t k = 1; k < levels_.size(); ++k)
    pass(k == 1 ? first_ : spread_, levels_[k - 1], levels_[k].id(), levels_[k].pixels);
  glEnable(GL_BLEND);
  glBlendFunc(GL_ONE, GL_ONE);
  for (std::size_t k = levels_.size() - 1; k > 1; --k)
    pass(spread_, levels_[k], levels_[k - 1].id(), levels_[k - 1].pixels);
  glDisable(GL_BLEND);
  glActiveTexture(GL_TEXTURE1);
  levels_.front().texture.bind();
  glActiveTexture(GL_TEXTURE0);
  const glm::ivec2 low(seen.low), size(glm::ceil(seen.size()) + 1.0);
  glEnable(GL_SCISSOR_TEST);
  glScissor(low.x, low.y, size.x, size.y);
  pass(last_, levels_[1], target, pixels);
  glDisable(GL_SCISSOR_TEST);
}

}  // namespace balls
