#include "engine/broadphase/partition.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "core/parse.hpp"
#include "engine/stepping/solver_tuning.hpp"

namespace balls {
namespace {

// Two tiles of one cell must lie two cutoffs apart. Bricks take three cells, since no two of one colour come
// closer than half a brick sideways or one row upwards:      0 0 2 2 1 1 0 0
//                                                            2 1 1 0 0 2 2 1
// A single row or column of tiles takes two. Round a periodic axis the pattern must close. If no pair reaches
// down from its tile's row, a column of strips needs only one cutoff between them.
glm::uvec2 tilesAlongAxes(const Settings& settings, double area, double cutoff, bool reachesDown,
                          bool keepsLists) {
  const auto along = [&](int axis, double wanted, double minimum, std::uint32_t period) {
    const double unit = settings.isPeriodic(axis) ? period : 1;
    const double maximum = std::floor(settings.size[axis] / (minimum * 1.001) / unit);
    return static_cast<std::uint32_t>(std::max(1.0, unit * std::min(std::round(wanted / unit), maximum)));
  };
  const double tiles = settings.area() / area;
  if (tiles < 1.5) return {1, 1};
  // Saving a launch is worth strips that are somewhat too large.
  const double thinnest = (reachesDown ? 2 : 1) * cutoff;
  // A gas needs room around its tiles, for the impacts that follow on those within.
  if (1.25 * settings.size.y / tiles >= (keepsLists ? 1 : 4) * thinnest)
    return {1, along(1, tiles, thinnest, 2)};
  const std::uint32_t rows = along(1, settings.size.y / std::sqrt(area), 2 * cutoff, 2);
  return {along(0, tiles / rows, (rows > 1 ? 4 : 2) * cutoff, rows > 1 ? 3 : 2), rows};
}

void appendTiles(GridPartition& grid, const Settings& settings) {
  const layout::Level& level = grid.levels.back();
  const std::uint32_t binColumns = level.columns / level.halfColumns;
  const std::uint32_t binRows = level.rows / level.tileRows;
  const bool bricks = level.halfColumns > 2 && level.tileRows > 1;
  grid.tileOfHalf.resize(grid.tileOfHalf.size() + std::size_t{level.halfColumns} * level.tileRows);
  for (std::uint32_t colour = 0; colour < 3; ++colour) {
    const auto first = static_cast<std::uint32_t>(grid.tiles.size());
    for (std::uint32_t row = 0; row < level.tileRows; ++row) {
      const bool shifted = bricks && row % 2 == 1;
      const int end = static_cast<int>(level.halfColumns);
      for (int left = !shifted ? 0 : settings.isPeriodic(0) ? 1 : -1; left < end; left += 2) {
        if ((bricks ? (left + 3) % 3 : (left / 2 + row) % 2) != colour) continue;
        const auto from = static_cast<std::uint32_t>(std::max(left, 0));
        const auto to =
            static_cast<std::uint32_t>(settings.isPeriodic(0) ? left + 2 : std::min(left + 2, end));
        for (std::uint32_t half = from; half < to; ++half) {
          grid.tileOfHalf[level.firstHalfTile + row * level.halfColumns + half % level.halfColumns] =
              static_cast<std::uint32_t>(grid.tiles.size());
        }
        grid.tiles.push_back({.level = static_cast<std::uint32_t>(grid.levels.size() - 1),
                              .column = from * binColumns,
                              .columns = (to - from) * binColumns,
                              .row = row * binRows,
                              .rows = binRows});
      }
    }
    if (grid.tiles.size() > first)
      grid.cells.push_back({first, static_cast<std::uint32_t>(grid.tiles.size()) - first});
  }
}

}  // namespace

void requirePartitionTakes(Partition partition, std::uint64_t count) {
  constexpr std::uint64_t maximum = 10'000;
  if (partition == Partition::pairs && count > maximum) {
    throw Error("the pairs partition takes at most {} balls, not {}. Use --partition grid",
                withCommas(maximum), withCommas(count));
  }
}

PairsPartition partitionPairs(std::uint32_t count) {
  requirePartitionTakes(Partition::pairs, count);
  // A round-robin tournament on a circle of odd size: in round r, a meets b where a + b = 2r. That leaves out
  // r itself, who meets the player off the circle if there is one.
  PairsPartition partition;
  if (count < 2) return partition;
  const std::uint32_t circle = count % 2 == 1 ? count : count - 1;
  for (std::uint32_t round = 0; round < circle; ++round) {
    partition.cells.push_back({round * (count / 2), count / 2});
    for (std::uint32_t offset = 1; offset <= circle / 2; ++offset)
      partition.pairs.push_back({(round + offset) % circle, (round + circle - offset) % circle});
    if (circle < count) partition.pairs.push_back({round, circle});
  }
  return partition;
}

LinkPartition partitionLinks(std::span<const layout::uint2> constraints, std::size_t nodes) {
  struct Taken {
    std::uint64_t bits = 0;
    std::uint32_t beyond = 64;  // a hub's next cell, once it has used all the bits
  };
  std::vector<Taken> taken(nodes);
  std::vector<std::vector<std::uint32_t>> members;
  for (std::uint32_t index = 0; index < constraints.size(); ++index) {
    Taken &a = taken[constraints[index].x], &b = taken[constraints[index].y];
    auto cell = static_cast<std::uint32_t>(std::countr_one(a.bits | b.bits));
    if (cell < 64) {
      a.bits |= 1ULL << cell;
      b.bits |= 1ULL << cell;
    } else {
      cell = std::max(a.beyond, b.beyond);
      a.beyond = b.beyond = cell + 1;
    }
    if (cell == members.size()) members.emplace_back();
    members[cell].push_back(index);
  }
  LinkPartition partition;
  for (const std::vector<std::uint32_t>& own : members) {
    partition.cells.push_back(
        {static_cast<std::uint32_t>(partition.order.size()), static_cast<std::uint32_t>(own.size())});
    partition.order.insert(partition.order.end(), own.begin(), own.end());
  }
  return partition;
}

// Two of the fastest balls of a gas that graze and fly on for a whole step end up with this gap at most:
// their centres are then sqrt(2^2 + (2 * 2.4)^2) = 5.2 radii apart. No skin is thicker than a ball.
double maxGapOf(const SizeStatistics& sizes, bool keepsLists) {
  constexpr double widestGap = 3.25;
  static_assert((2 + widestGap) * (2 + widestGap) > 4 + 4 * longestTravel * longestTravel);
  const double forGas = widestGap * sizes.levels().front().maxRadius;
  return keepsLists ? std::min(forGas, 2.0 * sizes.maxRadius) : forGas;
}

GridPartition partitionGrid(const Settings& settings, const SizeStatistics& sizes, const GridPlan& plan,
                            bool keepsLists) {
  GridPartition grid{.maxGap = maxGapOf(sizes, keepsLists)};
  for (const auto& [count, radius] : sizes.levels()) {
    glm::dvec2 bin(plan.binWidth, plan.binHeight);
    double area = plan.tileArea;
    if (!grid.levels.empty()) {
      // Every smaller ball looks here, and should mostly find nothing. Very few large balls share one tile.
      bin = glm::dvec2(std::max(2.0 * radius, std::sqrt(settings.area() / (plan.count / 8 + 64))));
      area =
          count <= 3 ? settings.area() : std::max(area, settings.area() / (4 * static_cast<double>(count)));
    }
    // A kept list is made right after a sort. In the finest level a pair then goes to its lower row of bins.
    const bool reachesDown = !keepsLists || !grid.levels.empty() || settings.isPeriodic(1);
    const glm::uvec2 tiles =
        tilesAlongAxes(settings, area, 2 * radius + grid.maxGap, reachesDown, keepsLists);
    const auto bins = [&](int axis, std::uint32_t parts) {
      const double each = std::min(settings.size[axis] / bin[axis], 2 * plan.count + 1024) / parts;
      return parts * static_cast<std::uint32_t>(std::max(1.0, std::round(each)));
    };
    grid.levels.push_back({.columns = bins(0, 2 * tiles.x),
                           .rows = bins(1, tiles.y),
                           .firstBin = grid.bins,
                           .halfColumns = 2 * tiles.x,
                           .tileRows = tiles.y,
                           .firstHalfTile = static_cast<std::uint32_t>(grid.tileOfHalf.size()),
                           .maxRadius = radius});
    grid.ballCounts.push_back(count);
    grid.bins += grid.levels.back().columns * grid.levels.back().rows;
    appendTiles(grid, settings);
  }
  return grid;
}

Partition choosePartition(Partition asked, std::uint32_t count) {
  if (asked != Partition::automatic) return asked;
  return count <= maxBallsInTournament ? Partition::pairs : Partition::grid;
}

}  // namespace balls
