#include "setup/crowd.hpp"

#include <algorithm>
#include <cmath>

#include "engine/limits.hpp"
#include "setup/placement.hpp"
#include "setup/population.hpp"

namespace balls {
namespace {

void addLikeThePresent(Simulation& simulation, std::size_t count) {
  constexpr double crowded = 0.6;  // the packing beyond which a gas stops looking like one
  const Settings& settings = simulation.settings();
  std::vector<Ball> balls = simulation.balls();
  if (balls.empty()) {
    if (!addAt(simulation, settings.size / 2.0))
      throw Error("the middle is taken. Click where the first ball should go");
    return;
  }
  const double growth = 1 + static_cast<double>(count) / static_cast<double>(balls.size());
  double area = 0;
  for (const Ball& ball : balls) area += discArea(ball.radius);

  const std::vector<Component> components = simulation.components().standing();
  const std::uint64_t stream = simulation.state().nextId();
  auto added = area * growth < crowded * settings.area()
                   ? moreLike(balls, count, settings, components, stream)
                   : std::nullopt;
  const bool shrinking = !added;
  for (int attempt = 0; !added; ++attempt) {
    if (attempt == 20) throw Error("there is no room for more balls");
    for (Ball& ball : balls) ball.radius /= static_cast<float>(std::sqrt(growth));
    added = moreLike(balls, count, settings, components, stream);
  }
  requirePartitionTakes(settings.partition, balls.size() + count);
  if (shrinking) simulation.replace(balls);
  simulation.add(*added);
}

}  // namespace

Ball usualBall(const Simulation& simulation) {
  const SizeStatistics& sizes = simulation.state().sizes();
  const glm::dvec2 size = simulation.settings().size;
  if (sizes.count == 0) return {.radius = static_cast<float>(std::min(size.x, size.y) / 30)};
  if (sizes.isUniform()) return {.radius = sizes.minRadius, .mass = sizes.minMass};
  const double radius = sizes.meanRadius();
  return {.radius = static_cast<float>(radius),
          .mass = static_cast<float>(discArea(radius) * sizes.massSum / sizes.areaSum)};
}

void setCount(Simulation& simulation, std::size_t count) {
  requireRoom(simulation.device().info(), count, simulation.state().features());
  if (count < simulation.measure().balls) return simulation.removeFromId(simulation.balls().at(count).id);
  for (std::size_t present = 0; (present = simulation.measure().balls) < count;) {
    addLikeThePresent(simulation, std::clamp<std::size_t>(present, 1, count - present));
  }
}

void addMore(Simulation& simulation) {
  const std::size_t present = simulation.measure().balls;
  setCount(simulation, present + std::max<std::size_t>(1, (present + 3) / 4));
}

void removeSome(Simulation& simulation) {
  const std::size_t present = simulation.measure().balls;
  if (present > 0) setCount(simulation, present - std::max<std::size_t>(1, present / 5));
}

void freeTrappedBalls(Simulation& simulation) {
  const Settings& settings = simulation.settings();
  const Obstacles obstacles(settings, simulation.components().standing(),
                            1.01 * simulation.state().sizes().maxRadius);
  std::vector<Ball> balls = simulation.balls();
  const auto firstTrapped = std::partition(
      balls.begin(), balls.end(), [&](const Ball& ball) { return obstacles.hasRoom(ball.position, 0); });
  const std::span trapped(firstTrapped, balls.end());
  if (trapped.empty()) return;
  Placer placer(settings, obstacles, balls.size(), simulation.steps());
  placer.occupy({balls.begin(), firstTrapped});
  if (!placer.place(trapped, {{0, 0}, settings.size}, Layout::random, false)) {
    throw Error("there is no room for the {} balls that it encloses. Ctrl+Z takes the move back",
                trapped.size());
  }
  simulation.replace(balls);
}

bool addAt(Simulation& simulation, glm::dvec2 point) {
  const Settings& settings = simulation.settings();
  Ball ball = usualBall(simulation);
  double room = ball.radius;
  for (int axis = 0; axis < 2; ++axis) {
    if (point[axis] < 0 || point[axis] > settings.size[axis]) return false;
    if (!settings.isPeriodic(axis)) point[axis] = std::clamp(point[axis], room, settings.size[axis] - room);
  }
  if (const auto nearest = simulation.nearest(point, room)) room = 0.999 * nearest->gap;
  // A ball much smaller than all others would shorten everyone's step.
  if (room < std::min(0.5F * ball.radius, simulation.state().sizes().minRadius)) return false;
  if (!Obstacles(settings, simulation.components().standing(), room).hasRoom(point, room)) return false;
  ball.mass *= static_cast<float>(discArea(room) / discArea(ball.radius));
  ball.radius = static_cast<float>(room);
  ball.position = point;
  simulation.add({ball});
  return true;
}

}  // namespace balls
