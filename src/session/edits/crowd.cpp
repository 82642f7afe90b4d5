#include "session/edits/crowd.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

#include "core/quantity_text.hpp"
#include "engine/broadphase/partition.hpp"
#include "engine/colliders/components.hpp"
#include "engine/limits.hpp"
#include "engine/liquid/liquids.hpp"
#include "engine/matter/material_table.hpp"
#include "engine/measure/queries.hpp"
#include "session/edits/liquid_edits.hpp"
#include "setup/population.hpp"

namespace balls {
namespace {

void addLikeThePresent(const Scene& scene, Simulation& simulation, std::size_t count) {
  constexpr double crowded = 0.6;  // the packing beyond which a gas stops looking like one
  const Settings& settings = simulation.settings();
  std::vector<Ball> balls = simulation.balls();
  if (balls.empty()) {
    if (!addAt(scene, simulation, settings.size / 2.0))
      throw Error("the middle is taken. Click where the first ball should go");
    return;
  }
  const double growth = 1 + static_cast<double>(count) / static_cast<double>(balls.size());
  double area = 0;
  for (const Ball& ball : balls) area += discArea(ball.radius);

  const std::vector<Component> components = simulation.components().standing();
  const std::uint64_t stream = simulation.nextId();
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
  if (shrinking) replaceBalls(simulation, balls);
  addBalls(simulation, *added, !simulation.materials().empty());
}

// Like the other ordinary balls, but not far lighter than the liquid. The first is one that the liquid can
// flow round, and that floats half under.
Ball usualBallBeside(const Ball& particle, const FrameState& frame) {
  constexpr double leastInParticles = 4, lightest = 0.2;
  const layout::float4 total = frame.liquids().sums().solid.total;
  const double side = std::min(frame.settings().size.x, frame.settings().size.y);
  const double liquid = particle.mass / discArea(particle.radius);
  if (total.x == 0) {
    const double radius = rounded(std::clamp(leastInParticles * particle.radius, side / 30, side / 8), 2);
    return {.radius = static_cast<float>(radius),
            .mass = static_cast<float>(rounded(liquid / 2 * discArea(radius), 2))};
  }
  const double radius = total.y / total.x, density = std::max<double>(total.w / total.z, lightest * liquid);
  return {.radius = static_cast<float>(radius), .mass = static_cast<float>(density * discArea(radius))};
}

}  // namespace

Ball usualBall(const Scene& scene, const FrameState& frame) {
  if (const std::optional<Ball> particle = usualParticle(frame))
    return frame.isLiquid({.group = frame.laterGroup()}) ? *particle : usualBallBeside(*particle, frame);
  const SizeStatistics& sizes = frame.sizes();
  if (sizes.count == 0) {
    const double side = std::min(frame.settings().size.x, frame.settings().size.y);
    for (const Group& group : scene.groups) {
      const double middle = (group.sizes.radius.low + group.sizes.radius.high) / 2;
      if (middle <= side / 4 && !group.material.liquid)
        return {.radius = static_cast<float>(middle), .mass = group.sizes.massAt(middle)};
    }
    return {.radius = static_cast<float>(side / 30)};
  }
  if (sizes.isUniform()) return {.radius = sizes.minRadius, .mass = sizes.minMass};
  const double radius = sizes.meanRadius();
  return {.radius = static_cast<float>(radius),
          .mass = static_cast<float>(discArea(radius) * sizes.massSum / sizes.areaSum)};
}

void setCount(const Scene& scene, Simulation& simulation, std::size_t count) {
  requireRoom(simulation.device().info(), count, simulation.store().features());
  if (count < simulation.measure().balls) return removeFromId(simulation, simulation.balls().at(count).id);
  for (std::size_t present = 0; (present = simulation.measure().balls) < count;)
    addLikeThePresent(scene, simulation, std::clamp<std::size_t>(present, 1, count - present));
}

bool addAt(const Scene& scene, Simulation& simulation, glm::dvec2 point) {
  const Settings& settings = simulation.settings();
  Ball ball = usualBall(scene, simulation);
  double room = ball.radius;
  for (int axis = 0; axis < 2; ++axis) {
    if (point[axis] < 0 || point[axis] > settings.size[axis]) return false;
    if (!settings.isPeriodic(axis)) point[axis] = std::clamp(point[axis], room, settings.size[axis] - room);
  }
  if (const auto nearest = solidNear(simulation, point, room))
    room = 0.999 * (glm::length(settings.shortestWay(nearest->position - point)) - nearest->radius);
  // A ball much smaller than all others would shorten everyone's step.
  if (room < std::min(0.5F * ball.radius, simulation.sizes().minRadius)) return false;
  if (!Obstacles(settings, simulation.components().standing(), room).hasRoom(point, room)) return false;
  ball.mass *= static_cast<float>(discArea(room) / discArea(ball.radius));
  ball.radius = static_cast<float>(room);
  ball.position = point;
  ball.group = simulation.laterGroup();
  displaceLiquid(simulation, {&ball, 1});
  addBalls(simulation, {ball});
  return true;
}

}  // namespace balls
