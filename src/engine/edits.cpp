#include "engine/edits.hpp"

#include "engine/limits.hpp"
#include "engine/matter/link_edits.hpp"
#include "engine/matter/upkeep.hpp"
#include "engine/measure/queries.hpp"
#include "engine/storage/ball_kernel.hpp"
#include "engine/storage/columns.hpp"
#include "engine/system.hpp"

namespace balls {
namespace {

void dropErased(System& system) {
  const std::uint64_t alive = system.state.observables.read(system).values.balls;
  system.state.removedByHand += system.state.balls.count() - alive;
  system.dropEmptySlots(alive);
}

// Runs a kernel that erases balls, as one edit.
void eraseBy(Simulation& simulation, const char* kernel, const auto&... arguments) {
  simulation.edit([&](System& system) {
    runOnBalls(system, queryKernels, kernel, arguments...);
    dropErased(system);
  });
}

}  // namespace

void applyEdit(Simulation& simulation, const Hold& hold) {
  if (hold.targets.empty() && !simulation.components().anyHeld()) return;
  simulation.edit([&](System& system) {
    Components& components = system.state.components;
    for (const auto& [index, origin] : hold.targets) components.hold(index, origin, hold.pace);
    if (!hold.targets.empty()) return;
    components.release();
    system.state.emitters.avoid(components.withoutBroken());
  });
}

void applyEdit(Simulation& simulation, const Brush& brush) {
  simulation.edit([&](System& system) {
    runOnBalls(system, queryKernels, "applyBrush",
               layout::Brush{system.state.balls.ticks().fromMetres(brush.centre),
                             static_cast<float>(brush.radius), static_cast<float>(brush.pull),
                             static_cast<float>(brush.scale), static_cast<float>(brush.jiggle),
                             brush.erase ? 1U : 0U, static_cast<float>(brush.heat)});
    if (brush.erase) dropErased(system);
  });
}

void applyEdit(Simulation& simulation, Pour pour) {
  simulation.edit([&](System& system) {
    // Its random numbers are those of an emitter with a longer past than any scene's.
    pour.emitter.rate = static_cast<double>(pour.count);
    pour.emitter.past =
        Emitter::longestPast + static_cast<double>(system.state.balls.nextId() + simulation.steps());
    Emitters once(system.model.settings, {system.state.components.standing(), {pour.emitter}});
    std::vector<Ball> born = system.emitFrom(once, 1);
    requireValid(system.model.settings, born);
    if (!born.empty()) system.append(std::move(born));
  });
}

void applyEdit(Simulation& simulation, const Place& place) {
  simulation.edit([&](System& system) {
    const auto found = slotsOf(system, {&place.id, 1});
    if (found.empty()) return;
    const std::uint32_t slot = found.front().first;
    const BallStore& store = system.state.balls;
    const BallBuffers& buffers = store.buffers();
    buffers.velocities.set(slot, toFloat2(place.velocity));
    if (!place.position) return;
    const layout::int2 ticks = store.ticks().fromMetres(*place.position);
    buffers.positions.set(slot, ticks);
    if (store.features().traced) buffers.previousPositions.set(slot, ticks);
    system.sort();
    system.state.mayOverlap = true;
    followMovedBalls(system, {place.id});
  });
}

void setSettings(Simulation& simulation, const Settings& settings) {
  if (settings == simulation.settings()) return;
  if (settings.size != simulation.settings().size || settings.boundary != simulation.settings().boundary) {
    throw Error("the size and the boundary of a running simulation cannot change. Start a new one");
  }
  BallFeatures features = simulation.store().features();
  features.contacts = true;
  if (needsContacts(settings)) requireRoom(simulation.device().info(), simulation.count(), features);
  requirePartitionTakes(settings.partition, simulation.count());
  simulation.edit([&](System& system) {
    system.state.emitters.setSeed(settings.seed);
    if (std::exchange(system.model.settings, settings).partition != settings.partition) system.partition();
  });
}

void setEdges(Simulation& simulation, glm::dvec2 size, Boundary boundary) {
  Settings world = simulation.settings();
  if (std::tie(world.size, world.boundary) == std::tie(size, boundary)) return;
  std::tie(world.size, world.boundary) = std::tie(size, boundary);
  // An ease has had the walls push the balls there.
  const Trend& trend = simulation.trend();
  const glm::dvec2 reached = simulation.settings().size + trend.wallSpeed * (simulation.time() - trend.start);
  std::vector<Ball> balls = simulation.balls();
  for (Ball& ball : balls) {
    for (int axis = 0; axis < 2; ++axis) {
      double& at = ball.position[axis];
      if (!world.isPeriodic(axis)) at = std::min(at * std::min(1.0, size[axis] / reached[axis]), size[axis]);
    }
  }
  requireValid(world, balls);
  simulation.edit([&](System& system) {
    State& state = system.state;
    Components components(*system.device, world, state.components.list());
    components.inherit(state.components);
    Emitters emitters(world, {components.withoutBroken(), state.emitters.list()});
    emitters.inherit(state.emitters, simulation.time());
    const std::vector<Tie> ties = state.links.ties(state.balls.ticks());
    system.model.settings = world;
    state.emitters = std::move(emitters);
    state.components = std::move(components);
    system.fill(balls);
    state.links.assign(state.links.list(), ties, state.balls.ticks());
  });
}

void setComponents(Simulation& simulation, const std::vector<Component>& components) {
  if (simulation.repaint([&](System& system) { return system.state.components.repaint(components); })) return;
  simulation.edit([&](System& system) {
    State& state = system.state;
    Components fresh(*system.device, system.model.settings, components);
    state.mayOverlap |= !fresh.inherit(state.components);
    if (!fresh.empty()) state.balls.addPreviousPositions();
    // Without components, nothing has kept the previous positions up to date.
    if (const BallBuffers& buffers = state.balls.buffers(); state.components.empty())
      buffers.previousPositions.copyBytesFrom(buffers.positions, simulation.count() * sizeof(layout::int2));
    state.emitters.avoid(fresh.withoutBroken());
    state.components = std::move(fresh);
  });
}

void setEmitters(Simulation& simulation, const std::vector<Emitter>& emitters) {
  if (simulation.repaint([&](System& system) { return system.state.emitters.repaint(emitters); })) return;
  Emitters fresh(simulation.settings(), {simulation.components().withoutBroken(), emitters});
  simulation.edit([&](System& system) {
    fresh.inherit(system.state.emitters, simulation.time());
    system.state.balls.expect(fresh.extremes());
    if (emitters.size() < system.state.emitters.list().size()) regroupEmitted(system, emitters);
    system.state.emitters = std::move(fresh);
    system.partition();
  });
}

void setJoints(Simulation& simulation, const std::vector<Joint>& joints) {
  if (joints != simulation.mechanism().joints)
    simulation.edit([&](System& system) { system.state.mechanism.joints = joints; });
}

void setFields(Simulation& simulation, const std::vector<ForceField>& fields) {
  if (fields != simulation.forceFields())
    simulation.edit([&](System& system) { system.model.forceFields = fields; });
}

void setTrend(Simulation& simulation, const Trend& trend) {
  if (trend != simulation.trend()) simulation.edit([&](System& system) { system.model.trend = trend; });
}

void setMatter(Simulation& simulation, const Matter& matter) {
  requireFitting(simulation, matter);
  if (matter != simulation.matter())
    simulation.edit([&](System& system) { system.model.materials.matter = matter; });
}

void addBalls(Simulation& simulation, std::vector<Ball> balls, bool keepsGroups) {
  requireValid(simulation.settings(), balls);
  simulation.edit([&](System& system) {
    system.append(std::move(balls), keepsGroups);
    system.state.mayOverlap = true;
  });
}

void changeBalls(Simulation& simulation, std::span<const Ball> balls) {
  requireValid(simulation.settings(), balls);
  simulation.edit([&](System& system) {
    system.state.balls.expect(balls);
    const std::vector<std::uint32_t> ids = idsOf(balls);
    const auto slots = slotsOf(system, ids);
    // Those in neighbouring slots are written together.
    for (auto own = slots.begin(); own != slots.end();) {
      const std::uint32_t first = own->first;
      std::vector<Ball> run;
      for (; own != slots.end() && own->first == first + run.size(); ++own) run.push_back(balls[own->second]);
      system.state.balls.write(first, run);
    }
    system.partition();
    followMovedBalls(system, ids);
    system.state.mayOverlap = true;
  });
}

void removeBalls(Simulation& simulation, std::vector<std::uint32_t> ids) {
  std::ranges::sort(ids);
  eraseBy(simulation, "removeAmong", Buffer(simulation.device(), ids),
          static_cast<std::uint32_t>(ids.size()));
}

void emptyGroup(Simulation& simulation, std::size_t group, bool goes) {
  eraseBy(simulation, "removeGroup", static_cast<std::uint32_t>(group), goes ? 1U : 0U);
}

void replaceBalls(Simulation& simulation, std::span<const Ball> balls) {
  requireValid(simulation.settings(), balls);
  requirePartitionTakes(simulation.settings().partition, balls.size());
  simulation.edit([&](System& system) { system.fill(balls); });
}

void paintBalls(Simulation& simulation, std::span<const Ball> balls) {
  simulation.repaint([&](System& system) { writeExtras(system.state.balls, balls); });
}

void rewriteBalls(Simulation& simulation, std::span<const Ball> balls) {
  requireValid(simulation.settings(), balls);
  const std::vector<Ball> old = simulation.balls();
  if (std::ranges::equal(old, balls)) return;
  std::vector<glm::ivec2> images = readImages(simulation.store());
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
    BallStore& store = system.state.balls;
    const bool hadContacts = store.features().contacts;
    if (moved.empty() && !isResized) {
      std::vector<glm::vec3> motions(balls.size());
      std::ranges::transform(balls, motions.begin(),
                             [](const Ball& ball) { return glm::vec3(ball.velocity, ball.spin); });
      writeExtras(store, balls);
      writeMotions(system, motions);
      if (store.features().contacts != hadContacts) system.partition();
      return;
    }
    system.fill(balls);
    if (store.features().countsImages) writeImages(store, images);
    followMovedBalls(system, moved);
  });
}

void setVelocities(Simulation& simulation, std::span<const glm::vec2> velocities) {
  requireValid(simulation, velocities);
  std::vector<glm::vec3> motions = readMotions(simulation);
  if (std::ranges::equal(motions, velocities, {}, [](glm::vec3 motion) { return glm::vec2(motion); })) return;
  for (std::size_t k = 0; k < motions.size(); ++k) motions[k] = {velocities[k], motions[k].z};
  simulation.edit([&](System& system) { writeMotions(system, motions); });
}

void removeFromId(Simulation& simulation, std::uint32_t firstId) {
  eraseBy(simulation, "removeFromId", firstId);
}

}  // namespace balls
