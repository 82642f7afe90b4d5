#pragma once

#include "model/shapes.hpp"

namespace balls {

/// A polygon, with any holes, cut into trapezoids by a level line through each of its corners.
class Slabs {
 public:
  explicit Slabs(const Outline& polygon);

  [[nodiscard]] bool holds(glm::dvec2 point) const;
  /// Three corners for each. Where a polygon crosses itself they are not exact.
  [[nodiscard]] Points triangles() const;

 private:
  struct Side {
    double low, high;  // its x at the foot of the slab, and at the head
    std::size_t edge;
  };

  std::vector<double> levels_;
  std::vector<std::vector<Side>> sides_;  // above each level, from the left
};

}  // namespace balls
