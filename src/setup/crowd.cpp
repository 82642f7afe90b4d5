#include "setup/crowd.hpp"

#include <algorithm>
#include <cmath>

#include "physics/limits.hpp"
#include "setup/population.hpp"

namespace balls {
namespace {

// Of the usual size and density, or a visible default in a world that has had no balls.
Ball usualBall(const Simulation& simulation) {
  const Census& census = simulation.store().census();
  const glm::dvec2 size = simulation.settings().size;
  if (census.count == 0) return {.radius = static_cast<float>(std::min(size.x, size.y) / 30)};
  if (census.isUniform()) return {.radius = census.minRadius, .mass = census.minMass};
  const double radius = census.meanRadius();
  return {.radius = static_cast<float>(radius),
          .mass = static_cast<float>(discArea(radius) * census.massSum / census.areaSum)};
}

}  // namespace

void addMore(Simulation& simulation) {
  constexpr double crowded = 0.6;  // the packing beyond which a gas stops looking like one
  const Settings& settings = simulation.settings();
  std::vector<Ball> balls = simulation.balls();
  if (balls.empty()) {
    addAt(simulation, settings.size / 2.0);
    return;
  }
  const std::size_t count = (balls.size() + 3) / 4;
  const double growth = 1 + static_cast<double>(count) / static_cast<double>(balls.size());
  requireRoom(simulation.device().info(), balls.size() + count, simulation.store().features());
  double area = 0;
  for (const Ball& ball : balls) area += discArea(ball.radius);

  const std::vector<Component> components = simulation.components().standing();
  const std::uint64_t stream = simulation.store().nextId();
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

void removeSome(Simulation& simulation) {
  const std::vector<Ball> balls = simulation.balls();
  if (!balls.empty())
    simulation.removeFromId(balls[balls.size() - std::max<std::size_t>(1, balls.size() / 5)].id);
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
  if (room < std::min(0.5F * ball.radius, simulation.store().census().minRadius)) return false;
  if (!Obstacles(settings, simulation.components().standing(), room).hasRoom(point, room)) return false;
  ball.mass *= static_cast<float>(discArea(room) / discArea(ball.radius));
  ball.radius = static_cast<float>(room);
  ball.position = point;
  simulation.add({ball});
  return true;
}

}  // namespace balls
