#include "session/edits/liquid_edits.hpp"

#include "engine/limits.hpp"
#include "engine/system.hpp"
#include "setup/liquid/basin.hpp"
#include "setup/liquid/filling.hpp"
#include "setup/population.hpp"

namespace balls {
namespace {

// A first try with little room spares most questions the transfer of a whole crowd.
std::vector<PickedBall> centresWithin(const FrameState& frame, const Region& region) {
  constexpr std::uint32_t few = 4096;
  if (frame.count() == 0) return {};
  if (auto found = pickBalls(frame, {}, region, few)) return std::move(*found);
  return pickBalls(frame, {}, region, frame.count()).value_or(std::vector<PickedBall>());
}

Basin presentBasin(const FrameState& frame, const Region& region, double radius,
                   std::optional<std::size_t> leaving = {}) {
  const double spacing = LIQUID_SPACING * radius;
  Basin basin(frame.settings(), region, frame.components().standing(), spacing);
  for (const Ball& ball : centresWithin(frame, region.grown(frame.sizes().maxRadius + 2 * spacing))) {
    if (leaving != std::size_t{ball.group}) basin.avoid(ball, frame.isLiquid(ball));
  }
  return basin;
}

}  // namespace

std::optional<Ball> usualParticle(const FrameState& frame) {
  if (!frame.hasLiquid()) return {};
  if (const layout::KindSums& sums = frame.liquids().sums().liquid; sums.total.x > 0)
    return Ball{.radius = sums.most.x,
                .mass = static_cast<float>(discArea(sums.most.x) * sums.total.w / sums.total.z)};
  for (const Emitter& emitter : frame.emitters().list()) {
    if (emitter.material.liquid) return emitter.ballOfRadius(emitter.sizes.radius.high);
  }
  return {};
}

std::optional<std::vector<PickedBall>> solidsWithin(const FrameState& frame, const Region& region,
                                                    std::uint32_t maximum) {
  if (!frame.hasLiquid()) return pickBalls(frame, {}, region, maximum);
  if (frame.liquids().sums().solid.total.x == 0) return std::vector<PickedBall>();
  std::vector<PickedBall> balls = centresWithin(frame, region);
  std::erase_if(balls, [&](const Ball& ball) { return frame.isLiquid(ball); });
  if (balls.size() > maximum) return {};
  return balls;
}

std::optional<Ball> solidNear(const FrameState& frame, glm::dvec2 point, double within) {
  if (!frame.hasLiquid()) return ballNear(frame, point, within);
  std::optional<Ball> nearest;
  for (const Ball& ball :
       centresWithin(frame, Region{point, point}.grown(within + frame.sizes().maxRadius))) {
    const double gap = std::max(0.0, glm::distance(ball.position, point) - ball.radius);
    if (gap > within || frame.isLiquid(ball)) continue;
    within = gap;
    nearest = ball;
  }
  return nearest;
}

double freeArea(const FrameState& frame, const Region& region, double radius,
                std::optional<std::size_t> leaving) {
  return presentBasin(frame, region, radius, leaving).area();
}

double freeArea(const Scene& start, const Region& region, double radius) {
  Basin basin(start.settings, region, start.apparatus.components, LIQUID_SPACING * radius);
  for (const Ball& ball : populate(start))
    basin.avoid(ball, start.groups[ball.group].material.liquid.has_value());
  return basin.area();
}

void displaceLiquid(Simulation& simulation, std::span<const Ball> balls) {
  if (!simulation.hasLiquid() || simulation.count() == 0) return;
  std::vector<Component> shapes = simulation.components().standing();
  const std::size_t components = shapes.size();
  for (const Ball& ball : balls) {
    if (!simulation.isLiquid(ball))
      shapes.push_back({.position = ball.position, .shape = Circle{ball.radius}, .fill = Fill::solid});
  }
  if (shapes.size() > components) liftTrappedLiquid(simulation, shapes);
}

void pourLiquid(Simulation& simulation, const Pour& pour, std::size_t group) {
  const Emitter& spout = pour.emitter;
  Ball particle = spout.ballOfRadius(spout.sizes.radius.high);
  particle.velocity = rotated({(spout.speed.low + spout.speed.high) / 2, 0}, spout.direction);
  particle.group = groupIndex(group);
  std::vector<Ball> born;
  for (const glm::dvec2 place :
       presentBasin(simulation, spout.region, particle.radius).lowestPlaces(pour.count, particle.radius)) {
    particle.position = place;
    born.push_back(particle);
  }
  if (born.empty()) return;
  requireValid(simulation.settings(), born);
  requireRoom(simulation.device().info(), simulation.count() + born.size(), simulation.store().features());
  simulation.edit([&](System& system) { system.append(std::move(born), true); });
}

void handOver(Simulation& simulation, std::size_t emitter, std::size_t group) {
  std::vector<Ball> balls = simulation.balls();
  for (Ball& ball : balls) {
    if (ball.group == FIRST_EMITTER_GROUP + emitter) ball.group = groupIndex(group);
  }
  rewriteBalls(simulation, balls);
}

}  // namespace balls
