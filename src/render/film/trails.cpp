#include "render/film/trails.hpp"
#include <utility>

namespace balls {

void Trails::add(const Camera& camera, float exposure, double kept, bool moved) {
  glActiveTexture(GL_TEXTURE1);
  if (std::exchange(pixels_, camera.pixels()) != pixels_) {
    // Half floats are too coarse for a slow fade. A new texture may hold anything, even what is no number.
    glDisable(GL_SCISSOR_TEST);
    for (const Copy& copy : copies_) {
      attachTexture(copy.target, copy.texture, pixels_, GL_RGBA32F, GL_LINEAR);
      glClear(GL_COLOR_BUFFER_BIT);
    }
    camera_.reset();
  }
  if (moved || camera_ != camera) {
    const Camera old = camera_.value_or(camera);
    glBindTexture(GL_TEXTURE_2D, copies_.at(newest_).texture.id());
    newest_ = 1 - newest_;
    glBindFramebuffer(GL_FRAMEBUFFER, copies_.at(newest_).target.id());
    shader_.use();
    shader_.set("trails", 1);
    shader_.set("exposure", exposure);
    shader_.set("kept", static_cast<float>(!camera_ ? 0 : moved ? kept : 1));
    shader_.set("feather", old.pixelsPerMetre() > camera.pixelsPerMetre() ? 0.06F : 1e-6F);
    shader_.set("scale", old.pixelsPerMetre() / camera.pixelsPerMetre() / glm::dvec2(pixels_));
    shader_.set("shift", old.toPixels(camera.toMetres({0, 0})) / glm::dvec2(pixels_));
    glDrawArrays(GL_TRIANGLES, 0, 3);
    camera_ = camera;
  }
  glBindTexture(GL_TEXTURE_2D, copies_.at(newest_).texture.id());
  glActiveTexture(GL_TEXTURE0);
}

}  // namespace balls
