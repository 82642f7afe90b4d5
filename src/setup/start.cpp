#include "setup/start.hpp"

#include "physics/limits.hpp"
#include "setup/population.hpp"

namespace balls {

std::unique_ptr<Simulation> startScene(Device& device, const Scene& scene) {
  BallFeatures features{.mixed = scene.groups.size() > 1, .contacts = needsContacts(scene.settings)};
  for (const Group& group : scene.groups) {
    features.mixed |= group.radius.low != group.radius.high;
    features.coloured |= group.paint != Paint::mixed;
  }
  requireRoom(device.info(), scene.count(), features);
  requirePartitionTakes(scene.settings.partition, scene.count());
  return std::make_unique<Simulation>(device, scene.settings, populate(scene));
}

}  // namespace balls
