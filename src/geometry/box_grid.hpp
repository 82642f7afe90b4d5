#pragma once

#include <span>

#include "model/settings.hpp"

namespace balls {

/// Lists rectangles in the squares of the world that they reach into, round periodic edges too.
struct BoxGrid {
  /// About so many squares lie along the side of a usual rectangle.
  BoxGrid(const Settings& world, std::span<const Region> boxes, double fineness = 1);

  /// The pairs of those that overlap, of which one at least is among the first `active`. The lower comes
  /// first, and they rise.
  [[nodiscard]] std::vector<glm::uvec2> overlapping(const Settings& world, std::span<const Region> boxes,
                                                    std::size_t active) const;

  /// Those that may hold the point, in rising order.
  [[nodiscard]] std::span<const std::uint32_t> near(const Settings& world, glm::dvec2 point) const;

  glm::ivec2 squares{1};
  std::vector<std::uint32_t> starts;  ///< into `listed`: of each square, and the end
  std::vector<std::uint32_t> listed;  ///< rising within a square
};

}  // namespace balls
