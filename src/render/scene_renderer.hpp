#pragma once

#include "render/ball_vertices.hpp"
#include "render/component_renderer.hpp"
#include "render/link_renderer.hpp"
#include "render/path_vertices.hpp"
#include "session/playback.hpp"

namespace balls {

/// Draws a playback's present moment into the bound framebuffer, for the window and for films alike.
class SceneRenderer {
 public:
  SceneRenderer(const DrawingDevice& drawing, Drawing balls)
      : vertices_(*drawing.device, drawing.shared, balls),
        paths_(*drawing.device, drawing.shared),
        links_(*drawing.device, drawing.shared) {}

  /// Runs genVertices into the VBO, `elapsed` real seconds after the last time.
  void genVertices(const Playback& playback, const Camera& camera, double elapsed);
  /// Draws the VBO as triangle fans, and on top the apparatus of `shown`, whose components stand as it says.
  void drawFans(const Playback& playback, const Camera& camera, Style style, const Scene& shown);

  /// The values at the ends of the colour map that was last used.
  [[nodiscard]] Range legend() const {
    if (isByField(look_.colouring)) return vertices_.field().range();
    return {look_.colouring == Colouring::tension ? -look_.topValue : 0, look_.topValue};
  }
  /// The balls that were last drawn as triangle fans.
  [[nodiscard]] std::uint32_t fans() const { return geometry_.fans; }

 private:
  BallVertices vertices_;
  PathVertices paths_;
  LinkRenderer links_;
  BallRenderer balls_;
  ComponentRenderer components_;
  Look look_;
  BallGeometry geometry_;
  double drawnTime_ = never;
};

}  // namespace balls
