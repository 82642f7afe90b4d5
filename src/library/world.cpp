// Opening, advancing, measuring and saving.
#include "io/scene_file.hpp"
#include "io/snapshot.hpp"
#include "library/parts.hpp"
#include "run/report.hpp"
#include "run/scene_request.hpp"

#include "readings/quantities.hpp"
#include "session/saving.hpp"

namespace balls {
namespace {

Scene sceneOf(const Box& box, const std::vector<Disc>& discs) {
  // As text, so that the ranges of a scene file hold.
  Scene scene = changed(
      {.name = "discs"},
      Set("world",
          fmt::format(
              "{{ size = '{}x{}', boundary = '{}', gravity = '{}', restitution = '{}', friction = '{}' }}",
              box.width, box.height, box.periodic ? "periodic" : "walls", box.gravity, box.restitution,
              box.friction)));
  Group& group = scene.groups.emplace_back();
  for (const Disc& disc : discs) {
    group.listed.push_back({.position = {disc.x, disc.y},
                            .velocity = {disc.vx, disc.vy},
                            .radius = static_cast<float>(disc.radius),
                            .mass = static_cast<float>(disc.mass),
                            .spin = static_cast<float>(disc.spin),
                            .id = static_cast<std::uint32_t>(group.count++)});
  }
  return scene;
}

}  // namespace

World::World(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
World::World(const Box& box, const std::vector<Disc>& discs, std::optional<std::size_t> device)
    : World(std::make_unique<Parts>(sceneOf(box, discs), device, Parts::trustOf(false))) {}
World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;
// In a forked process the driver cannot even be closed.
World::~World() {
  if (parts_ && isForked()) std::ignore = parts_.release();
}

World World::open(const std::string& scene, std::optional<std::uint64_t> count,
                  std::optional<std::size_t> device) {
  if (isSnapshotPath(scene) && count) throw Error("a snapshot has its own balls, so leave out the count");
  return from({.scene = scene, .count = count, .device = device});
}

World World::from(const Opening& opening) {
  SceneRequest request{.count = opening.count,
                       .changes = Set(opening.set),
                       .load = opening.load,
                       .loadFrame = opening.loadFrame};
  if (!opening.scene.empty() || opening.load.empty()) request.takeSceneWord(opening.scene);
  std::optional<Parts::Recipe> recipe;
  if (request.load.empty() && !request.loadFrame)
    recipe = {loadScene(opening.scene), request.count, request.changes};
  auto parts = std::make_unique<Parts>(
      recipe ? sceneFrom(recipe->scene, recipe->changes, recipe->count) : sceneFor(request), opening.device,
      Parts::trustOf(opening.trustKernels));
  parts->recipe = std::move(recipe);
  parts->noteInputs(request.load);
  return World(std::move(parts));
}

void World::set(const Changes& changes) {
  Parts& own = parts();
  if (own.recipe) {
    Set all = own.recipe->changes;
    all.values.insert(all.values.end(), changes.begin(), changes.end());
    own.start(sceneFrom(own.recipe->scene, all, own.recipe->count));
    own.recipe->changes = all;
    return;
  }
  const Set set(changes);
  if (set.has("world.packing"))
    throw Error(
        "the packing cannot change as a scene runs. Set it at the start, or change world.size or the radii");
  const std::vector<std::uint32_t> before = own.session->runner.design().firstIds;
  own.edit(SetInPlace{set});
  const std::vector<std::uint32_t>& after = own.session->runner.design().firstIds;
  for (std::size_t index = 0; index < std::min(before.size(), after.size()); ++index) {
    if (before[index] != after[index])
      own.warnings.push_back(
          fmt::format("The balls of group {} have been made anew, with new places and ids. To change them "
                      "where they are, write their velocities",
                      index));
  }
  own.noteInputs();
}

void World::step(std::uint64_t count) {
  parts().advance({.step = steps() + std::min(count, UINT64_MAX - steps())});
}

void World::advanceTo(double time) {
  const double now = this->time();
  if (time < now && isAbout(time, now)) return;
  if (!std::isfinite(time) || time < now) throw Error("cannot advance to t = {} s from t = {} s", time, now);
  parts().advance({.exactly = time});
}

void World::resetAverages() {
  parts().simulation().resetAverages();
  parts().beforeAdvance = {};
}

void World::setPoll(std::function<void()> poll) {
  parts().poll = poll ? std::move(poll) : [] {};
}

double World::time() const {
  return parts().simulation().time();
}

std::uint64_t World::steps() const {
  return parts().simulation().steps();
}

Box World::box() const {
  const Settings& world = parts().simulation().settings();
  return {world.size.x,  world.size.y,      world.boundary == Boundary::periodic,
          world.gravity, world.restitution, world.friction};
}

std::string World::report() {
  const Session& session = *parts().session;
  Json whole = runReport(session);
  whole["time"] = time() - session.simulation().averagesStart();
  whole.erase("ball_steps_per_second");
  return jsonText(whole);
}

std::vector<std::pair<std::string, double>> World::quantities(const std::vector<std::string>& keys) {
  Simulation& simulation = parts().simulation();
  const std::vector<Instrument>& instruments = parts().session->scene().instruments;
  const Sample sample = sampleBetween(parts().beforeAdvance, simulation.measure(), time());
  requireBallsSoFar(simulation, keys);
  const std::vector<Measured> all =
      QuantityMeter(parts().impulsesBeforeAdvance).read(simulation, instruments, sample, keys);
  const bool areKnown = std::ranges::count(findQuantities(all, keys), nullptr) == 0;
  std::vector<std::pair<std::string, double>> values;
  for (const Measured* own :
       findQuantities(all, areKnown ? keys : resolveQuantities(simulation, instruments, keys)))
    values.emplace_back(own->column.key, own->value);
  return values;
}

std::vector<std::string> World::takeWarnings() {
  for (const Warning& warning : parts().simulation().takeNewWarnings())
    parts().warnings.push_back(warning.message);
  return std::exchange(parts().warnings, {});
}

Readings World::measure() {
  const Measurements now = parts().simulation().measure();
  return {time(),          now.balls,    now.kineticEnergy, now.potentialEnergy,
          now.temperature, now.pressure, now.collisions};
}

std::vector<Disc> World::discs() const {
  std::vector<Disc> discs;
  for (const Ball& ball : parts().simulation().balls()) {
    discs.push_back({ball.position.x, ball.position.y, ball.velocity.x, ball.velocity.y, ball.radius,
                     ball.mass, ball.spin, ball.id});
  }
  return discs;
}

void World::save(const std::filesystem::path& path) {
  if (path.empty()) throw Error("expected a file's name, but it is empty");
  const OutputClaim claim({.save = path}, parts().inputs);
  savePresent(*parts().session, path, parts().warn());
}

}  // namespace balls
