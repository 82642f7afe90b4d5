#pragma once

#include "app/path_vertices.hpp"
#include "app/player.hpp"
#include "render/component_renderer.hpp"

namespace balls {

/// Draws a player's present moment into the bound framebuffer, for the window and for films alike.
class Painter {
 public:
  Painter(const DrawingDevice& drawing, Drawing balls)
      : vertices_(*drawing.device, drawing.shared, balls), paths_(*drawing.device, drawing.shared) {}

  /// A `preview` is drawn among the components.
  void paint(const Player& player, const Camera& camera, const Style& style,
             const std::optional<Component>& preview = {});

  /// The values at the ends of the colour map that was last used.
  [[nodiscard]] Range legend() const { return legend_; }
  /// The balls that were last drawn as triangle fans.
  [[nodiscard]] std::uint32_t fans() const { return fans_; }

 private:
  BallVertices vertices_;
  PathVertices paths_;
  BallRenderer balls_;
  ComponentRenderer components_;
  double paintedTime_ = 0;
  Range legend_;
  std::uint32_t fans_ = 0;
};

}  // namespace balls
