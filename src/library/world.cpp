#include <cmath>

#include "core/parse.hpp"
#include "io/scene_file.hpp"
#include "io/snapshot.hpp"
#include "library/balls.hpp"
#include "session/session.hpp"
#include "setup/scaling.hpp"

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

struct World::Parts {
  Parts(Scene scene, std::optional<std::size_t> number)
      : device(chooseDevice(number)), session(device, std::move(scene)) {}

  Device device;
  Session session;
  Simulation& simulation = session.simulation();
};

World::World(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
World::World(const Box& box, const std::vector<Disc>& discs, std::optional<std::size_t> device)
    : World(std::make_unique<Parts>(sceneOf(box, discs), device)) {}
World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

World World::open(const std::string& scene, std::optional<std::uint64_t> count,
                  std::optional<std::size_t> device) {
  if (isSnapshotPath(scene) && count) throw Error("a snapshot has its own balls, so leave out the count");
  return World(std::make_unique<Parts>(
      isSnapshotPath(scene) ? readSnapshot(scene) : scaled(loadScene(scene), {.count = count}), device));
}

void World::step(std::uint64_t count) {
  parts_->session.advanceTo({.steps = count});
}

void World::advanceTo(double time) {
  if (!std::isfinite(time) || time < parts_->simulation.time()) {
    throw Error("cannot advance to t = {} s from t = {} s", time, parts_->simulation.time());
  }
  parts_->session.advanceTo({.time = time});
}

void World::resetAverages() {
  parts_->simulation.resetAverages();
}

Readings World::measure() {
  const Measurements now = parts_->simulation.measure();
  return {parts_->simulation.time(), now.balls,    now.kineticEnergy, now.potentialEnergy,
          now.temperature,           now.pressure, now.collisions};
}

std::vector<Disc> World::discs() const {
  std::vector<Disc> discs;
  for (const Ball& ball : parts_->simulation.balls()) {
    discs.push_back({ball.position.x, ball.position.y, ball.velocity.x, ball.velocity.y, ball.radius,
                     ball.mass, ball.spin, ball.id});
  }
  return discs;
}

void World::save(const std::filesystem::path& path) {
  parts_->session.save(path);
}

}  // namespace balls
