#include "library/parts.hpp"

#include "engine/colliders/components.hpp"
#include "engine/measure/gauge.hpp"
#include "io/snapshot.hpp"
#include "run/device_choice.hpp"
#include "run/scene_request.hpp"

namespace balls {

World::Parts::Parts(Scene scene, std::optional<std::size_t> number, std::shared_ptr<KernelTrust> kernels)
    : askedDevice(number), trust(std::move(kernels)), device(number, featuresToCheck(scene), warnings) {
  start(std::move(scene));
}

World::Parts& World::parts() const {
  requireUnforked();
  return *parts_;
}

void World::Parts::start(Scene scene) {
  const std::vector<std::string> noted = scene.warnings;
  const bool isFirst = !session;
  scene.trust = trust;
  session = std::make_unique<Session>(*device, std::move(scene));
  noteInputs();
  simulation().countImages();
  stepsAtStart = simulation().steps();
  beforeAdvance = {};
  impulsesBeforeAdvance = {};
  if (isFirst) warnings.insert(warnings.end(), noted.begin(), noted.end());
}

void World::Parts::noteInputs(const std::filesystem::path& loaded) {
  if (isSnapshotPath(loaded)) inputs.snapshot = absolute(loaded);
  for (const std::filesystem::path& file : inputsOf({.load = loaded}, session->scene())) {
    if (!file.empty() && std::ranges::count(inputs.files, absolute(file)) == 0)
      inputs.files.push_back(absolute(file));
  }
}

void World::Parts::edit(Command command) {
  session->apply(std::move(command));
  recipe.reset();
}

void World::Parts::advance(Until until, const std::optional<RunLength>& length) {
  constexpr double sliceSeconds = 0.05;
  Runner& runner = session->runner;
  if (!length && until.isReached(simulation())) return;
  recipe.reset();
  simulation().countImages();
  averageGauges(simulation(), session->scene().instruments);
  beforeAdvance = simulation().measuredAtLastEpoch();
  impulsesBeforeAdvance = simulation().components().empty()
                              ? Impulses()
                              : impulsesOf(simulation(), simulation().components().readings());
  if (std::exchange(isScheduled, length.has_value()) || length)
    runner.reschedule(length.value_or(RunLength()));
  until.budget = sliceSeconds;
  do {
    runner.advance(until);
    poll();
    simulation().countImages();  // a timeline may have made the world periodic
  } while (!runner.schedule().finished() && !until.isReached(simulation()));
}

}  // namespace balls
