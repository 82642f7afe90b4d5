#include "engine/broadphase/partition.hpp"

#include <rapidcheck.h>

#include <cmath>
#include <set>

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

// The anchor bins of a member of a cell, as kernels/partitions/tiles.h finds them.
std::vector<glm::uvec2> anchorsOf(const layout::Cell& cell, std::uint32_t member) {
  const glm::uvec2 at(2 * (member % cell.memberColumns) + cell.column,
                      2 * (member / cell.memberColumns) + cell.row);
  if (cell.tile.x == 0) return {at};
  std::vector<glm::uvec2> previousPositions;
  for (auto y = at.y * cell.tile.y;
       y < (at.y == cell.lastTile.y ? cell.level.rows : (at.y + 1) * cell.tile.y); ++y) {
    for (auto x = at.x * cell.tile.x;
         x < (at.x == cell.lastTile.x ? cell.level.columns : (at.x + 1) * cell.tile.x); ++x)
      previousPositions.emplace_back(x, y);
  }
  return previousPositions;
}

TileChoice tilesOf(glm::uvec2 tile) {
  return [tile](glm::uvec2 /*bins*/) { return tile; };
}

// The bins A, B, C and D of a block, as kernels/partitions/blocks.h finds them.
std::array<std::optional<std::uint32_t>, 4> binsOfBlock(const Settings& settings, const layout::Level& level,
                                                        glm::uvec2 anchor) {
  std::array<std::optional<std::uint32_t>, 4> bins;
  for (std::uint32_t corner = 0; corner < 4; ++corner) {
    const std::uint32_t x = anchor.x + corner % 2;
    const std::uint32_t y = anchor.y + corner / 2;
    if ((x < level.columns || (settings.isPeriodic(0) && x > 1)) &&
        (y < level.rows || (settings.isPeriodic(1) && y > 1))) {
      bins.at(corner) = y % level.rows * level.columns + x % level.columns;
    }
  }
  return bins;
}

std::multiset<Pair> neighbouringBins(const Settings& settings, const layout::Level& level) {
  const auto adjacent = [](std::uint32_t a, std::uint32_t b, std::uint32_t count, bool periodic) {
    const std::uint32_t apart = std::max(a, b) - std::min(a, b);
    return apart <= 1 || (periodic && apart == count - 1);
  };
  std::multiset<Pair> pairs;
  for (std::uint32_t a = 0; a < level.columns * level.rows; ++a) {
    for (std::uint32_t b = a; b < level.columns * level.rows; ++b) {
      if (adjacent(a % level.columns, b % level.columns, level.columns, settings.isPeriodic(0)) &&
          adjacent(a / level.columns, b / level.columns, level.rows, settings.isPeriodic(1))) {
        pairs.emplace(a, b);
      }
    }
  }
  return pairs;
}

// Balls at random places, overlapping freely, with up to three very different sizes.
std::pair<Settings, std::vector<Ball>> randomCrowd(std::uint64_t seed) {
  Random random(seed, 0);
  Settings settings{.size = 4.0 + 100.0 * random.uniformPair() * random.uniformPair(),
                    .boundary = static_cast<Boundary>(seed % 4)};
  const double largest = std::min(settings.size.x, settings.size.y) / 4.1;
  const double smallest = std::pow(0.1, random.uniform()) * 0.5;
  std::vector<Ball> balls;
  for (double area = 0; area < 0.6 * settings.area() && balls.size() < 1200;) {
    const double kind = seed % 3 == 0 ? 1 : random.uniform();
    const double radius = std::min(
        largest, smallest * (1 + random.uniform()) * (kind < 0.005 ? 30 : 1) * (kind < 0.04 ? 5 : 1));
    balls.push_back({.position = settings.size * random.uniformPair(), .radius = static_cast<float>(radius)});
    area += discArea(radius);
  }
  return {settings, numbered(balls)};
}

}  // namespace

TEST(Partition, PairsCoverEachPairOnceWithNoBallTwiceInACell) {
  holds([] {
    const auto count = *rc::gen::inRange<std::uint32_t>(2, 80);
    const PairsPartition partition = partitionPairs(count);
    std::set<Pair> seen;
    for (const layout::Cell& cell : partition.cells) {
      std::set<std::uint32_t> busy;
      for (std::size_t k = cell.firstPair; k < cell.firstPair + cell.size; ++k) {
        const Pair pair = std::minmax(partition.pairs.at(2 * k), partition.pairs.at(2 * k + 1));
        RC_ASSERT(pair.second < count);
        RC_ASSERT(busy.insert(pair.first).second && busy.insert(pair.second).second);
        RC_ASSERT(seen.insert(pair).second);
      }
    }
    RC_ASSERT(seen.size() == std::size_t{count} * (count - 1) / 2);
    RC_ASSERT(partition.cells.size() == count - 1 + count % 2);
  });
}

TEST(Partition, GridCoversEachPairOfNeighbouringBinsOnceWithNoBinTwiceInACell) {
  holds([] {
    const Settings settings{.size = {*rc::gen::inRange(1, 20), *rc::gen::inRange(1, 20)},
                            .boundary = static_cast<Boundary>(*rc::gen::resize(100, rc::gen::inRange(0, 4)))};
    SizeStatistics sizes;
    sizes.add(std::vector<Ball>(100));
    const auto side = [] { return *rc::gen::resize(100, rc::gen::inRange(1U, 7U)); };
    const glm::uvec2 tile = side() <= 2 ? glm::uvec2(0) : glm::uvec2(side(), side());
    const GridPartition grid = partitionGrid(settings, sizes, 100, 0.3, tilesOf(tile));
    std::multiset<Pair> seen;
    for (const layout::Cell& cell : grid.cells) {
      std::map<std::uint32_t, std::uint32_t> owners;
      for (std::uint32_t member = 0; member < cell.size; ++member) {
        for (const glm::uvec2 anchor : anchorsOf(cell, member)) {
          const auto bins = binsOfBlock(settings, cell.level, anchor);
          for (const auto& bin : bins) {
            if (bin) RC_ASSERT(owners.emplace(*bin, member).first->second == member);
          }
          for (const auto& [first, second] : {Pair{0, 0}, {0, 1}, {0, 2}, {0, 3}, {1, 2}}) {
            if (bins.at(first) && bins.at(second))
              seen.insert(std::minmax(*bins.at(first), *bins.at(second)));
          }
        }
      }
    }
    RC_ASSERT(grid.cells.size() <= 4U);
    RC_ASSERT(seen == neighbouringBins(settings, grid.levels.front()));
  });
}

TEST(Partition, AFewLargeBallsDoNotWidenTheBins) {
  const Settings settings{.size = {1000, 1000}};
  SizeStatistics sizes;
  sizes.add(std::vector<Ball>(100'000));
  const layout::Level plain = partitionGrid(settings, sizes, 100'000, 0.5, tilesOf({0, 0})).levels.front();
  sizes.add(std::vector<Ball>(10, {.radius = 50}));
  const GridPartition grid = partitionGrid(settings, sizes, 100'000, 0.5, tilesOf({0, 0}));
  ASSERT_EQ(grid.levels.size(), 2U);
  EXPECT_EQ(grid.levels.front().columns, plain.columns);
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
    layered += grid.state().sizes().levelRadii().size() > 1 ? 1 : 0;
  }
  EXPECT_GT(layered, 10U);
}

// Run under Oclgrind by tests/cli/test_races.py, to show that the race detector can tell a wrong partition.
TEST(Partition, DISABLED_ACellWithOneBallTwice) {
  const std::vector<Ball> balls = numbered({{.position = {2, 2}},
                                            {.position = {2.9, 2}, .velocity = {-1, 0}},
                                            {.position = {1.1, 2}, .velocity = {1, 0}}});
  const Simulation simulation(device(), {}, balls);
  layout::Cell cell{};
  cell.size = 2;
  const Buffer<std::uint32_t> pairs(device(), std::vector<std::uint32_t>{0, 1, 0, 2});
  const Buffer<layout::CollisionCounters> tallies(device(), 1024);
  Kernel(device(), "collide_balls.cl", "collideBalls", "#define LAW LAW_ELASTIC\n#define CELLS_OF_PAIRS")
      .run(device().spread(2), simulation.parameters(), simulation.state().buffers().arguments(),
           Buffer<std::uint32_t>(device(), EPOCH_STEPS + 1), tallies, cell, pairs, RawBuffer());
  EXPECT_GT(tallies.get(0).hits, 0U);
}

}  // namespace balls::test
