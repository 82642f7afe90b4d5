#include "setup/liquid/filling.hpp"

#include <map>

#include "engine/system.hpp"
#include "setup/liquid/basin.hpp"
#include "setup/patterns.hpp"

namespace balls {
namespace {

// The particles of one group.
struct Layer {
  Region bounds = Region::none();
  double density = 0, spacing = 0;
  double above = 0;  // N/m: the pressure of the layers that lie on it
  bool isBorne = false;

  [[nodiscard]] bool liesOn(const Layer& other) const {
    return std::abs(bounds.low.y - other.bounds.high.y) < spacing + other.spacing &&
           bounds.high.y > other.bounds.high.y && bounds.low.x < other.bounds.high.x &&
           other.bounds.low.x < bounds.high.x;
  }
  [[nodiscard]] double pressureAt(double y, double gravity) const {
    return above + density * gravity * (bounds.high.y + spacing / 2 - y);
  }
};

std::map<std::uint16_t, Layer> layersOf(const Simulation& simulation, std::span<const Ball> balls) {
  const Settings& world = simulation.settings();
  std::map<std::uint16_t, Layer> layers;
  for (const Ball& ball : balls) {
    if (!simulation.isLiquid(ball)) continue;
    Layer& layer = layers[ball.group];
    layer = {layer.bounds.with(ball.position), ball.mass / discArea(ball.radius),
             LIQUID_SPACING * ball.radius};
  }
  const Obstacles obstacles(world, simulation.components().standing(), simulation.sizes().maxRadius);
  for (const Ball& ball : balls) {
    const auto found = layers.find(ball.group);
    if (found == layers.end() || ball.position.y > found->second.bounds.low.y + found->second.spacing)
      continue;
    const glm::dvec2 below = ball.position - glm::dvec2(0, ball.radius);
    found->second.isBorne |=
        (below.y < ball.radius && !world.isPeriodic(1)) || !obstacles.hasRoom(below, ball.radius);
  }
  std::vector<Layer*> rising;
  rising.reserve(layers.size());
  for (auto& [group, layer] : layers) rising.push_back(&layer);
  std::ranges::stable_sort(rising, {}, [](const Layer* layer) { return layer->bounds.high.y; });
  for (Layer* upper : rising) {
    for (const Layer* lower : rising) upper->isBorne |= lower->isBorne && upper->liesOn(*lower);
  }
  for (auto upper = rising.rbegin(); upper != rising.rend(); ++upper) {
    for (Layer* lower : rising) {
      if ((*upper)->liesOn(*lower))
        lower->above = (*upper)->pressureAt((*upper)->bounds.low.y - (*upper)->spacing / 2, world.gravity);
    }
  }
  return layers;
}

}  // namespace

void fillLiquids(const Scene& scene, std::span<const std::span<Ball>> members) {
  // Particles that are all alike are quicker, and this much makes a volume wrong by 1% at most.
  constexpr double sameRadius = 0.005;
  for (std::size_t index = 0; index < members.size(); ++index) {
    const Group& group = scene.groups[index];
    if (!group.isFilled() || group.count == 0) continue;
    const Region region = group.region.value_or(Region{{0, 0}, scene.settings.size});
    Basin basin(scene.settings, region, scene.apparatus.components,
                LIQUID_SPACING * group.usualParticle(scene.settings).radius,
                outlineWithin(group.stencil, region));
    std::optional<double> usual;
    for (std::size_t other = 0; other < members.size(); ++other) {
      if (other >= index && scene.groups[other].isFilled()) continue;
      const bool isLiquid = scene.groups[other].material.liquid.has_value();
      const Region beside = scene.groups[other].region.value_or(region);
      const glm::dvec2 shared = glm::min(beside.high, region.high) - glm::max(beside.low, region.low);
      if (!scene.groups[other].isFilled() || std::min(shared.x, shared.y) > 0) {
        for (const Ball& ball : members[other]) basin.avoid(ball, isLiquid);
      }
      if (isLiquid && !usual && !members[other].empty()) usual = members[other].front().radius;
    }
    double radius =
        inContext(group.name.empty() ? fmt::format("group {}", index) : fmt::format("group '{}'", group.name),
                  [&] { return basin.fill(members[index]); });
    if (usual && std::abs(radius - *usual) < sameRadius * radius) radius = *usual;
    for (Ball& ball : members[index]) {
      ball.radius = static_cast<float>(radius);
      ball.mass = group.sizes.massAt(ball.radius);
    }
  }
}

void weighLiquids(Simulation& simulation) {
  const double gravity = simulation.settings().gravity;
  if (!simulation.hasLiquid() || !(gravity > 0)) return;
  const std::vector<Ball> balls = simulation.store().readSlots(0, simulation.count(), simulation.nextStep());
  const std::map<std::uint16_t, Layer> layers = layersOf(simulation, balls);
  std::vector<layout::Flow> flows(balls.size());
  for (std::size_t slot = 0; slot < balls.size(); ++slot) {
    const auto found = layers.find(balls[slot].group);
    if (found != layers.end() && found->second.isBorne)
      flows[slot].stored = static_cast<float>(found->second.pressureAt(balls[slot].position.y, gravity));
  }
  simulation.edit([&](const System& system) { system.state.balls.buffers().flows.write(flows); });
}

void liftTrappedLiquid(Simulation& simulation, std::span<const Component> standing) {
  const Settings& world = simulation.settings();
  const double radius = simulation.materials().attraction().liquid.radius, spacing = LIQUID_SPACING * radius;
  const Obstacles obstacles(world, standing, radius);
  simulation.edit([&](System& system) {
    const std::vector<Ball> balls =
        simulation.store().readSlots(0, simulation.count(), simulation.nextStep());
    std::vector<std::uint32_t> slots;
    Region around = Region::none();
    for (std::uint32_t slot = 0; slot < balls.size(); ++slot) {
      if (!simulation.isLiquid(balls[slot]) || obstacles.hasRoom(balls[slot].position, 0)) continue;
      slots.push_back(slot);
      around = around.with(balls[slot].position);
    }
    if (slots.empty()) return;
    // First above the component, and else anywhere.
    const double aside = around.size().x / 2 + spacing;
    const Region above{{std::max(around.low.x - aside, 0.0), around.low.y},
                       {std::min(around.high.x + aside, world.size.x), world.size.y}};
    for (const Region& region : {above, Region{{0, 0}, world.size}}) {
      Basin basin(world, region, standing, spacing);
      for (const Ball& ball : balls) basin.avoid(ball, simulation.isLiquid(ball));
      const Points places = basin.lowestPlaces(slots.size(), radius);
      if (places.size() < slots.size()) continue;
      std::vector<layout::int2> ticks(places.size());
      std::ranges::transform(places, ticks.begin(),
                             [&](glm::dvec2 place) { return simulation.ticks().fromMetres(place); });
      return system.moveSlots(slots, ticks);
    }
    throw Error("that would leave no room for the liquid. Remove some first");
  });
}

}  // namespace balls
