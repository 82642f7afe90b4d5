#include "render/ball_renderer.hpp"

#include <cstddef>
#include <glm/common.hpp>
#include <utility>
#include <vector>
#include "layouts/view.h"

namespace balls {
namespace {

constexpr GLuint restartIndex = 0xFFFFFFFF;

void bindBallVertices(GLuint vbo) {
  using layout::Vertex;
  bindVertices(vbo, sizeof(Vertex),
               {{offsetof(Vertex, pixel), 2},
                {offsetof(Vertex, radius), 1},
                {offsetof(Vertex, colour), 4, GL_UNSIGNED_BYTE}});
}

}  // namespace

// A pixel is costly on a CPU, so only those of the world and its walls are shaded.
void scissorToWorld(const Camera& camera, const Settings& settings, double wallWidth) {
  const auto inView = [&](glm::dvec2 pixel) {
    return glm::ivec2(glm::clamp(pixel, camera.stage().low, camera.stage().high));
  };
  const glm::ivec2 low = inView(camera.toPixels({0, 0}) - wallWidth - 1.0);
  const glm::ivec2 size = inView(camera.toPixels(settings.size) + wallWidth + 2.0) - low;
  glScissor(low.x, low.y, size.x, size.y);
  glEnable(GL_SCISSOR_TEST);
}

Backdrop::Backdrop(const ViewSettings& view, bool isLightTheme)
    : isLight(isLightTheme),
      floor(isLight ? glm::vec3(0.957, 0.961, 0.976) : glm::vec3(0.086, 0.102, 0.173)),
      ceiling(isLight ? glm::vec3(0.996, 0.996, 1.0) : glm::vec3(0.051, 0.059, 0.102)),
      outside(isLight ? glm::vec3(0.890, 0.902, 0.929) : glm::vec3(0.031, 0.035, 0.055)) {
  if (const std::uint32_t own = view.background; own != 0) {
    floor = ceiling = outside = glm::vec3(own >> 16 & 255, own >> 8 & 255, own & 255) / 255.0F;
    isLight = glm::dot(floor, glm::vec3(0.21, 0.72, 0.07)) > 0.6;
  }
  wall = !view.outlines ? outside : isLight ? glm::vec3(0.502, 0.537, 0.639) : glm::vec3(0.235, 0.271, 0.400);
}

BallRenderer::BallRenderer(bool isLive) : smoothsLines_(!isLive || !isSoftwareRenderer()) {
  vertexArray_.bind();
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices_.id());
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

void BallRenderer::beginLight(const BallGeometry& geometry) {
  glClearColor(0, 0, 0, 0);
  if (geometry.hasPicture) {
    const std::size_t offset = std::size_t{geometry.fans} * geometry.corners * sizeof(layout::Vertex);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, geometry.vbo);
    (exposures_ == 0 ? light_ : gathered_).texture.bind();
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, light_.pixels.x, light_.pixels.y, GL_RGBA, GL_HALF_FLOAT,
                    bufferOffset(offset));
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
  } else if (exposures_ == 0) {
    glClear(GL_COLOR_BUFFER_BIT);
  }
}

const Shader& BallRenderer::fanShaderFor(const BallGeometry& geometry) {
  if (geometry.hasCharges)
    return fanWithSigns_ ? *fanWithSigns_ : fanWithSigns_.emplace("fan", "fan", "#define CHARGES\n");
  if (geometry.isSand) return grain_ ? *grain_ : grain_.emplace("grain");
  return fan_;
}

void BallRenderer::sumLight(const BallGeometry& geometry) {
  glEnable(GL_BLEND);
  glBlendFunc(GL_ONE, GL_ONE);
  bindBallVertices(geometry.vbo);
  if (geometry.hasPicture && exposures_ > 0) {
    add_.use();
    glDrawArrays(GL_TRIANGLES, 0, 3);
  }
  if (geometry.fans > 0) {
    reserveFans(geometry.fans, geometry.corners);
    const Shader& fan = fanShaderFor(geometry);
    fan.use();
    fan.set("pixels", light_.pixels);
    fan.set("corners", static_cast<int>(geometry.corners));
    glEnable(GL_PRIMITIVE_RESTART);
    glPrimitiveRestartIndex(restartIndex);
    glDrawElements(GL_TRIANGLE_FAN, static_cast<GLsizei>(geometry.fans * (geometry.corners + 1)),
                   GL_UNSIGNED_INT, nullptr);
    glDisable(GL_PRIMITIVE_RESTART);
  }
  if (geometry.points > 0) {
    point_.use();
    point_.set("pixels", light_.pixels);
    glPointSize(2);
    glDrawArrays(GL_POINTS, static_cast<GLint>(geometry.fans * geometry.corners),
                 static_cast<GLsizei>(geometry.points));
  }
  if (geometry.pathEnds > 0) {
    bindBallVertices(geometry.pathVbo);
    path_.use();
    path_.set("pixels", light_.pixels);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE, GL_ONE, GL_ONE);
    if (smoothsLines_) glEnable(GL_LINE_SMOOTH);
    glDrawArrays(GL_LINES, 0, static_cast<GLsizei>(geometry.pathEnds));
    glDisable(GL_LINE_SMOOTH);
  }
  glDisable(GL_BLEND);
}

void BallRenderer::expose(const BallGeometry& geometry, const Camera& camera, const Settings& settings) {
  constexpr double widestWall = 16;
  const GLuint target = boundFramebuffer();
  vertexArray_.bind();
  glActiveTexture(GL_TEXTURE0);
  if (light_.pixels != camera.pixels()) {
    gathered_.resize(camera.pixels(), GL_RGBA16F);
    light_.resize(camera.pixels(), GL_RGBA16F);
  }
  light_.bind();
  glViewport(0, 0, light_.pixels.x, light_.pixels.y);
  beginLight(geometry);
  scissorToWorld(camera, settings, widestWall);
  sumLight(geometry);
  glDisable(GL_SCISSOR_TEST);
  glBindFramebuffer(GL_FRAMEBUFFER, target);
  hasLight_ = (hasLight_ && exposures_ > 0) || geometry.hasPicture ||
              geometry.fans + geometry.points + geometry.pathEnds > 0;
  exposures_++;
}

void BallRenderer::giveCoverage(const Shader& shader) const {
  light_.texture.bind();
  shader.set("exposure", exposure_);
}

void BallRenderer::develop(const Camera& camera, const Scene& scene, const Style& style, double played,
                           const Patches& visible) {
  const Settings& settings = scene.settings;
  const Backdrop backdrop(scene.view, style.light);
  const GLuint target = boundFramebuffer();
  if (exposures_ > 0) exposure_ = 1 / static_cast<float>(std::exchange(exposures_, 0));
  glClearColor(backdrop.outside.r, backdrop.outside.g, backdrop.outside.b, 1);
  glClear(GL_COLOR_BUFFER_BIT);
  glClearColor(0, 0, 0, 0);

  vertexArray_.bind();
  light_.texture.bind();
  // After its length a trail has a hundredth of its light, and so a tenth of its brightness.
  const double trailSeconds = scene.view.trailSeconds();
  if (trailSeconds > 0) trails_.add(camera, exposure_, std::pow(0.01, played / trailSeconds), played > 0);
  if (trailSeconds == 0) trails_.clear();

  glBindFramebuffer(GL_FRAMEBUFFER, target);
  const float wallWidth = 2 * style.uiScale;
  scissorToWorld(camera, settings, wallWidth);
  hasLight_ |= trailSeconds > 0;
  if (!hasLight_ && !composeBare_) composeBare_.emplace("patch", "compose", "#define NO_BALLS\n");
  const Shader& compose = trailSeconds > 0 ? composeWithTrails_ : hasLight_ ? compose_ : *composeBare_;
  compose.use();
  compose.set("trails", 1);
  compose.set("exposure", exposure_);
  compose.set("floorTint", backdrop.floor);
  compose.set("ceilingTint", backdrop.ceiling);
  compose.set("wall", backdrop.wall);
  compose.set("outside", backdrop.outside);
  compose.set("worldLow", camera.toPixels({0, 0}));
  compose.set("worldHigh", camera.toPixels(settings.size));
  compose.set("wallWidth", wallWidth * glm::vec2(!settings.isPeriodic(0), !settings.isPeriodic(1)));
  patches_.draw(visible, compose, camera.pixels());
  glDisable(GL_SCISSOR_TEST);
}

}  // namespace balls
