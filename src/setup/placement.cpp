#include "setup/placement.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

#include "core/parallel.hpp"
#include "setup/lattice.hpp"
#include "setup/patterns.hpp"

namespace balls {
namespace {

// Cuts a region into tiles, and shares so many tries among them in order. That spreads the tries evenly, and
// keeps the search in the processor's cache.
class Tiling {
 public:
  Tiling(const Region& region, std::size_t tries)
      : tries_(tries),
        across_(static_cast<std::size_t>(std::sqrt(static_cast<double>(tries) / 256)) + 1),
        low_(region.low),
        size_(region.size() / static_cast<double>(across_)) {}

  [[nodiscard]] std::size_t tiles() const { return across_ * across_; }
  [[nodiscard]] std::size_t firstTryOf(std::size_t tile) const {
    return (tile * tries_ + tiles() - 1) / tiles();
  }
  [[nodiscard]] Region operator[](std::size_t tile) const {
    const std::size_t row = tile / across_;
    const glm::dvec2 corner = low_ + size_ * glm::dvec2(tile % across_, row);
    return {corner, corner + size_};
  }

 private:
  std::size_t tries_, across_;
  glm::dvec2 low_, size_;
};

// Rounding to the device's positions must not make neighbours overlap.
double padded(float radius, const Settings& settings) {
  return radius * (1 + 1e-6) + 1e-9 * std::max(settings.size.x, settings.size.y);
}

}  // namespace

Placer::Placer(const Settings& settings, Obstacles obstacles, std::size_t expected, std::uint64_t stream)
    : settings_(settings),
      obstacles_(std::move(obstacles)),
      occupancy_(settings, expected),
      random_(settings.seed, stream) {}

void Placer::occupy(std::span<const Ball> balls) {
  for (const Ball& ball : balls) occupancy_.add(ball.position, ball.radius);
}

glm::bvec2 Placer::wraps(const Region& region) const {
  return {settings_.isPeriodic(0) && region.size().x >= 0.999999999 * settings_.size.x,
          settings_.isPeriodic(1) && region.size().y >= 0.999999999 * settings_.size.y};
}

double Placer::largestRadius(std::uint64_t count, const Region& region) const {
  return Lattice::roomiest(count, region.size(), wraps(region)).clearance();
}

bool Placer::place(std::span<Ball> balls, const Region& region, Layout layout, bool more) {
  if (balls.empty()) return true;
  const auto [smallest, largest] = std::ranges::minmax(balls, {}, &Ball::radius);
  const bool prefersRandom =
      layout == Layout::random || (layout == Layout::automatic && smallest.radius < largest.radius);
  const bool randomFirst = prefersRandom && !seemsTooDense(balls, region);
  if (randomFirst && placeAtRandom(balls, region)) return true;
  if (placeOnLattice(balls, region)) {
    if (more) occupy(balls);
    return true;
  }
  return !randomFirst && placeAtRandom(balls, region);
}

// Random places run out only at the end, after most of the work. A sample of a crowd shows that sooner, in an
// empty periodic world, at the packing that the crowd would have in the free part of the region.
bool Placer::seemsTooDense(std::span<const Ball> balls, const Region& region) {
  constexpr std::size_t sampled = 1 << 14;
  if (balls.size() < 4 * sampled) return false;
  std::vector<Ball> sample(balls.begin(), balls.begin() + sampled);
  const double free = static_cast<double>(findGaps(region, 0, sampled).size()) / sampled;
  if (free == 0) return true;
  Settings world = settings_;
  world.boundary = Boundary::periodic;
  world.size = region.size() * std::sqrt(free * areaOf(sample) / areaOf(balls));
  return !Placer(world, {world, {}, 0}, sampled, 0).placeAtRandom(sample, {{0, 0}, world.size});
}

// Each ball is shaken within its site's clearance. Sites that are taken already call for a finer lattice.
bool Placer::placeOnLattice(std::span<Ball> balls, const Region& region) {
  const double radius = padded(greatestRadius(balls), settings_);
  const auto needed = static_cast<double>(balls.size());
  std::vector<glm::dvec2> free;
  double asked = needed;
  for (int attempt = 0; free.size() < balls.size(); ++attempt) {
    if (attempt > 0) asked *= 1.01 * needed / std::max(static_cast<double>(free.size()), needed / 2);
    const Lattice lattice =
        Lattice::roomiest(static_cast<std::uint64_t>(std::ceil(asked)), region.size(), wraps(region));
    if (lattice.clearance() < radius || attempt == 20 || asked > 64 * needed + 1e5) return false;
    const double shake = (lattice.clearance() - radius) * std::numbers::sqrt2;
    free.resize(lattice.sites());
    forRanges(free.size(), 1 << 16, [&](std::size_t first, std::size_t end) {
      Random random = random_.after(first);
      for (std::size_t index = first; index < end; ++index) {
        const auto site = lattice.site(index);
        const glm::dvec2 at = glm::mod(
            region.low + site.value_or(glm::dvec2(0)) + shake * (random.uniformPair() - 0.5), settings_.size);
        free[index] = site && hasRoom(at, radius) ? at : glm::dvec2(NAN);
      }
    });
    random_ = random_.after(free.size());
    std::erase_if(free, [](glm::dvec2 at) { return std::isnan(at.x); });
  }
  forRanges(balls.size(), 1 << 16, [&](std::size_t first, std::size_t end) {
    for (std::size_t i = first; i < end; ++i) balls[i].position = free[i * free.size() / balls.size()];
  });
  return true;
}

Region Placer::centresWithin(const Region& tile, const Region& region, double radius) const {
  const glm::dvec2 border = radius * (1.0 - glm::dvec2(wraps(region)));
  return {glm::max(tile.low, region.low + border), glm::min(tile.high, region.high - border)};
}

bool Placer::settle(Ball& ball, glm::dvec2 centre) {
  if (!hasRoom(centre, padded(ball.radius, settings_))) return false;
  ball.position = centre;
  occupancy_.add(centre, ball.radius);
  return true;
}

bool Placer::drop(Ball& ball, const Region& tile, const Region& region, int tries) {
  const Region centres = centresWithin(tile, region, padded(ball.radius, settings_));
  for (int attempt = 0; attempt < tries && centres.size().x >= 0 && centres.size().y >= 0; ++attempt) {
    if (settle(ball, centres.low + centres.size() * random_.uniformPair())) return true;
  }
  return false;
}

// Try k takes draw k, however the work is shared.
Points Placer::findGaps(const Region& centres, double radius, std::size_t tries) {
  constexpr std::size_t tilesInRange = 64;
  const Tiling tiling(centres, tries);
  std::vector<Points> found(tiling.tiles() / tilesInRange + 1);
  forRanges(tiling.tiles(), tilesInRange, [&](std::size_t first, std::size_t end) {
    Random random = random_.after(tiling.firstTryOf(first));
    Points own;
    for (std::size_t index = first; index < end; ++index) {
      const Region tile = tiling[index];
      for (std::size_t left = tiling.firstTryOf(index + 1) - tiling.firstTryOf(index); left > 0; --left) {
        const glm::dvec2 centre = tile.low + tile.size() * random.uniformPair();
        if (hasRoom(centre, radius)) own.push_back(centre);
      }
    }
    found[first / tilesInRange] = std::move(own);
  });
  random_ = random_.after(tries);
  Points gaps;
  for (const Points& own : found) gaps.insert(gaps.end(), own.begin(), own.end());
  return gaps;
}

// In a dense crowd most tries fail, and those can be made on all cores at once. So each round looks for gaps
// that would take the smallest ball, and then offers them in turn to the next ball. All parts of the region
// get as many tries, so they fill alike, whatever stands in them.
std::span<Ball*> Placer::placeBulk(std::span<Ball*> balls, const Region& region) {
  constexpr std::size_t few = 1024;
  constexpr double worstOdds = 1000;  // tries for each ball placed, at which the region is nearly full
  const auto [smallest, largest] = std::ranges::minmax(balls, {}, &Ball::radius);
  const Region centres = centresWithin(region, region, padded(largest->radius, settings_));
  if (centres.size().x < 0 || centres.size().y < 0) return balls;
  // The odds worsen as the region fills, so they are judged anew after a bounded number of tries.
  const double mostTries = 8 * static_cast<double>(balls.size());
  for (double odds = 1; balls.size() > few && odds < worstOdds;) {
    const double tries = std::min(odds * static_cast<double>(balls.size()), mostTries);
    const Points gaps =
        findGaps(centres, padded(smallest->radius, settings_), static_cast<std::size_t>(tries));
    const std::size_t offers = std::min(gaps.size(), balls.size());
    std::size_t placed = 0;
    for (std::size_t k = 0; k < offers; ++k)
      placed += settle(*balls[placed], gaps[k * gaps.size() / offers]) ? 1 : 0;
    balls = balls.subspan(placed);
    odds = tries / static_cast<double>(placed + 1);
  }
  return balls;
}

// Largest first, since small balls fit between large ones.
bool Placer::placeAtRandom(std::span<Ball> balls, const Region& region) {
  std::map<int, std::vector<Ball*>, std::greater<>> bySize;
  for (Ball& ball : balls) bySize[static_cast<int>(std::floor(4 * std::log2(ball.radius)))].push_back(&ball);

  const std::size_t before = occupancy_.size();
  for (auto& [size, members] : bySize) {
    const std::span<Ball*> rest = placeBulk(members, region);
    const Tiling tiling(region, rest.size());
    for (std::size_t i = 0; i < rest.size(); ++i) {
      if (!drop(*rest[i], tiling[i * tiling.tiles() / rest.size()], region, 100) &&
          !drop(*rest[i], region, region, 5000)) {
        occupancy_.truncate(before);
        return false;
      }
    }
  }
  return true;
}

}  // namespace balls
