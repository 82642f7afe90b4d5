#include "geometry/mesh.hpp"

#include <numeric>

#include "core/parallel.hpp"
#include "model/plane.hpp"

namespace balls {
namespace {

// The balls in each square of a grid, about one to a square.
class MeshGrid {
 public:
  explicit MeshGrid(std::span<const Ball> balls) : balls_(balls), members_(balls.size()) {
    Region bounds = Region::none();
    for (const Ball& ball : balls) bounds = bounds.with(ball.position);
    const glm::dvec2 size = bounds.size() + 2.0 * balls.front().radius;
    const auto count = static_cast<double>(balls.size());
    low_ = bounds.low;
    side = std::max({std::sqrt(size.x * size.y / count), size.x / count, size.y / count});
    squares_ = glm::ivec2(size / side) + 1;
    starts_.resize(indexOf(squares_ - 1) + 2);
    for (const Ball& ball : balls) starts_[indexOf(squareAt(ball.position))]++;
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (std::size_t k = balls.size(); k-- > 0;)
      members_[--starts_[indexOf(squareAt(balls[k].position))]] = static_cast<std::uint32_t>(k);
  }

  // The others within a distance of one, nearest first.
  void findAround(std::uint32_t own, double reach,
                  std::vector<std::pair<double, std::uint32_t>>& found) const {
    const glm::dvec2 centre = balls_[own].position;
    const glm::ivec2 low = squareAt(centre - reach), high = squareAt(centre + reach);
    found.clear();
    for (int row = low.y; row <= high.y; ++row) {
      for (std::size_t k = starts_[indexOf({low.x, row})]; k < starts_[indexOf({high.x, row}) + 1]; ++k) {
        const double distance = glm::distance(centre, balls_[members_[k]].position);
        if (members_[k] != own && distance <= reach) found.emplace_back(distance, members_[k]);
      }
    }
    std::ranges::sort(found);
  }

  double side = 0;

 private:
  [[nodiscard]] glm::ivec2 squareAt(glm::dvec2 point) const {
    return glm::clamp((point - low_) / side, glm::dvec2(0), glm::dvec2(squares_ - 1));
  }
  [[nodiscard]] std::size_t indexOf(glm::ivec2 square) const {
    return static_cast<std::size_t>(square.y) * squares_.x + square.x;
  }

  std::span<const Ball> balls_;
  glm::dvec2 low_{0};
  glm::ivec2 squares_{1};
  std::vector<std::uint32_t> starts_, members_;
};

// Adds the pairs that one ball wants. `near` is room to work in.
void addPairsOf(std::uint32_t own, std::span<const Ball> balls, const MeshGrid& grid,
                std::vector<std::pair<double, std::uint32_t>>& near, std::vector<glm::uvec2>& pairs) {
  constexpr double between = 0.375;  // of their distance: how near to their middle a third must be
  // The spacing is the distance of the second nearest, so that two close balls are not left to themselves.
  const std::size_t wanted = std::min<std::size_t>(2, balls.size() - 1);
  double reach = 1.2 * grid.side;
  do grid.findAround(own, reach *= 2, near);
  while (near.size() < wanted || reach < 2 * near[wanted - 1].first);
  for (std::size_t k = 0; k < near.size() && near[k].first <= 2 * near[wanted - 1].first; ++k) {
    const auto [distance, other] = near[k];
    const glm::dvec2 middle = (balls[own].position + balls[other].position) / 2.0;
    const auto isBetween = [&, maximum = between * distance](const auto& third) {
      return glm::distance(balls[third.second].position, middle) < maximum;
    };
    if (std::ranges::none_of(std::span(near).first(k), isBetween))
      pairs.emplace_back(std::min(own, other), std::max(own, other));
  }
}

// Rising, and each once. They are counted into place by their first ball, which has only a few.
std::vector<glm::uvec2> merged(std::span<const std::vector<glm::uvec2>> lists, std::size_t balls) {
  std::vector<std::size_t> starts(balls + 1);
  for (const auto& list : lists) {
    for (const glm::uvec2 pair : list) starts[pair.x]++;
  }
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<glm::uvec2> pairs(starts.back());
  for (const auto& list : lists) {
    for (const glm::uvec2 pair : list) pairs[--starts[pair.x]] = pair;
  }
  for (std::size_t own = 0; own < balls; ++own)
    std::ranges::sort(pairs.data() + starts[own], pairs.data() + starts[own + 1], {},
                      [](glm::uvec2 pair) { return pair.y; });
  pairs.erase(std::unique(pairs.begin(), pairs.end()), pairs.end());
  return pairs;
}

}  // namespace

std::vector<glm::uvec2> meshOf(std::span<const Ball> balls) {
  constexpr std::size_t ballsInRange = 1 << 14;
  if (balls.size() < 2) return {};
  const MeshGrid grid(balls);
  std::vector<std::vector<glm::uvec2>> lists(balls.size() / ballsInRange + 1);
  forRanges(balls.size(), ballsInRange, [&](std::size_t first, std::size_t end) {
    std::vector<std::pair<double, std::uint32_t>> near;
    std::vector<glm::uvec2> pairs;
    for (auto own = static_cast<std::uint32_t>(first); own < end; ++own)
      addPairsOf(own, balls, grid, near, pairs);
    lists[first / ballsInRange] = std::move(pairs);
  });
  return merged(lists, balls.size());
}

}  // namespace balls
