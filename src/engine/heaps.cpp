#include "engine/heaps.hpp"

#include "core/random.hpp"
#include "engine/system.hpp"
#include "geometry/obstacles.hpp"
#include "geometry/occupancy.hpp"

namespace balls {
namespace {

constexpr std::uint64_t pairsOfHeapedBall = 10;  // at the least
constexpr std::uint64_t fewestHeapedBalls = 1000;

// Looks ever further from a ball, and begins near the distance at which the last one found room. A place must
// be in sight of the heap or, round a corner, of a ball that has come from it.
class RoomSearch {
 public:
  RoomSearch(const System& system, Occupancy taken)
      : size_(system.model.settings.size),
        taken_(std::move(taken)),
        obstacles_(system.model.settings, system.state.components.standing(),
                   std::max(1.01 * system.state.balls.sizes().maxRadius,
                            std::sqrt(system.model.settings.area()) / 32)),
        random_(system.model.settings.seed, system.state.controller.steps() << 8 | 0xB8) {}

  glm::dvec2 placeFor(const Ball& ball) {
    const double side = std::max(size_.x, size_.y);
    const glm::dvec2 border = glm::min(glm::dvec2(ball.radius), size_ / 2.0);
    if (!placed_.empty() && !isInSight(placed_.front(), ball.position, ball)) placed_.clear();
    if (placed_.empty()) placed_ = {ball.position};
    glm::dvec2 place = ball.position;
    const double start = std::max(std::min(reach_ / 2, side), 2.0 * ball.radius);
    // In a full room, a free centre anywhere will do.
    for (int attempt = 0; attempt < maxTries; ++attempt) {
      reach_ = attempt % triesInSweep == 0 ? start : std::min(1.04 * reach_, side);
      const bool isFull = attempt >= maxTries - triesInSweep;
      if (isFull) reach_ = side;
      const glm::dvec2 low = glm::max(ball.position - reach_, border);
      const glm::dvec2 tried =
          glm::mix(low, glm::min(ball.position + reach_, size_ - border), random_.uniformPair());
      const double radius = isFull ? 0 : ball.radius;
      if (!taken_.hasRoom(tried, radius) || !obstacles_.hasRoom(tried, radius)) continue;
      const auto other = static_cast<std::size_t>(random_.uniform() * static_cast<double>(placed_.size()));
      if (!isInSight(ball.position, tried, ball) && !isInSight(placed_[other], tried, ball)) continue;
      place = placed_.emplace_back(tried);
      break;
    }
    taken_.add(place, ball.radius);
    return place;
  }

 private:
  static constexpr int triesInSweep = 128, maxTries = 3 * triesInSweep;

  // A heap that is buried in a solid has no side to keep to.
  [[nodiscard]] bool isInSight(glm::dvec2 from, glm::dvec2 to, const Ball& ball) const {
    const double finest = 1e-3 * ball.radius;
    return !obstacles_.hasRoom(from, 4 * finest) || obstacles_.isInSight(from, to, finest);
  }

  glm::dvec2 size_;
  Occupancy taken_;
  Obstacles obstacles_;
  Random random_;
  std::vector<glm::dvec2> placed_;  // the present heap, and the balls that have come from it
  double reach_ = 0;
};

}  // namespace

void scatterHeaps(System& system, const Overlaps& found) {
  const BallStore& store = system.state.balls;
  const std::uint64_t worthReading = system.isCrowdInMidRun() ? store.count() : fewestHeapedBalls;
  if (found.worst < 0.5 || found.pairs < pairsOfHeapedBall * worthReading) return;
  const std::vector<Ball> balls = store.readSlots(0, store.count(), {});
  Occupancy taken(system.model.settings, balls.size());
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
    places[k] = store.ticks().fromMetres(search.placeFor(balls[heaped[k]]));
  system.moveSlots(heaped, places);
}

}  // namespace balls
