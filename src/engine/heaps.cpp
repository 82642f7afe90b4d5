#include "engine/heaps.hpp"

#include "core/random.hpp"
#include "geometry/obstacles.hpp"
#include "geometry/occupancy.hpp"

namespace balls {
namespace {

constexpr std::uint64_t pairsOfHeapedBall = 10;  // at the least
constexpr std::uint64_t fewestHeapedBalls = 1000;

// Looks ever further from a ball, and begins near the distance at which the last one found room.
class RoomSearch {
 public:
  RoomSearch(const System& system, Occupancy taken)
      : size_(system.settings.size),
        taken_(std::move(taken)),
        obstacles_(system.settings, system.components().standing(), 1.01 * system.state.sizes().maxRadius),
        random_(system.settings.seed, system.controller.steps() << 8 | 0xB8) {}

  glm::dvec2 placeFor(const Ball& ball) {
    const double side = std::max(size_.x, size_.y);
    const glm::dvec2 border = glm::min(glm::dvec2(ball.radius), size_ / 2.0);
    glm::dvec2 place;
    reach_ = std::max(std::min(reach_ / 2, side), 2.0 * ball.radius);
    for (bool isFound = false; !isFound && reach_ < 1000 * side; reach_ *= 1.05) {
      const glm::dvec2 low = glm::max(ball.position - reach_, border);
      place = glm::mix(low, glm::min(ball.position + reach_, size_ - border), random_.uniformPair());
      // In a full world, a free centre will do.
      const double radius = reach_ < 2 * side ? ball.radius : 0;
      isFound = taken_.hasRoom(place, radius) && obstacles_.hasRoom(place, radius);
    }
    taken_.add(place, ball.radius);
    return place;
  }

 private:
  glm::dvec2 size_;
  Occupancy taken_;
  Obstacles obstacles_;
  Random random_;
  double reach_ = 0;
};

}  // namespace

void scatterHeaps(System& system, const Overlaps& found) {
  const State& state = system.state;
  const std::uint64_t worthReading = system.isCrowdInMidRun() ? state.count() : fewestHeapedBalls;
  if (found.worst < 0.5 || found.pairs < pairsOfHeapedBall * worthReading) return;
  const std::vector<Ball> balls = state.readSlots(0, state.count());
  Occupancy taken(system.settings, balls.size());
  std::vector<std::uint32_t> heaped;
  for (std::uint32_t slot = 0; slot < balls.size(); ++slot) {
    if (taken.hasRoom(balls[slot].position, 0)) {
      taken.add(balls[slot].position, balls[slot].radius);
    } else {
      heaped.push_back(slot);
    }
  }
  if (heaped.empty() || found.pairs < pairsOfHeapedBall * heaped.size()) return;

  RoomSearch search(system, std::move(taken));
  std::vector<layout::int2> places(heaped.size());
  for (std::size_t k = 0; k < heaped.size(); ++k)
    places[k] = state.ticks().fromMetres(search.placeFor(balls[heaped[k]]));
  system.moveSlots(heaped, places);
}

}  // namespace balls
