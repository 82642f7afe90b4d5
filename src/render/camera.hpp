#pragma once

#include <algorithm>
#include <glm/common.hpp>
#include <glm/vec4.hpp>

#include "model/plane.hpp"

namespace balls {

/// Maps metres to pixels. Pixels count from the picture's lower left.
class Camera {
 public:
  explicit Camera(glm::dvec2 worldSize) : world_(worldSize), centre_(worldSize / 2.0) {}

  /// The view keeps its centre, and its zoom relative to the fitted view.
  /// `covered` pixels lie under panels: at the left, the bottom, the right and the top.
  void resize(glm::ivec2 pixels, glm::ivec4 covered = glm::ivec4(0)) {
    pixels_ = glm::max(pixels, 1);
    corner_ = {covered.x, covered.y};
    open_ = glm::max(pixels - glm::ivec2(covered.x + covered.z, covered.y + covered.w), 1);
  }
  void lookAt(glm::dvec2 point) { centre_ = point; }
  void aim(glm::dvec2 point, double zoom) {
    centre_ = point;
    zoom_ = zoom;
  }

  void fit() {
    centre_ = world_ / 2.0;
    zoom_ = 1;
  }
  /// The world cannot be lost: its edge stops at the edge of the picture, less a little.
  void pan(glm::dvec2 pixels) {
    const glm::dvec2 slack = 0.45 * open_ / pixelsPerMetre();
    centre_ = glm::clamp(centre_ - pixels / pixelsPerMetre(), -slack, world_ + slack);
  }
  /// Keeps the point under `pixel` still. Stops when `finestDetail` metres fill the picture.
  void zoomAbout(glm::dvec2 pixel, double factor, double finestDetail) {
    const glm::dvec2 point = toMetres(pixel);
    zoom_ = std::clamp(zoom_ * factor, 0.25, std::max(8.0, std::max(world_.x, world_.y) / finestDetail));
    pan(pixel - toPixels(point));
  }

  [[nodiscard]] glm::dvec2 toPixels(glm::dvec2 metres) const {
    return (metres - centre_) * pixelsPerMetre() + corner_ + open_ / 2.0;
  }
  [[nodiscard]] glm::dvec2 toMetres(glm::dvec2 pixel) const {
    return (pixel - corner_ - open_ / 2.0) / pixelsPerMetre() + centre_;
  }
  [[nodiscard]] double pixelsPerMetre() const {
    constexpr double filled = 0.96;
    return filled * zoom_ * std::min(open_.x / world_.x, open_.y / world_.y);
  }
  [[nodiscard]] glm::dvec2 centre() const { return centre_; }
  [[nodiscard]] double zoom() const { return zoom_; }
  /// The nearest centre at which nothing beyond the world shows or, along an axis where some must, the
  /// middle.
  [[nodiscard]] glm::dvec2 withinWorld(glm::dvec2 point) const {
    const glm::dvec2 half = glm::min(open_ / pixelsPerMetre(), world_) / 2.0;
    return glm::clamp(point, half, world_ - half);
  }
  /// The part of the world that is on the stage.
  [[nodiscard]] Region seen() const { return {toMetres(corner_), toMetres(corner_ + open_)}; }
  [[nodiscard]] glm::ivec2 pixels() const { return pixels_; }
  /// The pixels that are not covered.
  [[nodiscard]] Region stage() const { return {corner_, corner_ + open_}; }
  [[nodiscard]] glm::dvec2 world() const { return world_; }
  bool operator==(const Camera&) const = default;

 private:
  glm::dvec2 world_;
  glm::dvec2 centre_;
  glm::ivec2 pixels_{1};
  glm::dvec2 corner_{0};
  glm::dvec2 open_{1};  // the pixels that are not covered
  double zoom_ = 1;
};

}  // namespace balls
