// The host's split of all possible collisions into cells. No ball appears twice in a cell, so each cell is
// one collideBalls launch with no atomics, and the result does not depend on the order of the threads.
#pragma once

#include <functional>
#include <vector>

#include "core/settings.hpp"
#include "engine/size_statistics.hpp"
#include "kernels/layout.h"

namespace balls {

/// Throws Error if the count is too large for the pairs partition, whose table grows with its square.
void requirePartitionTakes(Partition partition, std::uint64_t count);

struct PairsPartition {
  std::vector<layout::Cell> cells;
  std::vector<std::uint32_t> pairs;  ///< two slots for each pair, cell after cell
};

/// Every pair once, in the fewest cells possible: count - 1 if the count is even, and count if it is odd.
PairsPartition partitionPairs(std::uint32_t count);

struct GridPartition {
  std::vector<layout::Level> levels;
  std::vector<layout::Cell> cells;  ///< at most four for each level
  std::uint32_t bins = 0;
  double slack = 0;  ///< m: how much wider than its largest ball every bin is, at least
};

/// From the finest level's columns and rows to those of a tile, or to zeros for cells of single blocks.
using TileChoice = std::function<glm::uvec2(glm::uvec2 bins)>;

/// `skin` is the slack to aim for, in diameters. Wider bins hold more pairs to test, but need sorting less
/// often.
GridPartition partitionGrid(const Settings& settings, const SizeStatistics& sizes, std::uint32_t count,
                            double skin, const TileChoice& chooseTile);

/// What Partition::automatic stands for: whichever needs fewer launches.
Partition choosePartition(Partition asked, std::uint32_t count, const GridPartition& grid);

}  // namespace balls
