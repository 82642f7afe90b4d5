#include "render/ball_renderer.hpp"

#include <cstddef>
#include <vector>

#include "core/error.hpp"
#include "kernels/layout.h"

namespace balls {
namespace {

constexpr GLuint restartIndex = 0xFFFFFFFF;

}  // namespace

BallRenderer::BallRenderer() {
  glBindVertexArray(vertexArray_.id());
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices_.id());
}

void BallRenderer::resize(glm::ivec2 pixels) {
  if (pixels == pixels_) return;
  pixels_ = pixels;
  glBindTexture(GL_TEXTURE_2D, light_.id());
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA16F, pixels.x, pixels.y, 0, GL_RGBA, GL_FLOAT, nullptr);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, light_.id(), 0);
  if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
    throw Error("OpenGL cannot draw {}x{} pixels. Try a smaller --resolution", pixels.x, pixels.y);
  }
}

// One draw call makes all the fans: a restart index ends each.
void BallRenderer::reserveFans(std::uint32_t fans, std::uint32_t corners) {
  if (fans <= indexedFans_ && corners == indexedCorners_) return;
  indexedFans_ = fans + fans / 4;
  indexedCorners_ = corners;
  std::vector<GLuint> indices;
  indices.reserve(std::size_t{indexedFans_} * (corners + 1));
  for (GLuint vertex = 0; vertex < indexedFans_ * corners;) {
    indices.push_back(vertex);
    if (++vertex % corners == 0) indices.push_back(restartIndex);
  }
  glBufferData(GL_ELEMENT_ARRAY_BUFFER, static_cast<GLsizeiptr>(indices.size() * sizeof(GLuint)),
               indices.data(), GL_STATIC_DRAW);
}

void BallRenderer::sumLight(const BallGeometry& geometry) {
  glClearColor(0, 0, 0, 0);
  glClear(GL_COLOR_BUFFER_BIT);
  glEnable(GL_BLEND);
  glBlendFunc(GL_ONE, GL_ONE);
  glBindBuffer(GL_ARRAY_BUFFER, geometry.vbo);
  describeAttribute(0, 2, GL_FLOAT, sizeof(layout::Vertex), offsetof(layout::Vertex, pixel));
  describeAttribute(1, 1, GL_FLOAT, sizeof(layout::Vertex), offsetof(layout::Vertex, radius));
  describeAttribute(2, 4, GL_UNSIGNED_BYTE, sizeof(layout::Vertex), offsetof(layout::Vertex, colour));

  if (geometry.fans > 0) {
    reserveFans(geometry.fans, geometry.corners);
    fan_.use();
    fan_.set("pixels", pixels_);
    fan_.set("corners", static_cast<int>(geometry.corners));
    glEnable(GL_PRIMITIVE_RESTART);
    glPrimitiveRestartIndex(restartIndex);
    glDrawElements(GL_TRIANGLE_FAN, static_cast<GLsizei>(geometry.fans * (geometry.corners + 1)),
                   GL_UNSIGNED_INT, nullptr);
    glDisable(GL_PRIMITIVE_RESTART);
  }
  if (geometry.points > 0) {
    point_.use();
    point_.set("pixels", pixels_);
    glPointSize(2);
    glDrawArrays(GL_POINTS, static_cast<GLint>(geometry.fans * geometry.corners),
                 static_cast<GLsizei>(geometry.points));
  }
  glDisable(GL_BLEND);
}

void BallRenderer::draw(const BallGeometry& geometry, const Camera& camera, const Settings& settings,
                        float uiScale) {
  GLint target = 0;
  glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &target);
  glBindVertexArray(vertexArray_.id());
  glBindFramebuffer(GL_FRAMEBUFFER, lightTarget_.id());
  resize(camera.pixels());
  glViewport(0, 0, pixels_.x, pixels_.y);
  sumLight(geometry);

  glBindFramebuffer(GL_FRAMEBUFFER, static_cast<GLuint>(target));
  glBindTexture(GL_TEXTURE_2D, light_.id());
  compose_.use();
  compose_.set("worldLow", camera.toPixels({0, 0}));
  compose_.set("worldHigh", camera.toPixels(settings.size));
  compose_.set("wallWidth", 2 * uiScale * glm::vec2(!settings.isPeriodic(0), !settings.isPeriodic(1)));
  glDrawArrays(GL_TRIANGLES, 0, 3);
}

}  // namespace balls
