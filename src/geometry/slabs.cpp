#include "geometry/slabs.hpp"

#include <map>

#include "core/sorted.hpp"

namespace balls {

Slabs::Slabs(const Outline& polygon) {
  for (const glm::dvec2 point : polygon.points) levels_.push_back(point.y);
  sortUnique(levels_);
  sides_.resize(levels_.size());
  for (std::size_t k = 0; k < polygon.points.size(); ++k) {
    const glm::dvec2 a = polygon.points[k], b = polygon.after(k);
    const auto across = [&](double y) { return std::lerp(a.x, b.x, (y - a.y) / (b.y - a.y)); };
    for (std::size_t slab = rankAmong(levels_, std::min(a.y, b.y)); levels_[slab] < std::max(a.y, b.y);
         ++slab)
      sides_[slab].push_back({across(levels_[slab]), across(levels_[slab + 1]), k});
  }
  for (std::vector<Side>& sides : sides_)
    std::ranges::sort(sides, {}, [](Side side) { return side.low + side.high; });
}

bool Slabs::holds(glm::dvec2 point) const {
  const auto head = std::ranges::upper_bound(levels_, point.y);
  if (head == levels_.begin() || head == levels_.end()) return false;
  const double rise = (point.y - head[-1]) / (*head - head[-1]);
  const std::vector<Side>& sides = sides_[static_cast<std::size_t>(head - levels_.begin()) - 1];
  return std::ranges::count_if(
             sides, [&](Side side) { return side.low + rise * (side.high - side.low) < point.x; }) %
             2 ==
         1;
}

// A trapezoid goes on through the slabs for as long as it lies between the same two edges.
Points Slabs::triangles() const {
  Points corners;
  std::map<std::pair<std::size_t, std::size_t>, std::size_t>
      heads;  // where the upper corners are, by the edges
  for (std::size_t slab = 0; slab < sides_.size(); ++slab) {
    const auto below = std::exchange(heads, {});
    for (std::size_t k = 1; k < sides_[slab].size(); k += 2) {
      const Side left = sides_[slab][k - 1], right = sides_[slab][k];
      const auto open = below.find({left.edge, right.edge});
      if (open == below.end()) {
        const glm::dvec2 first(left.low, levels_[slab]);
        corners.insert(corners.end(), {first, {right.low, levels_[slab]}, {}, {}, {}, first});
      }
      const std::size_t head = heads[{left.edge, right.edge}] =
          open == below.end() ? corners.size() - 4 : open->second;
      corners[head] = corners[head + 1] = {right.high, levels_[slab + 1]};
      corners[head + 2] = {left.high, levels_[slab + 1]};
    }
  }
  return corners;
}

}  // namespace balls
