#pragma once

#include <algorithm>
#include <cmath>
#include <vector>
#include "model/plane.hpp"

namespace balls {

/// How some simulated time is played: pairs of a simulated time and the real seconds since the first.
struct Passage {
  std::vector<glm::dvec2> nodes;

  [[nodiscard]] double end() const { return nodes.back().x; }
  [[nodiscard]] double seconds() const { return nodes.back().y; }
  [[nodiscard]] double secondsTo(double time) const {
    const auto after = std::ranges::upper_bound(nodes, time, {}, [](glm::dvec2 node) { return node.x; });
    if (after == nodes.begin() || after == nodes.end()) return after == nodes.begin() ? 0 : seconds();
    return std::lerp(after[-1].y, after->y, (time - after[-1].x) / (after->x - after[-1].x));
  }
};

}  // namespace balls
