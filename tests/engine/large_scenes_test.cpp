// What only shows with many tiles, long steps or lists that fill up.
#include <cmath>
#include <glm/geometric.hpp>

#include "compute/device.hpp"
#include "engine/measure/queries.hpp"
#include "fixture.hpp"
#include "io/scene_file.hpp"
#include "setup/scaling.hpp"
#include "setup/start.hpp"
#include "validation/lab.hpp"
#include "validation/setups.hpp"

namespace balls::test {
namespace {

std::unique_ptr<Simulation> copyOf(Simulation& simulation, Scene scene) {
  scene.snapshot = snapshotOf(simulation);
  return startScene(device(), scene);
}

Scene gasWithATinyBall(std::uint64_t count) {
  Scene scene = hardDiscGas(count, 0.4);
  scene.groups.push_back({.count = 1, .sizes = {{0.025, 0.025}, 0.0025}, .drift = {25, 10}});
  return scene;
}

// A pile with a ball so large that it has more contacts than there are colours.
Scene pileWithABoulder() {
  return parseScene(R"(world = { size = [60, 60], gravity = 9.81, restitution = 0.3, friction = 0.3 }
      balls = [{ count = 1700, radius = [0.42, 0.58], speed = 2 }, { table = "x,y,radius,mass\n30,18,12,400" }])",
                    "boulder");
}

}  // namespace

// A copy starts with small lists, and so fills them at other steps than its original does.
TEST(LargeScenes, TheBitsDoNotDependOnBatchingOnSnapshotsOrOnTheRoomInTheLists) {
  Scene clump = hardDiscGas(12'000, 0.05);
  clump.groups.front().region = Region{{0, 0}, {118, 118}};
  for (const Scene& scene :
       {clump, gasWithATinyBall(3000), scaled(loadScene("hourglass"), {.count = 2000}), pileWithABoulder()}) {
    const std::uint64_t steps = scene.count() > 10'000 ? 120 : 700;
    const auto whole = startScene(device(), scene);
    whole->step(steps);
    auto split = startScene(device(), scene);
    Random random(5, 0);
    for (int part = 0; split->steps() < steps; ++part) {
      split->step(std::min(steps - split->steps(), 1 + static_cast<std::uint64_t>(40 * random.uniform())));
      if (part % 3 == 0) split = copyOf(*split, scene);
    }
    EXPECT_TRUE(split->balls() == whole->balls()) << scene.name;
    EXPECT_EQ(split->measure().pressure, whole->measure().pressure) << scene.name;
    EXPECT_EQ(split->measure().collisions, whole->measure().collisions) << scene.name;
  }
}

TEST(LargeScenes, APileCarriesABoulder) {
  const auto pile = startScene(device(), pileWithABoulder());
  pile->advanceTo(9);
  pile->resetAverages();
  pile->advanceTo(10);
  const Measurements now = pile->measure();
  EXPECT_LT(now.rmsSpeed, 0.05);
  EXPECT_LT(pile->overlaps().worst, 0.08);
  EXPECT_EQ(now.crowdedContacts, 0U);
}

// Among heavy balls at rest, the tournament at a short step is a reference for the first bounces.
TEST(LargeScenes, AnOutlierBouncesManyTimesInOneStepAsItWouldInManySteps) {
  std::vector<Ball> balls{
      {.position = {15.1, 15.05}, .velocity = {51, 34}, .radius = 0.025F, .mass = 0.0025F}};
  for (int k = 0; k < 24 * 24; ++k)
    balls.push_back({.position = glm::dvec2(k % 24 + 0.5, glm::floor(k / 24.0) + 0.5) * 1.25});
  balls = numbered(balls);
  Settings settings{.size = {30, 30}, .boundary = Boundary::periodic, .dt = 0.05};
  Simulation followed(device(), settings, balls);
  followed.step();
  settings.dt = 0.0002;
  balls.erase(
      std::remove_if(balls.begin(), balls.end(),
                     [](const Ball& ball) { return glm::distance(ball.position, glm::dvec2(15)) > 3; }),
      balls.end());
  settings.partition = Partition::pairs;
  Simulation reference(device(), settings, balls);
  reference.advanceTo(0.05);
  EXPECT_GE(reference.measure().collisions, 5U);
  EXPECT_EQ(followed.measure().collisions, reference.measure().collisions);
  EXPECT_LT(glm::distance(followed.balls()[0].position, reference.balls()[0].position), 0.01);
}

TEST(LargeScenes, ATinyBallKeepsTheStepLongAndItsShareOfTheEnergy) {
  const auto gas = startScene(device(), gasWithATinyBall(1000));
  const double energy = gas->measure().energy();
  constexpr int samples = 1000;
  double sum = 0;
  for (int sample = 0; sample < samples; ++sample) {
    gas->advanceTo(sample + 1.0);  // a hot ball shortens the step, so counting steps would favour those times
    const Ball tiny = *findBall(*gas, 1000);
    sum += 0.5 * tiny.mass * glm::dot(tiny.velocity, tiny.velocity);
  }
  EXPECT_GT(gas->time() / static_cast<double>(gas->steps()), 0.7 * 0.11 / gasTable[2].collisionRate);
  EXPECT_NEAR(sum / samples, gas->measure().temperature, 0.2);
  EXPECT_NEAR(gas->measure().energy() / energy, 1, 1e-4);
}

TEST(LargeScenes, AFewBallsShowNoOverlap) {
  const auto bounce = startScene(device(), loadScene("bounce"));
  Estimate worst;
  for (int frame = 0; frame < 200; ++frame) {
    bounce->step(10);
    worst.add(bounce->overlaps().worst);
  }
  EXPECT_LT(worst.mean(), 0.01);
}

TEST(LargeScenes, MemoryStaysWithinItsBounds) {
  for (const auto& [scene, maximum] :
       {std::pair{hardDiscGas(100'000, 0.4), 80.0}, {deepPile(2000, 10), 400.0}}) {
    const std::uint64_t before = device().allocatedBytes();
    const auto simulation = startScene(device(), scene);
    simulation->advanceTo(1);
    EXPECT_LT(static_cast<double>(device().allocatedBytes() - before) / simulation->count(), maximum)
        << scene.name;
  }
}

TEST(LargeScenes, BallsKeepTheirGroupAndLaterOnesComeAfterTheLast) {
  const auto drum = startScene(device(), loadScene("drum"));
  addBalls(*drum, {{.position = {0.5, 0.9}, .radius = 0.01F, .mass = 0.01F}});
  drum->step(100);
  for (const Ball& ball : drum->balls()) EXPECT_EQ(ball.group, ball.id < 150 ? 0 : ball.id < 650 ? 1 : 2);
}

}  // namespace balls::test
