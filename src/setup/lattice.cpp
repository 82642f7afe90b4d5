#include "setup/lattice.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace balls {

double Lattice::shortestDistance(glm::bvec2 wraps) const {
  double shortest = columns_ > 1 || wraps.x ? pitch_.x : std::numeric_limits<double>::infinity();
  const std::uint64_t furthest = wraps.y ? rows_ : rows_ - 1;
  for (std::uint64_t apart = 1; apart <= furthest && static_cast<double>(apart) * pitch_.y < shortest;
       ++apart) {
    const double offset = std::remainder(static_cast<double>(apart) * shear_, 1.0);
    shortest = std::min(shortest, std::hypot(offset * pitch_.x, static_cast<double>(apart) * pitch_.y));
  }
  return shortest;
}

// Larger discs push the outer sites inwards and so the sites together: bisect for the largest that fits.
void Lattice::fit(glm::dvec2 size, glm::bvec2 wraps) {
  const glm::dvec2 counts(columns_, rows_);
  const glm::dvec2 gaps = counts - glm::dvec2(kind_ == Rows::staggered ? 0.5 : 1, 1);
  const auto layOut = [&](double radius) {
    for (int axis = 0; axis < 2; ++axis) {
      const bool centred = wraps[axis] || gaps[axis] == 0;
      pitch_[axis] = centred ? size[axis] / counts[axis] : (size[axis] - 2 * radius) / gaps[axis];
      origin_[axis] = centred ? pitch_[axis] / 2 : radius;
    }
  };
  layOut(0);
  double tooLarge = std::min({size.x, size.y, shortestDistance(wraps)}) / 2;
  clearance_ = wraps.x && wraps.y ? tooLarge : 0;
  while (tooLarge - clearance_ > 1e-7 * tooLarge) {
    const double radius = (clearance_ + tooLarge) / 2;
    layOut(radius);
    (shortestDistance(wraps) >= 2 * radius ? clearance_ : tooLarge) = radius;
  }
  layOut(clearance_);
}

Lattice Lattice::roomiest(std::uint64_t count, glm::dvec2 size, glm::bvec2 wraps) {
  Lattice best;
  for (const bool transposed : {false, true}) {
    const glm::dvec2 box = transposed ? glm::dvec2(size.y, size.x) : size;
    const glm::bvec2 wrap = transposed ? glm::bvec2(wraps.y, wraps.x) : wraps;
    const auto consider = [&](std::uint64_t rows, Rows kind, double shear) {
      Lattice lattice;
      lattice.rows_ = rows;
      lattice.columns_ = (count + (kind == Rows::shortAndLong ? rows / 2 : 0) + rows - 1) / rows;
      lattice.kind_ = kind;
      lattice.shear_ = shear;
      lattice.transposed_ = transposed;
      lattice.fit(box, wrap);
      if (lattice.clearance_ > 1.000001 * best.clearance_) best = lattice;
    };
    // A few balls on a torus often pack best in a slanted lattice, so for them every shear is tried.
    const bool few = count <= 200;
    const double evenRows =
        std::min(std::sqrt(static_cast<double>(count) * box.y / box.x), static_cast<double>(count));
    const auto firstRows = few ? 1 : static_cast<std::uint64_t>(std::max(1.0, 0.9 * evenRows - 2));
    const auto lastRows = few ? count + count / 4 : static_cast<std::uint64_t>(1.2 * evenRows + 2);
    for (std::uint64_t rows = firstRows; rows <= lastRows; ++rows) {
      consider(rows, Rows::aligned, 0);
      if (wrap.x && wrap.y) {
        for (std::uint64_t turns = few ? 1 : rows / 2; turns <= rows / 2; ++turns) {
          consider(rows, Rows::sheared, static_cast<double>(turns) / static_cast<double>(rows));
        }
      } else if (rows % 2 == 0 || !wrap.y) {
        consider(rows, Rows::staggered, 0.5);
        if (!wrap.x) consider(rows, Rows::shortAndLong, 0.5);
      }
    }
  }
  return best;
}

std::optional<glm::dvec2> Lattice::site(std::uint64_t index) const {
  const std::uint64_t row = transposed_ ? index % rows_ : index / columns_;
  const std::uint64_t column = transposed_ ? index / rows_ : index % columns_;
  if (kind_ == Rows::shortAndLong && row % 2 == 1 && column + 1 == columns_) return {};
  const double offset = static_cast<double>(row) * shear_;
  const glm::dvec2 at =
      origin_ + pitch_ * glm::dvec2(static_cast<double>(column) + offset - std::floor(offset), row);
  return transposed_ ? glm::dvec2(at.y, at.x) : at;
}

}  // namespace balls
