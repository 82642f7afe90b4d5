#include "engine/stepping/step_controller.hpp"
#include "fixture.hpp"

namespace balls::test {
namespace {

SizeStatistics sizesOf(std::uint32_t count, std::span<const Ball> others = {}) {
  SizeStatistics sizes;
  sizes.add(std::vector<Ball>(count));
  sizes.add(others);
  return sizes;
}

// The gas at packing 0.4 and kT = 1.
Activity gasOf(std::uint32_t count) {
  return {.count = count,
          .rmsSpeed = std::sqrt(2.0),
          .maxSpeed = 4.5,
          .ordinaryMaxSpeed = 4.2,
          .collisionRate = 4.128};
}

StepPlan planOf(const Activity& activity, const SizeStatistics& sizes, Settings settings = {},
                const StepPlan& last = {}) {
  settings.size = {500, 500};
  return planStep(settings, sizes, activity, last, device().tuning());
}

}  // namespace

TEST(StepPlan, AGasTakesLongStepsAndAFewBallsShortOnes) {
  const StepPlan few = planOf(gasOf(10), sizesOf(10));
  EXPECT_NEAR(few.h * 4.128, 0.11, 1e-9);
  const StepPlan many = planOf(gasOf(100'000), sizesOf(100'000));
  EXPECT_GT(many.h, 3 * few.h);
  EXPECT_EQ(planOf(gasOf(300), sizesOf(300)).h, many.h);
  Activity mixture = gasOf(100'000);
  mixture.massSpread = 3;
  EXPECT_LT(planOf(mixture, sizesOf(100'000)).h, many.h / 2);
  EXPECT_FALSE(many.followsOutliers());
}

TEST(StepPlan, IdleBallsDoNotLengthenTheStep) {
  Activity crowd = gasOf(10'000);
  crowd.movingShare = 0.001;
  crowd.rmsSpeed *= std::sqrt(crowd.movingShare);
  crowd.collisionRate = 4.128 * crowd.movingShare;
  EXPECT_NEAR(planOf(crowd, sizesOf(10'000)).h, planOf(gasOf(10), sizesOf(10)).h, 1e-12);
}

TEST(StepPlan, NamesTheBoundThatChoseIt) {
  const auto limitOf = [](const std::string& world, const std::string& more = "") {
    const auto simulation =
        start(fmt::format("world = {{ size = [40, 40]{}{} }}\nballs = [{{ count = 400, speed = 1 }}]\n{}",
                          world.empty() ? "" : ", ", world, more));
    simulation->step(100);
    return std::pair(simulation->stepLimit().name, simulation->timeStep());
  };
  EXPECT_EQ(limitOf("dt = 0.001"), std::pair(std::string_view("fixed"), 0.001));
  EXPECT_EQ(limitOf("gravity = 9.81, restitution = 0.5").first, "stiffness");
  EXPECT_EQ(limitOf("", "components = [{ shape = 'circle', position = [9, 9], radius = 0.001, rotate = 8 }]"),
            std::pair(std::string_view("cycle"), 1.0 / 1024));
  EXPECT_EQ(limitOf("", "links = [{ between = [[0, 1]], kind = 'spring', stiffness = 1e5 }]").first,
            "springs");
  EXPECT_EQ(planOf(gasOf(10), sizesOf(10)).bound, Bound::collisions);
  Activity held = gasOf(10);
  held.mouseRate = 1000;
  EXPECT_EQ(planOf(held, sizesOf(10)).bound, Bound::mouse);
}

TEST(StepPlan, GatesKeepTheStepShort) {
  Activity activity = gasOf(100'000);
  activity.drive.hasGates = true;
  EXPECT_NEAR(planOf(activity, sizesOf(100'000)).h * activity.collisionRate.value(), 0.017, 1e-6);
}

TEST(StepPlan, OneFastOrTinyBallDoesNotShortenTheStep) {
  const double plain = planOf(gasOf(100'000), sizesOf(100'000)).h;
  Activity fast = gasOf(100'000);
  fast.maxSpeed *= 20;
  const Ball tiny{.radius = 0.025F};
  for (const StepPlan& plan :
       {planOf(fast, sizesOf(100'000)), planOf(gasOf(100'000), sizesOf(100'000, {&tiny, 1}))}) {
    EXPECT_EQ(plan.h, plain);
    EXPECT_TRUE(plan.followsOutliers());
  }
  EXPECT_GT(planOf(fast, sizesOf(100'000)).speedLimit, fast.maxSpeed);
}

TEST(StepPlan, ABreakShotDoes) {
  const StepPlan plan =
      planOf({.count = 10'000, .rmsSpeed = 1, .maxSpeed = 100, .collisionRate = 0}, sizesOf(10'000));
  EXPECT_LT(plan.h * 100, 2 * 0.5);
  EXPECT_FALSE(plan.followsOutliers());
}

TEST(StepPlan, ManyTinyBallsDo) {
  const StepPlan plan = planOf(gasOf(100'000), sizesOf(100'000, std::vector<Ball>(100, {.radius = 0.025F})));
  // In a long step, a ball at the speed limit travels 2.4 of the smallest radii.
  EXPECT_LT(plan.h * plan.speedLimit, 2.5 * 0.025);
  EXPECT_FALSE(plan.followsOutliers());
}

TEST(StepPlan, AGivenStepIsKeptAndAnAutomaticOneAtMostDoubles) {
  EXPECT_EQ(planOf(gasOf(100'000), sizesOf(100'000), {.dt = 0.5}).h, 0.5);
  EXPECT_EQ(planOf(gasOf(100'000), sizesOf(100'000), {}, {.h = 0.001}).h, 0.002);
}

TEST(StepPlan, ADenseRegionShortensTheStep) {
  Activity clumped = gasOf(100'000);
  clumped.chainRate = 20;
  EXPECT_LT(planOf(clumped, sizesOf(100'000)).h, planOf(gasOf(100'000), sizesOf(100'000)).h / 4);
}

TEST(StepPlan, HasNoScaleOfItsOwn) {
  for (const bool contacts : {false, true}) {
    const auto stepAt = [&](double speed) {
      return planOf({.count = 2, .rmsSpeed = speed, .maxSpeed = speed, .contacts = contacts}, sizesOf(2)).h;
    };
    EXPECT_NEAR(stepAt(1e-6) / stepAt(1), 1e6, 1e-3);
  }
}

TEST(StepPlan, FollowsACycleHoweverSmallItsAmplitude) {
  EXPECT_LT(planOf({.count = 1, .apparatusSpeed = 1e-6, .drive = {.topFrequency = 60}}, sizesOf(1)).h,
            0.01 / 60);
}

TEST(StepPlan, StiffensForAPistonsLoad) {
  const auto stiffnessUnder = [](double force) {
    return planOf({.count = 100,
                   .contacts = true,
                   .drive = {.presses = {{.mass = 1e3, .force = force, .direction = {1, 0}, .width = 10}}}},
                  sizesOf(100))
        .stiffness;
  };
  EXPECT_NEAR(stiffnessUnder(-100) / stiffnessUnder(1), 10, 1e-6);
}

TEST(StepPlan, StiffensForAnOverlapThatLastsButNotInAFlowOrACrush) {
  const auto firmnessAfter = [](double worst, double travel) {
    Firmness firmness;
    for (int epoch = 0; epoch < 20; ++epoch) firmness.adapt(worst, EPOCH_STEPS, travel, true);
    return firmness.factor;
  };
  EXPECT_GT(firmnessAfter(0.08, 0), 1);
  EXPECT_EQ(firmnessAfter(0.03, 0), 1);
  EXPECT_EQ(firmnessAfter(0.08, 0.05), 1);
  EXPECT_EQ(firmnessAfter(0.8, 0), 1);
}

TEST(StepController, ChanceOverlapsAmongMillionsOfCollisionsDoNotCallForSupports) {
  StepController controller;
  controller.closeEpoch({.hits = 77'000'000, .held = 200}, 16'000'000, false);
  EXPECT_FALSE(controller.needsRestingContacts());
  controller.closeEpoch({.hits = 2000, .held = 200}, 500, false);
  EXPECT_TRUE(controller.needsRestingContacts());
}

TEST(StepController, StepsEndExactlyAtTheGoalOrWithTheEpoch) {
  StepController controller;
  controller.openEpoch({.dt = 0.1}, sizesOf(1), {}, never, device().tuning());
  EXPECT_EQ(controller.stepsTowards({}).size(), EPOCH_STEPS);
  EXPECT_EQ(controller.stepsTowards({.time = 0.3}).size(), 3U);
  EXPECT_NEAR(controller.stepsTowards({.past = 0.25}).back().end, 0.3, 1e-12);
  const auto steps = controller.stepsTowards({.time = 0.25});
  EXPECT_NEAR(steps.back().h, 0.05, 1e-12);
  for (const auto& step : steps) controller.noteStep(step);
  EXPECT_EQ(controller.time(), 0.25);
  EXPECT_EQ(controller.stepsTowards({}).size(), EPOCH_STEPS - 3);
}

}  // namespace balls::test
