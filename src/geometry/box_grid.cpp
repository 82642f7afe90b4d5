#include "geometry/box_grid.hpp"

#include <algorithm>
#include <numeric>

namespace balls {
namespace {

void forEachSquare(const Settings& world, glm::ivec2 squares, const Region& box, const auto& visit) {
  const glm::dvec2 count(squares), wraps(world.isPeriodic(0), world.isPeriodic(1));
  const auto squareOf = [&](glm::dvec2 point) {
    return glm::ivec2(
        glm::clamp(glm::floor(point / world.size * count), -wraps * count, (1.0 + wraps) * count - 1.0));
  };
  const glm::ivec2 low = squareOf(box.low), high = glm::min(squareOf(box.high), low + squares - 1);
  for (int y = low.y; y <= high.y; ++y) {
    for (int x = low.x; x <= high.x; ++x)
      visit(static_cast<std::size_t>((y + squares.y) % squares.y) * squares.x + (x + squares.x) % squares.x);
  }
}

}  // namespace

BoxGrid::BoxGrid(const Settings& world, std::span<const Region> boxes, double fineness) {
  std::vector<double> sides;
  for (const Region& box : boxes) sides.push_back(std::sqrt(box.size().x * box.size().y));
  if (!sides.empty()) {
    const auto middle = sides.begin() + std::ssize(sides) / 2;
    std::ranges::nth_element(sides, middle);
    const double most = 4096 + 4.0 * static_cast<double>(boxes.size());
    squares =
        glm::clamp(world.size / std::max(*middle / fineness, std::sqrt(world.area() / most)), 1.0, most);
  }

  starts.resize(static_cast<std::size_t>(squares.x) * squares.y + 1);
  for (const Region& box : boxes)
    forEachSquare(world, squares, box, [&](std::size_t square) { starts[square]++; });
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  listed.resize(starts.back());
  for (auto index = static_cast<std::uint32_t>(boxes.size()); index-- > 0;)
    forEachSquare(world, squares, boxes[index],
                  [&](std::size_t square) { listed[--starts[square]] = index; });
}

std::span<const std::uint32_t> BoxGrid::near(const Settings& world, glm::dvec2 point) const {
  std::size_t square = 0;
  forEachSquare(world, squares, {point, point}, [&](std::size_t own) { square = own; });
  return std::span(listed).subspan(starts[square], starts[square + 1] - starts[square]);
}

std::vector<glm::uvec2> BoxGrid::overlapping(const Settings& world, std::span<const Region> boxes,
                                             std::size_t active) const {
  std::vector<glm::uvec2> pairs;
  std::vector<std::uint32_t> seenBy(boxes.size(), UINT32_MAX);
  for (std::uint32_t first = 0; first < active; ++first) {
    const Region a = boxes[first];
    const auto earlier = std::ssize(pairs);
    forEachSquare(world, squares, a, [&](std::size_t square) {
      for (std::uint32_t k = starts[square + 1]; k-- > starts[square] && listed[k] > first;) {
        if (std::exchange(seenBy[listed[k]], first) == first) continue;
        const Region& b = boxes[listed[k]];
        const glm::dvec2 gap =
            glm::abs(world.shortestWay(b.centre() - a.centre())) - (a.size() + b.size()) / 2.0;
        if (gap.x < 0 && gap.y < 0) pairs.emplace_back(first, listed[k]);
      }
    });
    std::sort(pairs.begin() + earlier, pairs.end(), [](glm::uvec2 p, glm::uvec2 q) { return p.y < q.y; });
  }
  return pairs;
}

}  // namespace balls
