#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <optional>

namespace balls {

/// Evenly spread sites in a rectangle, each with room for a disc of radius clearance().
class Lattice {
 public:
  /// The roomiest lattice with at least `count` sites. Along an axis that `wraps`, discs may cross the edge.
  static Lattice roomiest(std::uint64_t count, glm::dvec2 size, glm::bvec2 wraps);

  [[nodiscard]] double clearance() const { return clearance_; }
  [[nodiscard]] std::uint64_t sites() const { return columns_ * rows_; }
  /// From the rectangle's lower left, row by row. Empty for the site that a short row lacks.
  [[nodiscard]] std::optional<glm::dvec2> site(std::uint64_t index) const;

 private:
  enum class Rows { aligned, staggered, shortAndLong, sheared };

  void fit(glm::dvec2 size, glm::bvec2 wraps);
  [[nodiscard]] double shortestDistance(glm::bvec2 wraps) const;

  // With `transposed_`, these describe the lattice with x and y exchanged.
  std::uint64_t columns_ = 0;
  std::uint64_t rows_ = 0;
  Rows kind_ = Rows::aligned;
  double shear_ = 0;  // in columns, from each row to the next
  bool transposed_ = false;
  glm::dvec2 origin_{0};
  glm::dvec2 pitch_{0};
  double clearance_ = 0;
};

}  // namespace balls
