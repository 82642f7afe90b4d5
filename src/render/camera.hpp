#pragma once

#include <glm/vec2.hpp>

namespace balls {

/// Maps metres to pixels. Pixels count from the picture's lower left.
class Camera {
 public:
  explicit Camera(glm::dvec2 worldSize) : world_(worldSize), centre_(worldSize / 2.0) {}

  /// The view keeps its centre, and its zoom relative to the fitted view.
  /// `covered` pixels on the right lie under a panel.
  void resize(glm::ivec2 pixels, int covered = 0);
  void lookAt(glm::dvec2 point) { centre_ = point; }
  void fit();
  void pan(glm::dvec2 pixels);
  /// Keeps the point under `pixel` still. Stops when `finestDetail` metres fill the picture.
  void zoomAbout(glm::dvec2 pixel, double factor, double finestDetail);

  [[nodiscard]] glm::dvec2 toPixels(glm::dvec2 metres) const;
  [[nodiscard]] glm::dvec2 toMetres(glm::dvec2 pixel) const;
  [[nodiscard]] double pixelsPerMetre() const;
  [[nodiscard]] glm::dvec2 centre() const { return centre_; }
  [[nodiscard]] glm::ivec2 pixels() const { return pixels_; }
  bool operator==(const Camera&) const = default;

 private:
  glm::dvec2 world_;
  glm::dvec2 centre_;
  glm::ivec2 pixels_{1};
  glm::dvec2 open_{1};  // the pixels that are not covered
  double zoom_ = 1;
};

}  // namespace balls
