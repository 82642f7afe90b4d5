#include "engine/storage/columns.hpp"

#include "fixture.hpp"

namespace balls::test {

TEST(IdOrder, RanksDenseGappedAndScatteredIds) {
  Random random(5, 0);
  for (const std::uint32_t gap : {1U, 3U, 100U, 1'000'000U}) {
    std::vector<std::pair<double, std::uint32_t>> shuffled;
    shuffled.reserve(1100);
    for (std::uint32_t rank = 0; rank < 1100; ++rank)
      shuffled.emplace_back(random.uniform(), rank < 1000 ? rank * gap : NO_BALL);
    std::ranges::sort(shuffled);
    std::vector<std::uint32_t> ids(shuffled.size()), inOrder(1000, NO_BALL);
    std::ranges::transform(shuffled, ids.begin(), [](const auto& pair) { return pair.second; });
    const IdOrder order(ids);
    ASSERT_EQ(order.balls(), 1000);
    order.forEach(0, ids.size(), [&](std::size_t slot, std::size_t place) { inOrder.at(place) = ids[slot]; });
    for (std::uint32_t rank = 0; rank < 1000; ++rank) ASSERT_EQ(inOrder[rank], rank * gap);
  }
}

TEST(Ticks, MetresAreTheShortestDecimalThatGivesTheSameTicks) {
  Random random(6, 0);
  for (int trial = 0; trial < 20'000; ++trial) {
    const double width = std::pow(10.0, 8 * random.uniform() - 4);
    const Ticks ticks(
        {.size = {width, 16}, .boundary = trial % 2 == 0 ? Boundary::periodicX : Boundary::periodicY});
    const glm::dvec2 point(width * random.uniform(), std::floor(16'000 * random.uniform()) / 1000);
    const layout::int2 own = ticks.fromMetres(point), again = ticks.fromMetres(ticks.toMetres(own));
    ASSERT_EQ(std::pair(own.x, own.y), std::pair(again.x, again.y));
    ASSERT_EQ(ticks.toMetres(own).y, point.y);
    for (const layout::int2 given : {own, {own.x / 0x1000000 * 0x1000000, WALL_TICKS + 2 - trial % 5}}) {
      glm::dvec2 inBulk;
      ticks.toMetres({&given, 1}, {&inBulk, 1});
      ASSERT_TRUE(inBulk == ticks.toMetres(given));
    }
  }
}

TEST(Images, FollowABallRoundASmallWorldAsItFallsForEver) {
  const auto simulation = start(R"(world = { size = [2, 3], boundary = "periodic", gravity = 4 }
      balls = [{ table = "x,y,vx,radius\n1,1,37,0.9" }])");
  simulation->countImages();
  simulation->advanceTo(10);
  const glm::dvec2 unwrapped = simulation->balls().front().position +
                               glm::dvec2(readImages(simulation->store()).front()) * glm::dvec2(2, 3);
  EXPECT_NEAR(unwrapped.x, 1 + 370, 0.01);
  EXPECT_NEAR(unwrapped.y, 1 - 200, 0.01);
}

TEST(BlockAverages, GiveTheErrorOfACorrelatedSeries) {
  // For x' = a x + noise of unit variance, the mean of n has the error 1 / ((1 - a) sqrt(n)).
  constexpr int length = 5000, repeats = 100;
  double squares = 0;
  for (int repeat = 0; repeat < repeats; ++repeat) {
    Random random(7, repeat);
    BlockAverages blocks;
    BlockAverages::Totals totals;
    for (double value = 0; totals.seconds < length; blocks.closeEpoch(totals)) {
      ASSERT_EQ(std::isnan(blocks.errors(totals)[0]), totals.seconds < 8);
      value = 0.8 * value + random.normalPair().x;
      totals.seconds += 1;
      totals.integrals[0] += value;
    }
    squares += std::pow(blocks.errors(totals)[0], 2);
  }
  EXPECT_NEAR(std::sqrt(squares / repeats) * 0.2 * std::sqrt(length), 1, 0.06);
}

}  // namespace balls::test
