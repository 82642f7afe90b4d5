// Round measures for what is being drawn, and their captions.
#pragma once

#include "editor/draft/draft.hpp"

namespace balls {

/// Rounds what the pointer gives to a grid, to the corners of shapes, and to angles.
struct Snap {
  double step = 0;  ///< m, or 0 for no grid
  bool angles = false;
  double reach = 0;  ///< m: of a corner
  Points corners{};

  [[nodiscard]] double length(double metres) const;
  [[nodiscard]] double angle(double degrees) const;
  [[nodiscard]] glm::dvec2 point(glm::dvec2 point) const;
  /// The end of a line from `start`: at a round angle and length if it is near one.
  [[nodiscard]] glm::dvec2 end(glm::dvec2 start, glm::dvec2 point) const;
};

/// Such as "2 × 1.5 m".
std::string sizeText(glm::dvec2 size);

/// Such as "2 m, 30°".
std::string lineText(glm::dvec2 way);

}  // namespace balls
