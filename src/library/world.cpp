#include <cmath>

#include "core/parse.hpp"
#include "io/scene_file.hpp"
#include "io/snapshot.hpp"
#include "library/balls.hpp"
#include "setup/saving.hpp"
#include "setup/scaling.hpp"
#include "setup/start.hpp"

namespace balls {
namespace {

// Through the table of settings, which holds their ranges.
Settings settingsOf(const Box& box) {
  const Settings asked{.size = {box.width, box.height},
                       .boundary = box.periodic ? Boundary::periodic : Boundary::walls,
                       .gravity = box.gravity,
                       .restitution = box.restitution,
                       .friction = box.friction};
  Settings checked;
  for (const SettingSpec& setting : settingTable())
    inContext(setting.name, [&] { setting.assign(checked, setting.text(asked)); });
  return checked;
}

Scene sceneOf(const Box& box, const std::vector<Disc>& discs) {
  Scene scene;
  scene.name = "discs";
  scene.settings = settingsOf(box);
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
  Parts(Scene start, std::optional<std::size_t> number)
      : scene(std::move(start)), device(chooseDevice(number)), simulation(startScene(device, scene)) {}

  Scene scene;
  Device device;
  std::unique_ptr<Simulation> simulation;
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
  parts_->simulation->step(count);
}

void World::advanceTo(double time) {
  if (!std::isfinite(time) || time < parts_->simulation->time()) {
    throw Error("cannot advance to t = {} s from t = {} s", time, parts_->simulation->time());
  }
  parts_->simulation->advanceTo(time);
}

void World::resetAverages() {
  parts_->simulation->resetAverages();
}

Readings World::measure() {
  const Measurements now = parts_->simulation->measure();
  return {parts_->simulation->time(),
          now.balls,
          now.kineticEnergy,
          now.potentialEnergy,
          now.temperature,
          now.pressure,
          now.collisions};
}

std::vector<Disc> World::discs() const {
  std::vector<Disc> discs;
  for (const Ball& ball : parts_->simulation->balls()) {
    discs.push_back({ball.position.x, ball.position.y, ball.velocity.x, ball.velocity.y, ball.radius,
                     ball.mass, ball.spin, ball.id});
  }
  return discs;
}

void World::save(const std::filesystem::path& path) {
  saveSimulation(path, parts_->scene, *parts_->simulation);
}

}  // namespace balls
