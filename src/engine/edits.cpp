#include "engine/edits.hpp"

#include "engine/limits.hpp"
#include "engine/matter/upkeep.hpp"
#include "engine/storage/columns.hpp"

namespace balls {
namespace {

constexpr const char* queries = "edits/queries.cl";

std::optional<std::uint32_t> slotOf(const System& system, std::uint32_t id) {
  system.answer.set(0, NO_BALL);
  system.run(queries, "findSlot", id, system.answer);
  const std::uint32_t slot = system.answer.get(0);
  return slot == NO_BALL ? std::nullopt : std::optional(slot);
}

void dropErased(Simulation& simulation, System& system) {
  const std::uint64_t alive = simulation.observables().read(system).values.balls;
  system.removedByHand += system.state.count() - alive;
  system.dropEmptySlots(alive);
}

}  // namespace

void applyEdit(Simulation& simulation, const Hold& hold) {
  if (hold.targets.empty() && !simulation.components().anyHeld()) return;
  simulation.edit([&](System& system) {
    Components& components = system.stepper.components();
    for (const auto& [index, origin] : hold.targets) components.hold(index, origin, hold.pace);
    if (!hold.targets.empty()) return;
    components.release();
    system.emitters.avoid(components.withoutBroken());
  });
}

void applyEdit(Simulation& simulation, const Brush& brush) {
  simulation.edit([&](System& system) {
    system.run(queries, "applyBrush",
               layout::Brush{system.state.ticks().fromMetres(brush.centre), static_cast<float>(brush.radius),
                             static_cast<float>(brush.pull), static_cast<float>(brush.scale),
                             static_cast<float>(brush.jiggle), brush.erase ? 1U : 0U,
                             static_cast<float>(brush.heat)});
    if (brush.erase) dropErased(simulation, system);
  });
}

void applyEdit(Simulation& simulation, Pour pour) {
  simulation.edit([&](System& system) {
    // Its random numbers are those of an emitter with a longer past than any scene's.
    pour.emitter.rate = static_cast<double>(pour.count);
    pour.emitter.past =
        Emitter::longestPast + static_cast<double>(system.state.nextId() + simulation.steps());
    Emitters once(system.settings, {system.components().standing(), {pour.emitter}});
    std::vector<Ball> born = system.emitFrom(once, 1);
    requireValid(system.settings, born);
    if (!born.empty()) system.append(std::move(born));
  });
}

void applyEdit(Simulation& simulation, const Place& place) {
  simulation.edit([&](System& system) {
    const auto slot = slotOf(system, place.id);
    if (!slot) return;
    const BallBuffers& buffers = system.state.buffers();
    buffers.velocities.set(*slot, toFloat2(place.velocity));
    if (!place.position) return;
    const layout::int2 ticks = system.state.ticks().fromMetres(*place.position);
    buffers.positions.set(*slot, ticks);
    if (system.state.features().traced) buffers.previousPositions.set(*slot, ticks);
    system.stepper.broadphase().sort(system.state, system.nextStep());
    system.mayOverlap = true;
    followMovedBalls(system, {place.id});
  });
}

void setSettings(Simulation& simulation, const Settings& settings) {
  const System& now = simulation.system();
  if (settings == now.settings) return;
  if (settings.size != now.settings.size || settings.boundary != now.settings.boundary) {
    throw Error("the size and the boundary of a running simulation cannot change. Start a new one");
  }
  BallFeatures features = now.state.features();
  features.contacts = true;
  if (needsContacts(settings)) requireRoom(now.device->info(), simulation.count(), features);
  requirePartitionTakes(settings.partition, simulation.count());
  simulation.edit([&](System& system) {
    system.emitters.setSeed(settings.seed);
    if (std::exchange(system.settings, settings).partition != settings.partition) system.partition();
  });
}

void setEdges(Simulation& simulation, glm::dvec2 size, Boundary boundary) {
  Settings world = simulation.settings();
  if (std::tie(world.size, world.boundary) == std::tie(size, boundary)) return;
  std::tie(world.size, world.boundary) = std::tie(size, boundary);
  std::vector<Ball> balls = simulation.balls();
  for (Ball& ball : balls) {
    for (int axis = 0; axis < 2; ++axis) {
      double& at = ball.position[axis];
      if (!world.isPeriodic(axis))
        at = std::min(at * std::min(1.0, size[axis] / simulation.settings().size[axis]), size[axis]);
    }
  }
  requireValid(world, balls);
  simulation.edit([&](System& system) {
    Components components(*system.device, world, system.components().list());
    components.inherit(system.components());
    Emitters emitters(world, {components.withoutBroken(), system.emitters.list()});
    emitters.inherit(system.emitters, simulation.time());
    Links& links = system.stepper.links;
    const std::vector<Tie> ties = links.ties(system.state.ticks());
    system.settings = world;
    system.emitters = std::move(emitters);
    system.stepper.setComponents(std::move(components));
    system.fill(balls);
    links.assign(links.list(), ties, system.state.ticks());
  });
}

void setComponents(Simulation& simulation, const std::vector<Component>& components) {
  if (simulation.repaint([&](System& system) { return system.stepper.components().repaint(components); }))
    return;
  simulation.edit([&](System& system) {
    Components fresh(*system.device, system.settings, components);
    system.mayOverlap |= !fresh.inherit(system.components());
    if (!fresh.empty()) system.state.addPreviousPositions();
    // Without components, nothing has kept the previous positions up to date.
    if (const BallBuffers& buffers = system.state.buffers(); system.components().empty())
      buffers.previousPositions.copyBytesFrom(buffers.positions, simulation.count() * sizeof(layout::int2));
    system.emitters.avoid(fresh.withoutBroken());
    system.stepper.setComponents(std::move(fresh));
  });
}

void setEmitters(Simulation& simulation, const std::vector<Emitter>& emitters) {
  if (simulation.repaint([&](System& system) { return system.emitters.repaint(emitters); })) return;
  Emitters fresh(simulation.settings(), {simulation.components().withoutBroken(), emitters});
  simulation.edit([&](System& system) {
    fresh.inherit(system.emitters, simulation.time());
    system.state.expect(fresh.extremes());
    if (emitters.size() < system.emitters.list().size()) regroupEmitted(system, emitters);
    system.emitters = std::move(fresh);
    system.partition();
  });
}

void setMatter(Simulation& simulation, const Matter& matter) {
  requireFitting(simulation.system(), matter);
  if (matter != simulation.system().stepper.kinds.matter)
    simulation.edit([&](System& system) { system.stepper.kinds.matter = matter; });
}

void addBalls(Simulation& simulation, std::vector<Ball> balls, bool keepsGroups) {
  requireValid(simulation.settings(), balls);
  simulation.edit([&](System& system) {
    system.append(std::move(balls), keepsGroups);
    system.mayOverlap = true;
  });
}

void changeBalls(Simulation& simulation, std::span<const Ball> balls) {
  requireValid(simulation.settings(), balls);
  simulation.edit([&](System& system) {
    system.state.expect(balls);
    std::vector<std::uint32_t> ids;
    for (const Ball& ball : balls) {
      if (const auto slot = slotOf(system, ball.id)) system.state.write(*slot, {&ball, 1});
      ids.push_back(ball.id);
    }
    system.partition();
    followMovedBalls(system, ids);
    system.mayOverlap = true;
  });
}

void removeBalls(Simulation& simulation, std::vector<std::uint32_t> ids) {
  std::ranges::sort(ids);
  simulation.edit([&](System& system) {
    system.run(queries, "removeAmong", Buffer(*system.device, ids), static_cast<std::uint32_t>(ids.size()));
    dropErased(simulation, system);
  });
}

void emptyGroup(Simulation& simulation, std::size_t group, bool goes) {
  simulation.edit([&](System& system) {
    system.run(queries, "removeGroup", static_cast<std::uint32_t>(group), goes ? 1U : 0U);
    dropErased(simulation, system);
  });
}

void replaceBalls(Simulation& simulation, std::span<const Ball> balls) {
  requireValid(simulation.settings(), balls);
  requirePartitionTakes(simulation.settings().partition, balls.size());
  simulation.edit([&](System& system) { system.fill(balls); });
}

void paintBalls(Simulation& simulation, std::span<const Ball> balls) {
  simulation.repaint([&](System& system) { writeColours(system.state, balls); });
}

void rewriteBalls(Simulation& simulation, std::span<const Ball> balls) {
  requireValid(simulation.settings(), balls);
  const std::vector<Ball> old = simulation.balls();
  if (std::ranges::equal(old, balls)) return;
  std::vector<glm::ivec2> images = readImages(simulation.system().state);
  std::vector<std::uint32_t> moved;
  bool isResized = false;
  for (std::size_t k = 0; k < balls.size(); ++k) {
    isResized |= balls[k].radius != old[k].radius || balls[k].mass != old[k].mass;
    if (balls[k].position == old[k].position) continue;
    moved.push_back(balls[k].id);
    const glm::dvec2 size = simulation.settings().size;
    const glm::dvec2 isNudged = glm::lessThan(glm::abs(balls[k].position - old[k].position), size / 2.0);
    images[k] =
        glm::clamp(isNudged * glm::dvec2(images[k]) + glm::floor(balls[k].position / size), -1e8, 1e8);
  }
  simulation.edit([&](System& system) {
    const bool hadContacts = system.state.features().contacts;
    if (moved.empty() && !isResized) {
      writeMotions(system, balls);
      if (system.state.features().contacts != hadContacts) system.partition();
      return;
    }
    system.fill(balls);
    if (system.state.features().lapped) writeImages(system.state, images);
    followMovedBalls(system, moved);
  });
}

void removeFromId(Simulation& simulation, std::uint32_t firstId) {
  simulation.edit([&](System& system) {
    system.run(queries, "removeFromId", firstId);
    dropErased(simulation, system);
  });
}

std::optional<Ball> findBall(const System& system, std::uint32_t id) {
  const auto slot = slotOf(system, id);
  return slot ? std::optional(system.state.readSlots(*slot, 1, system.nextStep()).front()) : std::nullopt;
}

std::optional<Ball> ballNear(const System& system, glm::dvec2 point, double within) {
  system.answer.write(std::array{NO_BALL, NO_BALL});
  const layout::int2 ticks = system.state.ticks().fromMetres(point);
  for (const std::uint32_t secondRun : {0U, 1U})
    system.run(queries, "findNearest", ticks, static_cast<float>(within), secondRun, system.answer);
  const std::uint32_t id = system.answer.get(1);
  return id == NO_BALL ? std::nullopt : findBall(system, id);
}

}  // namespace balls
