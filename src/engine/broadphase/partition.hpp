// The host's split of all possible collisions into cells. No ball is in two members of a cell, so each cell
// is one collideBalls launch, and the result does not depend on the order of the threads.
#pragma once

#include <vector>

#include "compute/device_tuning.hpp"
#include "engine/size_statistics.hpp"
#include "layouts/grid.h"
#include "model/settings.hpp"

namespace balls {

/// Throws Error if the count is too large for the pairs partition, whose table grows with its square.
void requirePartitionTakes(Partition partition, std::uint64_t count);

/// With so few balls a launch costs more than its work, and a sort and a search take about five.
inline constexpr std::uint32_t maxBallsInTournament = 6;

/// What Partition::automatic stands for: whichever needs fewer launches.
Partition choosePartition(Partition asked, std::uint32_t count);

struct PairsPartition {
  std::vector<layout::Cell> cells;
  std::vector<layout::uint2> pairs;  ///< of slots, cell after cell
};

/// Every pair once, in the fewest cells possible: count - 1 if the count is even, and count if it is odd.
PairsPartition partitionPairs(std::uint32_t count);

struct LinkPartition {
  std::vector<layout::Cell> cells;
  std::vector<std::uint32_t> order;  ///< of the constraints, cell after cell
};

/// Gives each constraint the first cell that neither of its nodes is in.
LinkPartition partitionLinks(std::span<const layout::uint2> constraints, std::size_t nodes);

/// The sizes that the finest level aims for. They change no pair that is found, only the order of meeting.
struct GridPlan {
  double binWidth = 0, binHeight = 0;  ///< m
  double tileArea = 0;                 ///< m^2
  double count = 0;                    ///< of balls, when it was made

  bool operator==(const GridPlan&) const = default;
};

struct GridPartition {
  std::vector<layout::Level> levels;      ///< without their rooms
  std::vector<std::uint64_t> ballCounts;  ///< the most in each level
  std::vector<layout::Tile> tiles;        ///< cell after cell
  std::vector<std::uint32_t> tileOfHalf;  ///< for each level, row by row
  std::vector<layout::Cell> cells;        ///< at most three for each level
  std::uint32_t bins = 0;
  double maxGap = 0;  ///< m: two tiles of a cell share no ball while no pair has a wider gap
};

/// GridPartition::maxGap.
double maxGapOf(const SizeStatistics& sizes, bool keepsLists);

GridPartition partitionGrid(const Settings& settings, const SizeStatistics& sizes, const GridPlan& plan,
                            bool keepsLists);

/// A grid has about one bin for each ball. In a very sparse world a crowd could all fall into one, and the
/// time of a launch would grow with its square. Such a world is halved along each axis so many times, and the
/// parts share one periodic grid. Balls far apart may then lie in one bin, and their distance tells them
/// apart.
glm::uvec2 foldsFor(const Settings& settings, const SizeStatistics& sizes, std::uint32_t count,
                    const DeviceTuning& tuning);
inline constexpr std::uint32_t maxFolds = 24;

/// The world as its grid sees it.
Settings folded(Settings settings, glm::uvec2 folds);

/// `keepsLists` is for the contact law.
GridPlan planGrid(const Settings& settings, const SizeStatistics& sizes, std::uint32_t count, bool keepsLists,
                  const DeviceTuning& tuning);

/// Whether a plan that was read from a file keeps to the limits that planGrid() does, with room to spare.
bool isAffordable(const GridPlan& plan, const Settings& settings, std::uint32_t count);

/// Resizes the tiles of kept lists, from the most pairs and members that one had. Any change reorders the
/// contacts and stirs a resting pile a little, so it is made only when they are far too full or too empty.
GridPlan withFittingTiles(GridPlan plan, const Settings& settings, std::uint32_t maxPairs,
                          std::uint32_t maxMembers, const DeviceTuning& tuning);

}  // namespace balls
