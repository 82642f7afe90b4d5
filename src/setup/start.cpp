#include "setup/start.hpp"

#include "core/parse.hpp"
#include "engine/limits.hpp"
#include "setup/population.hpp"

namespace balls {

std::unique_ptr<Simulation> startScene(Device& device, const Scene& scene) {
  if (scene.state) {
    auto simulation =
        std::make_unique<Simulation>(device, scene.settings, std::span<const Ball>(), scene.apparatus);
    inContext("cannot resume the snapshot", [&] { simulation->restore(*scene.state); });
    if (scene.changedSettings) simulation->change(*scene.changedSettings);
    return simulation;
  }
  BallFeatures features{.mixed = scene.groups.size() > 1,
                        .grouped = scene.groups.size() > 1,
                        .contacts = needsContacts(scene.settings),
                        .traced = !scene.apparatus.components.empty()};
  for (const Group& group : scene.groups) {
    features.mixed |= group.radius.low != group.radius.high;
    features.coloured |= group.paint != Paint::mixed;
  }
  requireRoom(device.info(), scene.count(), features);
  requirePartitionTakes(scene.settings.partition, scene.count());
  return std::make_unique<Simulation>(device, scene.settings, populate(scene), scene.apparatus);
}

}  // namespace balls
