#include "setup/placement.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <glm/common.hpp>

#include "core/parallel.hpp"
#include "setup/lattice.hpp"
#include "setup/patterns.hpp"

namespace balls {
namespace {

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
  const bool randomFirst =
      layout == Layout::random || (layout == Layout::automatic && smallest.radius < largest.radius);
  const bool inPatches = randomFirst && placeInPatches(balls, region);
  if (randomFirst && !inPatches && placeAtRandom(balls, region)) return true;
  if (inPatches || placeOnLattice(balls, region)) {
    if (more) occupy(balls);
    return true;
  }
  return !randomFirst && placeAtRandom(balls, region);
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

// Patches are filled on separate cores, each with a share of the balls that lies wholly inside it.
bool Placer::placeInPatches(std::span<Ball> balls, const Region& region) {
  constexpr double ballsInPatch = 1 << 16;
  const auto across = static_cast<std::size_t>(std::sqrt(static_cast<double>(balls.size()) / ballsInPatch));
  if (across < 4 || occupancy_.size() > 0 || !obstacles_.empty() || stencil_) return false;
  const std::size_t patches = across * across;
  const glm::dvec2 size = region.size() / static_cast<double>(across);
  std::atomic<bool> placed = true;
  forRanges(patches, 1, [&](std::size_t patch, std::size_t end) {
    const std::size_t first = patch * balls.size() / patches;
    const std::span<Ball> share = balls.subspan(first, end * balls.size() / patches - first);
    const std::size_t row = patch / across;
    const glm::dvec2 corner = region.low + size * glm::dvec2(patch % across, row);
    Placer placer(settings_, obstacles_, 2 * share.size(), 0);
    placer.random_ = random_.after(std::uint64_t{patch} << 40);
    if (placed && !placer.placeAtRandom(share, {corner, corner + size})) placed = false;
  });
  return placed;
}

bool Placer::drop(Ball& ball, const Region& tile, const Region& region, int tries) {
  const double radius = padded(ball.radius, settings_);
  const glm::dvec2 border = radius * (1.0 - glm::dvec2(wraps(region)));
  const glm::dvec2 low = glm::max(tile.low, region.low + border);
  const glm::dvec2 high = glm::min(tile.high, region.high - border);
  for (int attempt = 0; attempt < tries && low.x <= high.x && low.y <= high.y; ++attempt) {
    ball.position = low + (high - low) * random_.uniformPair();
    if (hasRoom(ball.position, radius)) {
      occupancy_.add(ball.position, ball.radius);
      return true;
    }
  }
  return false;
}

// Largest first, since small balls fit between large ones. Within a size the region is filled tile by tile,
// which keeps the search in the processor's cache.
bool Placer::placeAtRandom(std::span<Ball> balls, const Region& region) {
  std::map<int, std::vector<Ball*>, std::greater<>> bySize;
  for (Ball& ball : balls) bySize[static_cast<int>(std::floor(4 * std::log2(ball.radius)))].push_back(&ball);

  const std::size_t before = occupancy_.size();
  for (const auto& [size, members] : bySize) {
    const auto across = static_cast<std::size_t>(std::sqrt(static_cast<double>(members.size()) / 256)) + 1;
    const glm::dvec2 tileSize = region.size() / static_cast<double>(across);
    for (std::size_t i = 0; i < members.size(); ++i) {
      const std::size_t tile = i * across * across / members.size();
      const std::size_t row = tile / across;
      const glm::dvec2 corner = region.low + tileSize * glm::dvec2(tile % across, row);
      if (!drop(*members[i], {corner, corner + tileSize}, region, 100) &&
          !drop(*members[i], region, region, 5000)) {
        occupancy_.truncate(before);
        return false;
      }
    }
  }
  return true;
}

}  // namespace balls
