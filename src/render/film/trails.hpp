#pragma once

#include <array>
#include <optional>

#include "render/camera.hpp"
#include "render/gl.hpp"

namespace balls {

/// The fading light of earlier frames.
class Trails {
 public:
  /// Adds the light that is bound as texture 0, times `exposure`, and keeps that share of the old. Binds its
  /// own framebuffer, and leaves the trails as texture 1.
  void add(const Camera& camera, float exposure, double kept, bool moved);
  void clear() { camera_.reset(); }

 private:
  Shader shader_{"compose", "trail"};
  std::array<GlFramebuffer, 2> copies_;
  std::size_t newest_ = 0;
  std::optional<Camera> camera_;
};

}  // namespace balls
