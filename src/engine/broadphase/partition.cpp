#include "engine/broadphase/partition.hpp"

#include <algorithm>
#include <cmath>

#include "core/parse.hpp"

namespace balls {
namespace {

std::uint32_t binsAlong(double length, double width, bool periodic, double most) {
  const auto bins = static_cast<std::uint32_t>(std::clamp(length / width, 1.0, most));
  if (!periodic) return bins;
  // Blocks must tile a periodic axis, and with two bins they would meet each pair from both sides.
  return bins < 4 ? 1 : bins & ~1U;
}

// Tiles of equal parity must not meet round a periodic axis, so there the last may be up to twice as wide.
std::uint32_t tilesAlong(std::uint32_t bins, std::uint32_t width, bool periodic) {
  const std::uint32_t tiles = (bins + width - 1) / width;
  return periodic && tiles > 1 ? tiles & ~1U : tiles;
}

void appendCells(GridPartition& grid, const Settings& settings, glm::uvec2 tile) {
  const layout::Level& level = grid.levels.back();
  const glm::uvec2 members(tilesAlong(level.columns, std::max(tile.x, 1U), settings.isPeriodic(0)),
                           tilesAlong(level.rows, std::max(tile.y, 1U), settings.isPeriodic(1)));
  for (std::uint32_t parity = 0; parity < 4; ++parity) {
    layout::Cell cell{};
    cell.level = level;
    cell.levelIndex = static_cast<std::uint32_t>(grid.levels.size() - 1);
    cell.tile = {tile.x, tile.y};
    cell.lastTile = {members.x - 1, members.y - 1};
    cell.column = parity % 2;
    cell.row = parity / 2;
    cell.memberColumns = (members.x - cell.column + 1) / 2;
    cell.size = cell.memberColumns * ((members.y - cell.row + 1) / 2);
    if (cell.size > 0) grid.cells.push_back(cell);
  }
}

}  // namespace

void requirePartitionTakes(Partition partition, std::uint64_t count) {
  constexpr std::uint64_t most = 10'000;
  if (partition == Partition::pairs && count > most) {
    throw Error("the pairs partition takes at most {} balls, not {}. Use --partition grid", withCommas(most),
                withCommas(count));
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
    layout::Cell cell{};
    cell.firstPair = round * (count / 2);
    cell.size = count / 2;
    partition.cells.push_back(cell);
    for (std::uint32_t offset = 1; offset <= circle / 2; ++offset) {
      partition.pairs.insert(partition.pairs.end(),
                             {(round + offset) % circle, (round + circle - offset) % circle});
    }
    if (circle < count) partition.pairs.insert(partition.pairs.end(), {round, circle});
  }
  return partition;
}

GridPartition partitionGrid(const Settings& settings, const SizeStatistics& sizes, std::uint32_t count,
                            double skin, const TileChoice& chooseTile) {
  const std::vector<float> radii = sizes.levelRadii();
  // Empty bins cost time too, so a sparse world gets wider ones.
  const double mostBins = std::min(2.0 * static_cast<double>(count) + 1024, 2e9);
  double width =
      std::max(2 * radii.front() + skin * (std::min(sizes.minRadius, radii.front()) + radii.front()),
               std::sqrt(settings.area() / mostBins));
  GridPartition grid;
  grid.slack = width - 2 * radii.front();

  for (std::size_t index = 0; index < radii.size(); ++index) {
    if (index > 0) {
      // Half a bin must hold a large ball's radius, and the finer bins that its neighbours may be listed in.
      const layout::Level& finer = grid.levels.back();
      const double finerWidth = std::max(finer.columns > 1 ? settings.size.x / finer.columns : width,
                                         finer.rows > 1 ? settings.size.y / finer.rows : width);
      width = 2 * (radii[index] + finer.maxRadius + grid.slack + finerWidth) + grid.slack;
    }
    layout::Level level{.columns = binsAlong(settings.size.x, width, settings.isPeriodic(0), mostBins),
                        .rows = binsAlong(settings.size.y, width, settings.isPeriodic(1), mostBins),
                        .firstBin = grid.bins,
                        .maxRadius = radii[index]};
    level.unitsPerMetre = static_cast<float>(
        8000 / std::max({settings.size.x / level.columns, settings.size.y / level.rows, 2.0 * radii[index]}));
    const auto ticks = [&](int axis) { return settings.isPeriodic(axis) ? UINT32_MAX : 2U * WALL_TICKS; };
    level.binTicks = {ticks(0) / level.columns, ticks(1) / level.rows};
    grid.levels.push_back(level);
    grid.bins += level.columns * level.rows;
    appendCells(grid, settings, index == 0 ? chooseTile({level.columns, level.rows}) : glm::uvec2(0));
  }
  return grid;
}

Partition choosePartition(Partition asked, std::uint32_t count, const GridPartition& grid) {
  if (asked != Partition::automatic) return asked;
  // With so few balls a launch costs more than its work. The grid's sort adds about one to each step.
  return count <= grid.cells.size() + 2 ? Partition::pairs : Partition::grid;
}

}  // namespace balls
