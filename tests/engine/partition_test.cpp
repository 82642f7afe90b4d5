#include "engine/broadphase/partition.hpp"

#include <rapidcheck.h>

#include <cmath>
#include <set>

#include "engine/broadphase/broadphase.hpp"
#include "engine/broadphase/partition.hpp"
#include "engine/matter/material_table.hpp"
#include "engine/stepping/kernel_features.hpp"
#include "fixture.hpp"

namespace balls::test {
namespace {

using Pair = std::pair<std::uint32_t, std::uint32_t>;

// Seeded, so that a failure repeats.
template <typename Property>
void holds(const Property& property) {
  setenv("RC_PARAMS", "seed=1", 0);
  EXPECT_TRUE(rc::check(property));
}

// The gap along one axis between two ranges of bins, in metres.
double gapBetween(glm::uvec2 a, glm::uvec2 b, std::uint32_t bins, double size, bool periodic) {
  double gap = never;
  for (const int turn : {-1, 0, 1}) {
    const double start = b.x + (periodic ? turn * static_cast<double>(bins) : 0);
    gap = std::min(gap, std::max({0.0, start - a.x - a.y, a.x - start - b.y}));
  }
  return gap * size / bins;
}

struct RandomGrid {
  Settings settings;
  bool keepsLists;
  GridPartition grid;
};

RandomGrid randomGrid() {
  const auto from = [](int low, int high) { return *rc::gen::resize(100, rc::gen::inRange(low, high)); };
  const Settings settings{.size = {from(1, 200), from(1, 200)},
                          .boundary = static_cast<Boundary>(from(0, 4))};
  SizeStatistics sizes;
  sizes.add(std::vector<Ball>(1000));
  sizes.add(std::vector<Ball>(from(0, 30), {.radius = 2.5}));
  const GridPlan plan{from(5, 30) / 10.0, from(5, 30) / 10.0, static_cast<double>(from(20, 600)), 1000};
  const bool keepsLists = from(0, 2) == 1;
  return {settings, keepsLists, partitionGrid(settings, sizes, plan, keepsLists)};
}

}  // namespace

TEST(Partition, PairsCoverEachPairOnceWithNoBallTwiceInACell) {
  holds([] {
    const auto count = *rc::gen::inRange<std::uint32_t>(2, 80);
    const PairsPartition partition = partitionPairs(count);
    std::set<Pair> seen;
    for (const layout::Cell& cell : partition.cells) {
      std::set<std::uint32_t> busy;
      for (std::size_t k = cell.first; k < cell.first + cell.size; ++k) {
        const Pair pair = std::minmax(partition.pairs.at(k).x, partition.pairs.at(k).y);
        RC_ASSERT(pair.second < count);
        RC_ASSERT(busy.insert(pair.first).second && busy.insert(pair.second).second);
        RC_ASSERT(seen.insert(pair).second);
      }
    }
    RC_ASSERT(seen.size() == std::size_t{count} * (count - 1) / 2);
    RC_ASSERT(partition.cells.size() == count - 1 + count % 2);
  });
}

TEST(Partition, TilesCoverEveryBinOnceAndAgreeWithTheirTable) {
  holds([] {
    const GridPartition grid = randomGrid().grid;
    std::vector<int> covered(grid.bins);
    for (std::uint32_t index = 0; index < grid.tiles.size(); ++index) {
      const layout::Tile& tile = grid.tiles[index];
      const layout::Level& level = grid.levels.at(tile.level);
      for (std::uint32_t k = 0; k < tile.columns * tile.rows; ++k) {
        const std::uint32_t column = (tile.column + k % tile.columns) % level.columns;
        const std::uint32_t row = tile.row + k / tile.columns;
        covered.at(level.firstBin + row * level.columns + column)++;
        const std::uint32_t half = row * level.tileRows / level.rows * level.halfColumns +
                                   column * level.halfColumns / level.columns;
        if (grid.tileOfHalf.at(level.firstHalfTile + half) != index) RC_FAIL("the table names another tile");
      }
    }
    RC_ASSERT(std::ranges::count(covered, 1) == std::ssize(covered));
  });
}

TEST(Partition, EachTileIsInOneCellAndOutOfReachOfTheOthersThere) {
  holds([] {
    const RandomGrid random = randomGrid();
    const GridPartition& grid = random.grid;
    const Settings& settings = random.settings;
    std::uint32_t next = 0;
    for (const layout::Cell& cell : grid.cells) {
      RC_ASSERT(std::exchange(next, cell.first + cell.size) == cell.first);
      const layout::Level& level = grid.levels.at(grid.tiles.at(cell.first).level);
      double minimum = never;
      for (const layout::Tile* a = &grid.tiles[cell.first]; a != grid.tiles.data() + next; ++a) {
        for (const layout::Tile* b = &grid.tiles[cell.first]; b != a; ++b) {
          const double x = gapBetween({a->column, a->columns}, {b->column, b->columns}, level.columns,
                                      settings.size.x, settings.isPeriodic(0));
          const double y = gapBetween({a->row, a->rows}, {b->row, b->rows}, level.rows, settings.size.y,
                                      settings.isPeriodic(1));
          minimum = std::min(minimum, std::hypot(x, y));
        }
      }
      // The pairs of such strips reach only upwards, which the tests of the lists check.
      const bool oneSided = random.keepsLists && &level == grid.levels.data() && level.halfColumns == 2 &&
                            !settings.isPeriodic(1);
      RC_ASSERT(minimum > (oneSided ? 1 : 2) * (2 * level.maxRadius + grid.maxGap));
    }
    RC_ASSERT(next == grid.tiles.size());
    RC_ASSERT(grid.cells.size() <= 3 * grid.levels.size());
  });
}

TEST(Partition, AFewLargeBallsDoNotWidenTheBinsOrTheTiles) {
  const Settings settings{.size = {1000, 1000}};
  SizeStatistics sizes;
  const auto grid = [&] {
    return partitionGrid(settings, sizes, planGrid(settings, sizes, 100'000, false, device().tuning()),
                         false);
  };
  sizes.add(std::vector<Ball>(100'000));
  const layout::Level plain = grid().levels.front();
  sizes.add(std::vector<Ball>(10, {.radius = 50}));
  ASSERT_EQ(grid().levels.size(), 2U);
  EXPECT_EQ(grid().levels.front().columns, plain.columns);
  EXPECT_EQ(grid().levels.front().halfColumns, plain.halfColumns);
}

TEST(Partition, OnTheDeviceTheGridFindsTheContactsThatAllPairsFinds) {
  std::size_t layered = 0;
  for (std::uint64_t seed = 0; seed < 48; ++seed) {
    auto [settings, balls] = randomCrowd(seed);
    settings.partition = Partition::grid;
    Simulation grid(device(), settings, balls);
    settings.partition = Partition::pairs;
    const Overlaps expected = Simulation(device(), settings, balls).overlaps();
    EXPECT_EQ(grid.overlaps().pairs, expected.pairs) << "seed " << seed;
    EXPECT_NEAR(grid.overlaps().mean, expected.mean, 1e-4 * expected.mean) << "seed " << seed;
    EXPECT_GE(expected.pairs, bruteForceOverlaps(settings, balls, 1e-5).pairs);
    EXPECT_LE(expected.pairs, bruteForceOverlaps(settings, balls, -1e-5).pairs);
    layered += grid.sizes().levels().size() > 1 ? 1 : 0;
  }
  EXPECT_GT(layered, 10U);
}

// Run under Oclgrind by tests/cli/test_races.py, to show that the race detector can tell a wrong partition.
TEST(Partition, DISABLED_ACellWithOneBallTwice) {
  const std::vector<Ball> balls = numbered({{.position = {2, 2}},
                                            {.position = {2.9, 2}, .velocity = {-1, 0}},
                                            {.position = {1.1, 2}, .velocity = {1, 0}}});
  const Simulation simulation(device(), {}, balls);
  const Buffer<layout::uint2> pairs(device(), std::vector<layout::uint2>{{0, 1}, {0, 2}});
  const StatusBuffer status(device(), 1);
  const Buffer<std::uint32_t> leftovers(device(), 3 * LEFTOVER_PLACES(std::size_t{3}));
  const layout::Step step = simulation.nextStep();
  Kernel(device(), "collide_balls.cl", "collideBalls",
         KernelFeatures{.materials = false, .extras = false}.preamble())
      .run(device().spread(2), step, simulation.store().buffers().solverArguments(true, true, true), status,
           simulation.broadphase().contacts().logArguments(), leftovers, simulation.materials().arguments(),
           layout::Cell{0, 2}, pairs);
  EXPECT_GT(EpochReport().plus(status.get(0)).hits, 0U);
}

}  // namespace balls::test
