#include "setup/start.hpp"

#include "core/parse.hpp"
#include "engine/limits.hpp"
#include "setup/placement.hpp"
#include "setup/population.hpp"

namespace balls {
namespace {

// Gives new places to the balls that a changed component has enclosed, or shut out.
void freeTrappedBalls(Simulation& simulation) {
  const Settings& settings = simulation.settings();
  const Obstacles obstacles(settings, simulation.components().standing(),
                            1.01 * simulation.system().state.sizes().maxRadius);
  std::vector<Ball> balls = simulation.balls();
  const auto isFree = [&](const Ball& ball) { return obstacles.hasRoom(ball.position, 0); };
  const std::span trapped(std::partition(balls.begin(), balls.end(), isFree), balls.end());
  if (trapped.empty()) return;
  Placer placer(settings, obstacles, balls.size(), simulation.steps());
  placer.occupy({balls.data(), trapped.data()});
  if (!placer.place(trapped, {{0, 0}, settings.size}, Layout::random, false))
    throw Error("that would leave no room for {} of the balls. Remove some first", trapped.size());
  replaceBalls(simulation, balls);
}

}  // namespace

void conform(Simulation& simulation, const Scene& scene) {
  const std::vector<Component>& old = simulation.components().list();
  const std::vector<Component>& wanted = scene.apparatus.components;
  bool mayTrap = false;
  for (std::size_t k = 0; k < wanted.size(); ++k) {
    if (k >= old.size() || wanted[k] != old[k])
      mayTrap |= wanted[k].isBarrier() && wanted[k].fill != Fill::flat &&
                 (wanted[k].outline().isPolygon() || wanted[k].fill == Fill::interior);
  }
  setSettings(simulation, scene.settings);
  setComponents(simulation, wanted);
  if (mayTrap && simulation.system().mayOverlap) freeTrappedBalls(simulation);
  setEmitters(simulation, scene.apparatus.emitters);
}

std::shared_ptr<const Snapshot> snapshotOf(Simulation& simulation) {
  const Apparatus apparatus{simulation.components().list(), simulation.system().emitters.list()};
  return std::make_shared<Snapshot>(Snapshot{simulation.settings(), apparatus, simulation.save()});
}

std::unique_ptr<Simulation> startScene(Device& device, const Scene& scene) {
  if (const Snapshot* saved = scene.snapshot.get()) {
    auto simulation =
        std::make_unique<Simulation>(device, saved->settings, std::span<const Ball>(), saved->apparatus);
    inContext("cannot resume the snapshot", [&] { simulation->restore(saved->state); });
    conform(*simulation, scene);
    return simulation;
  }
  BallFeatures features{.mixed = scene.groups.size() > 1,
                        .grouped = scene.groups.size() > 1,
                        .contacts = needsContacts(scene.settings),
                        .traced = !scene.apparatus.components.empty()};
  double overlap = 0;
  for (const Group& group : scene.groups) {
    overlap = std::max(overlap, group.overlap);
    features.mixed |= group.sizes.radius.low != group.sizes.radius.high;
    features.coloured |= group.paint != Paint::mixed;
  }
  requireRoom(device.info(), scene.count(), features);
  requirePartitionTakes(scene.settings.partition, scene.count());
  auto simulation = std::make_unique<Simulation>(device, scene.settings, populate(scene), scene.apparatus,
                                                 scene.laterGroup());
  // Overlaps that a run has left are part of its state.
  if (overlap > 0 && simulation->overlaps().worst <= overlap)
    simulation->edit([](System& system) { system.mayOverlap = false; });
  return simulation;
}

}  // namespace balls
