#include "app/painter.hpp"

namespace balls {

void Painter::paint(const Player& player, const Camera& camera, const Style& style,
                    const std::optional<Component>& preview) {
  const Simulation& simulation = player.simulation();
  const Look look = player.look();
  const double time = simulation.time() - look.lag;
  BallGeometry geometry = vertices_.generate(simulation, player.measurements(), camera, look);
  fans_ = geometry.fans;
  paths_.generate(player.events(), simulation.settings(), camera, time, geometry);
  if (time < paintedTime_ || time == 0) balls_.clearTrails();
  balls_.draw(geometry, camera, simulation.settings(), style, std::exchange(paintedTime_, time) != time);
  Apparatus apparatus{simulation.components().standing(), player.scene().apparatus.emitters};
  if (preview) apparatus.components.push_back(*preview);
  components_.draw(apparatus, camera, simulation.settings(), style.uiScale);
  legend_ = look.colouring >= Colouring::flow ? vertices_.field().range() : Range{0, look.topValue};
}

}  // namespace balls
