#include "setup/trapped.hpp"

#include <numeric>

#include "core/parallel.hpp"
#include "engine/measure/queries.hpp"
#include "engine/system.hpp"
#include "setup/liquid/filling.hpp"
#include "setup/placement.hpp"

namespace balls {
namespace {

[[noreturn]] void failForRoom(std::size_t balls) {
  throw Error("that would leave no room for {} of the balls. Remove some first", balls);
}

// Into places that are free of balls too. `depth` is how deep in a shape a centre may stay.
void replaceTrapped(Simulation& simulation, const Obstacles& obstacles, double depth) {
  std::vector<Ball> balls = simulation.balls();
  const auto isFree = [&](const Ball& ball) { return obstacles.hasRoom(ball.position, -depth); };
  const std::span trapped(std::partition(balls.begin(), balls.end(), isFree), balls.end());
  if (trapped.empty()) return;
  Placer placer(simulation.settings(), obstacles, balls.size(), simulation.steps());
  placer.occupy({balls.data(), trapped.data()});
  if (!placer.place(trapped, {{0, 0}, simulation.settings().size}, Layout::random, false))
    failForRoom(trapped.size());
  replaceBalls(simulation, balls);
}

// In a crowd, that would take seconds. Only the balls in the region are read, and they go anywhere outside
// the components. A ball's draws go by its slot, so that the order of the list does not matter.
void scatterTrapped(System& system, const Obstacles& obstacles, const Region& region) {
  constexpr std::uint64_t maxTries = 256;
  const Settings& settings = system.model.settings;
  const BallStore& store = system.state.balls;
  const SizeStatistics& sizes = store.sizes();
  const Region inside = Region{{0, 0}, settings.size}.grown(-sizes.maxRadius);
  const Random random(settings.seed, system.state.controller.steps() << 8 | 0xB7);
  const std::vector<Ball> near = ballsWithin(system, region);
  std::vector<std::uint32_t> tries(near.size());
  std::vector<layout::int2> places(near.size());
  forRanges(near.size(), 1 << 14, [&](std::size_t first, std::size_t end) {
    for (std::size_t k = first; k < end; ++k) {
      if (obstacles.hasRoom(near[k].position, 0)) continue;
      Random own = random.after(near[k].id * maxTries);
      glm::dvec2 place;
      do {
        place = inside.low + inside.size() * own.uniformPair();
      } while (++tries[k] < maxTries && !obstacles.hasRoom(place, near[k].radius));
      places[k] = store.ticks().fromMetres(place);
    }
  });
  std::vector<std::uint32_t> slots;
  for (std::size_t k = 0; k < near.size(); ++k) {
    if (tries[k] == 0) continue;
    places[slots.size()] = places[k];
    slots.push_back(near[k].id);
  }
  if (slots.empty()) return;
  // The share of the tries that succeed is the share of the world that is left.
  const double free =
      settings.area() * static_cast<double>(slots.size()) / std::accumulate(tries.begin(), tries.end(), 0.0);
  const double needed = sizes.areaSum * store.count() / static_cast<double>(sizes.count);
  if (std::ranges::max(tries) == maxTries || (slots.size() > 100 && needed > 0.8 * free))
    failForRoom(slots.size());
  places.resize(slots.size());
  system.moveSlots(slots, places);
}

}  // namespace

void freeTrappedBalls(Simulation& simulation, std::span<const std::size_t> components) {
  if (simulation.count() == 0 || components.empty()) return;
  const Settings& settings = simulation.settings();
  const std::vector<Component> standing = simulation.components().standing();
  if (simulation.hasLiquid()) liftTrappedLiquid(simulation, standing);
  const double radius = simulation.sizes().maxRadius;
  const bool isCrowd = simulation.count() > maxBallsTidied;
  const double depth = isCrowd ? 0 : 4 * radius;
  Region region = Region::none();
  for (const std::size_t index : components) {
    const Outline outline = standing[index].outline();
    const bool isSolid = outline.fill == Fill::solid &&
                         (outline.isPolygon() || (outline.isCircle() && outline.radius > depth));
    const bool isInterior = outline.fill == Fill::interior;
    if (!standing[index].isBarrier() || !(isSolid || isInterior || outline.thickness / 2 > depth)) continue;
    const Region bounds = isInterior ? Region{{0, 0}, settings.size} : standing[index].bounds();
    region = region.with(bounds.low).with(bounds.high);
  }
  if (region.low.x == never) return;
  const Obstacles obstacles(settings, standing, 1.01 * radius);
  if (!isCrowd) return replaceTrapped(simulation, obstacles, depth);
  simulation.edit([&](System& system) { scatterTrapped(system, obstacles, region); });
}

}  // namespace balls
