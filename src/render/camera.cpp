#include "render/camera.hpp"

#include <algorithm>
#include <glm/common.hpp>

namespace balls {

void Camera::resize(glm::ivec2 pixels, int covered) {
  pixels_ = glm::max(pixels, 1);
  open_ = glm::max(pixels - glm::ivec2(covered, 0), 1);
}

void Camera::fit() {
  centre_ = world_ / 2.0;
  zoom_ = 1;
}

double Camera::pixelsPerMetre() const {
  constexpr double filled = 0.96;
  const glm::dvec2 fitted = open_ / world_;
  return filled * zoom_ * std::min(fitted.x, fitted.y);
}

void Camera::pan(glm::dvec2 pixels) {
  // The world cannot be lost: its edge stops at the edge of the picture, less a little.
  const glm::dvec2 slack = 0.45 * open_ / pixelsPerMetre();
  centre_ = glm::clamp(centre_ - pixels / pixelsPerMetre(), -slack, world_ + slack);
}

void Camera::zoomAbout(glm::dvec2 pixel, double factor, double finestDetail) {
  const glm::dvec2 point = toMetres(pixel);
  zoom_ = std::clamp(zoom_ * factor, 0.25, std::max(8.0, std::max(world_.x, world_.y) / finestDetail));
  pan(pixel - toPixels(point));
}

glm::dvec2 Camera::toPixels(glm::dvec2 metres) const {
  return (metres - centre_) * pixelsPerMetre() + open_ / 2.0;
}

glm::dvec2 Camera::toMetres(glm::dvec2 pixel) const {
  return (pixel - open_ / 2.0) / pixelsPerMetre() + centre_;
}

}  // namespace balls
