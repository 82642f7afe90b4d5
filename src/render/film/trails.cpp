#include "render/film/trails.hpp"

namespace balls {

void Trails::add(const Camera& camera, float exposure, double kept, bool moved) {
  glActiveTexture(GL_TEXTURE1);
  if (copies_.front().pixels != camera.pixels()) {
    // Half floats are too coarse for a slow fade. A new texture may hold anything, even what is no number.
    glDisable(GL_SCISSOR_TEST);
    for (GlFramebuffer& copy : copies_) {
      copy.resize(camera.pixels(), GL_RGBA32F, GL_LINEAR);
      glClear(GL_COLOR_BUFFER_BIT);
    }
    camera_.reset();
  }
  if (moved || camera_ != camera) {
    const Camera old = camera_.value_or(camera);
    const glm::dvec2 pixels = camera.pixels();
    copies_.at(newest_).texture.bind();
    newest_ = 1 - newest_;
    copies_.at(newest_).bind();
    shader_.use();
    shader_.set("trails", 1);
    shader_.set("exposure", exposure);
    shader_.set("kept", static_cast<float>(!camera_ ? 0 : moved ? kept : 1));
    shader_.set("feather", old.pixelsPerMetre() > camera.pixelsPerMetre() ? 0.06F : 1e-6F);
    shader_.set("scale", old.pixelsPerMetre() / camera.pixelsPerMetre() / pixels);
    shader_.set("shift", old.toPixels(camera.toMetres({0, 0})) / pixels);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    camera_ = camera;
  }
  copies_.at(newest_).texture.bind();
  glActiveTexture(GL_TEXTURE0);
}

}  // namespace balls
