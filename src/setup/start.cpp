#include "setup/start.hpp"

#include "core/parse.hpp"
#include "core/waiting.hpp"
#include "engine/bodies/readings.hpp"
#include "engine/colliders/succession.hpp"
#include "engine/limits.hpp"
#include "engine/matter/link_edits.hpp"
#include "engine/storage/columns.hpp"
#include "engine/system.hpp"
#include "io/kernel_trust.hpp"
#include "setup/liquid/filling.hpp"
#include "setup/population.hpp"
#include "setup/trapped.hpp"

namespace balls {

// Has a new simulation count periodic images on from those of the scene's listed balls. `balls` are what
// populate() gave it. One that was listed beyond the world starts in the image that it lay in.
static void carryOnImages(Simulation& simulation, const Scene& scene, std::span<const Ball> balls) {
  const glm::dvec2 size = scene.settings.size;
  const auto hasImages = [&](const Group& group) {
    return !group.images.empty() || std::ranges::any_of(group.listed, [&](const Ball& ball) {
      return ball.position != glm::clamp(ball.position, glm::dvec2(0), size);
    });
  };
  if (scene.settings.boundary == Boundary::walls || std::ranges::none_of(scene.groups, hasImages)) return;
  std::vector<std::pair<std::uint32_t, glm::dvec2>> unwrapped;
  unwrapped.reserve(balls.size());
  for (const Group& group : scene.groups) {
    // They no longer match once a ball has been added or removed.
    const bool isCounted = group.images.size() == group.count;
    for (std::size_t k = 0; k < group.count; ++k) {
      const Ball& ball = balls[unwrapped.size()];
      unwrapped.emplace_back(
          ball.id, ball.position + (isCounted ? glm::dvec2(group.images[k]) * size : glm::dvec2(0)));
    }
  }
  const auto idOf = [](const auto& entry) { return entry.first; };
  if (!std::ranges::is_sorted(unwrapped, {}, idOf)) std::ranges::sort(unwrapped, {}, idOf);
  // A ball on the seam may have been rounded to either side of it.
  std::vector<double> stored(2 * balls.size());
  readPositions(simulation.store(), stored);
  std::vector<glm::ivec2> images(balls.size());
  for (std::size_t k = 0; k < images.size(); ++k) {
    const glm::dvec2 away = unwrapped[k].second - glm::dvec2(stored[2 * k], stored[2 * k + 1]);
    images[k] = glm::clamp(glm::round(away / size), -1e8, 1e8);
  }
  simulation.countImagesFrom(images);
}

void conform(Simulation& simulation, const Scene& scene) {
  admitKernels(scene);
  const std::vector<Component>& wanted = scene.apparatus.components;
  const std::vector<std::size_t> changed = newComponents(simulation.components().list(), wanted);
  setSettings(simulation, scene.settings);
  setComponents(simulation, wanted);
  if (simulation.mayOverlap()) freeTrappedBalls(simulation, changed);
  setEmitters(simulation, scene.apparatus.emitters);
  setJoints(simulation, scene.apparatus.joints);
  setFields(simulation, scene.apparatus.forceFields);
  setMatter(simulation, scene.matter());
}

std::shared_ptr<const Snapshot> snapshotOf(Simulation& simulation) {
  const Apparatus apparatus{simulation.components().list(), simulation.emitters().list(),
                            simulation.mechanism().joints, simulation.forceFields()};
  return std::make_shared<Snapshot>(Snapshot{simulation.settings(), apparatus, simulation.save(),
                                             simulation.matter(), simulation.links().list()});
}

std::unique_ptr<Simulation> startScene(Device& device, const Scene& scene) {
  admitKernels(scene);
  if (const Snapshot* saved = scene.snapshot.get()) {
    auto simulation = std::make_unique<Simulation>(device, saved->settings, std::span<const Ball>(),
                                                   saved->apparatus, 0, saved->matter);
    inContext("cannot resume the snapshot", [&] { simulation->restore(saved->state, saved->links); });
    conform(*simulation, scene);
    setLinks(*simulation, scene.links);
    return simulation;
  }
  BallFeatures features{
      .mixed = scene.groups.size() > 1,
      .grouped = scene.groups.size() > 1,
      .contacts = needsContacts(scene.settings),
      .traced = !scene.apparatus.components.empty(),
      .hasForces =
          !scene.links.empty() || scene.settings.gravitation != 0 || !scene.apparatus.forceFields.empty() ||
          std::ranges::any_of(scene.pairs, [](const PairRule& rule) { return rule.hasPotential(); })};
  double overlap = 0;
  for (const Group& group : scene.groups) {
    overlap = std::max(overlap, group.overlap);
    features.mixed |= group.sizes.radius.low != group.sizes.radius.high;
    features.hasLiquid |= group.material.liquid.has_value();
    features.hasForces |= features.hasLiquid;
    features.coloured |= group.paint != Paint::mixed;
  }
  requireRoom(device.info(), scene.count(), features);
  requirePartitionTakes(scene.settings.partition, scene.count());
  const std::vector<Ball> balls =
      attendant != nullptr ? awaited("Placing the balls", std::bind_front(populate, scene)) : populate(scene);
  auto simulation = std::make_unique<Simulation>(device, scene.settings, balls, scene.apparatus,
                                                 scene.laterGroup(), scene.matter());
  requireBodiesApart(*simulation);
  weighLiquids(*simulation);
  carryOnImages(*simulation, scene, balls);
  setLinks(*simulation, scene.links);
  // Overlaps that a run has left are part of its state.
  if (overlap > 0 && simulation->overlaps().worst <= overlap)
    simulation->edit([](System& system) { system.state.mayOverlap = false; });
  return simulation;
}

}  // namespace balls
