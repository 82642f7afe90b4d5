#pragma once

#include <map>

#include "render/ball_renderer.hpp"
#include "render/liquid/liquid_picture.hpp"

namespace balls {

/// Draws liquids as one body, over the backdrop and as if behind the ordinary balls.
class LiquidRenderer {
 public:
  LiquidRenderer(Device& device, bool shared, bool isLive) : picture_(device, shared, isLive) {}

  void generate(const FrameState& frame, const Camera& camera, double lag,
                const Buffer<std::uint32_t>& tints) {
    geometry_ = picture_.generate(frame, camera, lag, tints);
  }
  /// For motion blur: adds what was last generated to the next picture.
  void expose(const Camera& camera);
  /// What draw() will not paint over.
  [[nodiscard]] Patches uncovered(const Camera& camera) const {
    return exposures_ > 0 ? Patches(camera.pixels()) : geometry_.uncovered;
  }
  /// Straight after BallRenderer::develop(). `balls` is null if the picture has none.
  void draw(const Camera& camera, const Scene& scene, const Style& style, const BallRenderer* balls);

 private:
  const Shader& use(const std::string& defines, const BallRenderer* balls);
  void drawTiles(const Camera& camera, const std::string& defines, const BallRenderer* balls);
  void uploadPictures();

  LiquidPicture picture_;
  LiquidGeometry geometry_;
  std::map<std::string, Shader> shaders_;  // by their defines
  PatchRenderer patches_;
  std::array<GlFramebuffer, 2> pictures_;
  GlFramebuffer moments_;
  Style style_;  // of the last picture
  int exposures_ = 0;
};

}  // namespace balls
