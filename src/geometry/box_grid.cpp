#include "geometry/box_grid.hpp"

#include <numeric>

#include "core/sorted.hpp"

namespace balls {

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

  const auto forEachSquare = [&](const Region& box, const auto& visit) {
    const glm::dvec2 count(squares), wraps(world.isPeriodic(0), world.isPeriodic(1));
    const auto squareOf = [&](glm::dvec2 point) {
      return glm::ivec2(
          glm::clamp(glm::floor(point / world.size * count), -wraps * count, (1.0 + wraps) * count - 1.0));
    };
    const glm::ivec2 low = squareOf(box.low), high = glm::min(squareOf(box.high), low + squares - 1);
    for (int y = low.y; y <= high.y; ++y) {
      for (int x = low.x; x <= high.x; ++x)
        visit(static_cast<std::size_t>((y + squares.y) % squares.y) * squares.x +
              (x + squares.x) % squares.x);
    }
  };
  starts.resize(static_cast<std::size_t>(squares.x) * squares.y + 1);
  for (const Region& box : boxes) forEachSquare(box, [&](std::size_t square) { starts[square]++; });
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  listed.resize(starts.back());
  for (auto index = static_cast<std::uint32_t>(boxes.size()); index-- > 0;)
    forEachSquare(boxes[index], [&](std::size_t square) { listed[--starts[square]] = index; });
}

std::vector<glm::uvec2> BoxGrid::overlapping(const Settings& world, std::span<const Region> boxes,
                                             std::size_t active) const {
  std::vector<std::uint64_t> found;
  for (std::size_t square = 0; square + 1 < starts.size(); ++square) {
    for (std::uint32_t k = starts[square]; k < starts[square + 1] && listed[k] < active; ++k) {
      const Region& a = boxes[listed[k]];
      for (std::uint32_t later = k + 1; later < starts[square + 1]; ++later) {
        const Region& b = boxes[listed[later]];
        const glm::dvec2 gap =
            glm::abs(world.shortestWay(b.centre() - a.centre())) - (a.size() + b.size()) / 2.0;
        if (gap.x < 0 && gap.y < 0) found.push_back(std::uint64_t{listed[k]} << 32 | listed[later]);
      }
    }
  }
  sortUnique(found);
  std::vector<glm::uvec2> pairs;
  pairs.reserve(found.size());
  for (const std::uint64_t both : found) pairs.emplace_back(both >> 32, both & UINT32_MAX);
  return pairs;
}

}  // namespace balls
