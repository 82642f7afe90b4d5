#include "library/parts.hpp"

#include "core/stopwatch.hpp"
#include "io/snapshot.hpp"
#include "run/scene_request.hpp"

namespace balls {
namespace {

constexpr double sliceSeconds = 0.05;

}  // namespace

World::Parts::Parts(Scene scene, std::optional<std::size_t> number, std::shared_ptr<KernelTrust> kernels)
    : askedDevice(number), trust(std::move(kernels)), device(number, warnings) {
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
  if (isFirst) warnings.insert(warnings.end(), noted.begin(), noted.end());
}

void World::Parts::noteInputs(const std::filesystem::path& loaded) {
  if (isSnapshotPath(loaded)) inputs.snapshot = absolute(loaded);
  for (const std::filesystem::path& file : inputsOf({.load = loaded}, session->scene())) {
    if (!file.empty() && std::ranges::count(inputs.files, absolute(file)) == 0)
      inputs.files.push_back(absolute(file));
  }
}

void World::Parts::edit(const std::function<void(Design&, Simulation&, Duplicator&)>& change) {
  session->editDirectly(change);
  recipe.reset();
  sliceSteps = 1;
}

void World::Parts::advance(Goal goal) {
  if (goal.steps > 0 && simulation().time() < goal.time)
    beforeAdvance = simulation().observables().atLastEpoch();
  while (goal.steps > 0 && simulation().time() < goal.time) {
    recipe.reset();
    simulation().countImages();
    const Stopwatch watch;
    const std::uint64_t before = simulation().steps();
    session->advanceTo({std::min(goal.steps, sliceSteps), goal.time});
    const std::uint64_t made = simulation().steps() - before;
    goal.steps -= made;
    const double affordable = static_cast<double>(made) * sliceSeconds / std::max(watch.seconds(), 1e-9);
    sliceSteps = static_cast<std::uint64_t>(
        std::clamp(affordable, 1.0, 2.0 * static_cast<double>(std::max(made, sliceSteps / 2 + 1))));
    poll();
  }
}

void World::Parts::runSchedule(const RunLength& length) {
  recipe.reset();
  simulation().countImages();
  beforeAdvance = simulation().observables().atLastEpoch();
  session->reschedule(length);
  do {
    session->runOn(sliceSeconds);
    poll();
  } while (!session->schedule().finished());
}

}  // namespace balls
