#include <gtest/gtest.h>

#include "engine/colliders/components.hpp"
#include "fixture.hpp"
#include "io/scene_file.hpp"
#include "setup/start.hpp"

namespace balls::test {
namespace {

// The ball meets the gate at 1.5 s.
std::string gateScene(const std::string& gate, const std::string& world = "") {
  return fmt::format(R"(world = {{ size = [20, 20]{} }}
      balls = [{{ table = "x,y,vx\n6.5,10,2" }}]
      components = [{{ shape = "segment", points = [[10, 0], [10, 20]], {} }}])",
                     world, gate);
}

const std::string ringOfRules = R"(world = { size = [30, 30], gravity = 2 }
    balls = [{ count = 200, radius = 0.3, speed = 8, region = [[8, 8], [22, 22]] }]
    components = [{ shape = "circle", fill = "interior", position = [15, 15], radius = 14, on-hit = { split = true, grow = 1.2, colour = "rainbow", most-balls = 700 } },
                  { shape = "circle", position = [15, 4], radius = 1, on-hit = { breaks-after = 20, speed-up = 1.2 } }])";

}  // namespace

TEST(HitRules, ABallGrowsSpeedsUpAndTakesAColourUnderEitherLaw) {
  for (const double restitution : {1.0, 0.5}) {
    const auto simulation = start(gateScene("on-hit = { grow = 1.2, speed-up = 1.5, colour = '#123456' }",
                                            fmt::format(", restitution = {}", restitution)));
    simulation->advanceTo(1.4);
    EXPECT_EQ(simulation->balls()[0].radius, 0.5F);
    simulation->advanceTo(2.5);
    const Ball ball = simulation->balls()[0];
    EXPECT_FLOAT_EQ(ball.radius, 0.6F);
    EXPECT_FLOAT_EQ(ball.mass, 1.44F);
    EXPECT_FLOAT_EQ(ball.velocity.x, static_cast<float>(-3 * restitution));
    EXPECT_EQ(ball.colour, 0xFF123456);
  }
}

TEST(HitRules, ASplitKeepsMassAreaAndEnergy) {
  const auto simulation = start(gateScene("on-hit = { split = true }"));
  simulation->advanceTo(3);
  const std::vector<Ball> balls = simulation->balls();
  ASSERT_EQ(balls.size(), 2U);
  EXPECT_NEAR(discArea(balls[0].radius) + discArea(balls[1].radius), discArea(0.5), 1e-6);
  EXPECT_FLOAT_EQ(balls[0].mass + balls[1].mass, 1);
  EXPECT_NEAR(simulation->measure().kineticEnergy, 2, 1e-5);
  EXPECT_NEAR(balls[0].position.y + balls[1].position.y, 20, 1e-3);
}

TEST(HitRules, AComponentBreaksAtItsLastHitWhateverAWarmUpHasCounted) {
  const auto simulation = start(gateScene("on-hit = { breaks-after = 2 }"));
  simulation->advanceTo(5);
  simulation->resetAverages();
  simulation->advanceTo(10.4);
  EXPECT_TRUE(simulation->components().standing()[0].enabled);
  // The second hit is at 10.5 s, and the ball comes back 9 s later.
  simulation->advanceTo(22.5);
  EXPECT_FALSE(simulation->components().standing()[0].enabled);
  EXPECT_NEAR(simulation->balls()[0].position.x, 15.5, 1e-3);
}

TEST(HitRules, AMonitorActsOnWhatPassesAndLimitsHold) {
  const auto passed = start(
      gateScene("scattering = 'monitor', on-hit = { speed-up = 3, fastest = 5, grow = 2, largest = 0.7 }"));
  passed->advanceTo(2.5);
  EXPECT_FLOAT_EQ(passed->balls()[0].velocity.x, 5);
  EXPECT_FLOAT_EQ(passed->balls()[0].radius, 0.7F);
  const auto soft = start(gateScene("on-hit = { grow = 2, least-speed = 2.1 }"));
  soft->advanceTo(2.5);
  EXPECT_EQ(soft->balls()[0].radius, 0.5F);
}

TEST(HitRules, ABallNeverOutgrowsItsRing) {
  const auto simulation = start(R"(world = { size = [20, 20], gravity = 9 }
      balls = [{ table = "x,y,vx\n9,12,7" }]
      components = [{ shape = "circle", fill = "interior", position = [10, 10], radius = 5, on-hit = { grow = 1.3 } }])");
  for (int second = 1; second <= 20; ++second) {
    simulation->advanceTo(second);
    const Ball ball = simulation->balls()[0];
    EXPECT_LT(glm::distance(ball.position, {10, 10}) + ball.radius, 5.01);
  }
  EXPECT_FLOAT_EQ(simulation->balls()[0].radius, 4.75F);
}

TEST(HitRules, BallsStopGrowingBeforeTheyJam) {
  for (const int count : {2, 3, 7, 30}) {
    const auto simulation = start(fmt::format(R"(world = {{ size = [20, 20], gravity = 9 }}
        balls = [{{ count = {}, radius = 0.2, speed = 10, region = [[7, 7], [13, 13]] }}]
        components = [{{ shape = "arc", gap = 1, position = [10, 10], radius = 5, on-hit = {{ grow = 1.2 }} }}])",
                                              count));
    simulation->advanceTo(15);
    double packing = 0;
    for (const Ball& ball : simulation->balls()) packing += discArea(ball.radius) / discArea(5);
    EXPECT_GT(packing, 0.44) << count;
    EXPECT_LT(packing, 0.601) << count;
    EXPECT_LT(simulation->overlaps().worst, 0.1) << count;
    EXPECT_TRUE(simulation->takeNewWarnings().empty()) << count;
  }
}

TEST(HitRules, ACrowdIsRepeatableHoweverItsStepsAreBatchedAndThroughASnapshot) {
  const auto whole = start(ringOfRules), pieces = start(ringOfRules);
  whole->step(1500);
  for (int piece = 0; piece < 71; ++piece) pieces->step(7);
  Scene scene = parseScene(ringOfRules, "s");
  scene.snapshot = snapshotOf(*pieces);
  const auto resumed = startScene(device(), scene);
  resumed->step(1500 - 71 * 7);
  EXPECT_GT(pieces->count(), 256U);
  EXPECT_LT(pieces->count(), 700U);
  EXPECT_EQ(resumed->balls(), whole->balls());

  whole->advanceTo(12);
  EXPECT_EQ(whole->count(), 700U);
  EXPECT_FALSE(whole->components().standing()[1].enabled);
  EXPECT_LT(bruteForceOverlaps(whole->settings(), whole->balls()).mean, 0.1);
  for (const Ball& ball : whole->balls()) EXPECT_LT(glm::distance(ball.position, {15, 15}), 14);
}

}  // namespace balls::test
