#pragma once

#include "app/path_vertices.hpp"
#include "app/player.hpp"
#include "render/component_renderer.hpp"

namespace balls {

/// Draws a player's present moment into the bound framebuffer, for the window and for films alike.
class Painter {
 public:
  explicit Painter(const DrawingDevice& drawing)
      : vertices_(*drawing.device, drawing.shared), paths_(*drawing.device, drawing.shared) {}

  /// A `preview` is drawn among the components.
  void paint(const Player& player, const Camera& camera, const Style& style,
             const std::optional<Component>& preview = {});

  /// The values at the ends of the colour map that was last used.
  [[nodiscard]] Range legend() const { return legend_; }

 private:
  BallVertices vertices_;
  PathVertices paths_;
  BallRenderer balls_;
  ComponentRenderer components_;
  double paintedTime_ = 0;
  Range legend_;
};

}  // namespace balls
