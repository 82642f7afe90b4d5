// The order in which the device solves the restraints, and where the factors' elements lie.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "layouts/bodies.h"
#include "layouts/grid.h"

namespace balls {

/// For kernels/bodies/direct.h. The pivots and the elements each have one more, for the end.
struct Elimination {
  std::vector<layout::Pivot> pivots;
  std::vector<layout::Element> elements;
  std::vector<layout::Term> terms;
  std::vector<layout::Cell> levels;
};

/// Each row has its two movers, or NO_MOVER for one that does not give way. Rows that share none are taken
/// together, the least connected first, so a chain of n takes about log2 n levels and no fill. Gives nothing
/// if that takes more than `maxTerms`.
std::optional<Elimination> eliminate(std::span<const layout::uint2> rows, std::size_t maxTerms = SIZE_MAX);

}  // namespace balls
