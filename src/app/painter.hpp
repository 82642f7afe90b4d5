#pragma once

#include "app/player.hpp"
#include "render/component_renderer.hpp"

namespace balls {

/// Draws a player's present moment into the bound framebuffer, for the window and for films alike.
class Painter {
 public:
  explicit Painter(const DrawingDevice& drawing) : vertices_(*drawing.device, drawing.shared) {}

  /// A `preview` is drawn among the components.
  void paint(const Player& player, const Camera& camera, const Style& style,
             const std::optional<Component>& preview = {}) {
    const Simulation& simulation = player.simulation();
    const Look look = player.look();
    const double time = simulation.time() - look.lag;
    const BallGeometry geometry = vertices_.generate(simulation, player.measurements(), camera, look);
    balls_.draw(geometry, camera, simulation.settings(), style, std::exchange(paintedTime_, time) != time);
    Apparatus apparatus{simulation.components().standing(), player.scene().apparatus.emitters};
    if (preview) apparatus.components.push_back(*preview);
    components_.draw(apparatus, camera, simulation.settings(), style.uiScale);
    legend_ = look.colouring >= Colouring::flow ? vertices_.field().range() : Range{0, look.topValue};
  }

  /// The values at the ends of the colour map that was last used.
  [[nodiscard]] Range legend() const { return legend_; }

 private:
  BallVertices vertices_;
  BallRenderer balls_;
  ComponentRenderer components_;
  double paintedTime_ = 0;
  Range legend_;
};

}  // namespace balls
