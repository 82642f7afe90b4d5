#include <cmath>
#include <glm/geometric.hpp>

#include "engine/storage/ball_store.hpp"
#include "fixture.hpp"
#include "io/scene_file.hpp"
#include "setup/scaling.hpp"
#include "setup/start.hpp"
#include "validation/setups.hpp"

namespace balls::test {
using testing::HasSubstr;

TEST(Simulation, RandomPairsFollowTheClosedFormInBothPartitions) {
  Random random(2, 0);
  for (int trial = 0; trial < 24; ++trial) {
    const double e = trial % 3 == 0 ? 1 : random.uniform();
    const double angle = 2 * std::numbers::pi * random.uniform();
    const glm::dvec2 normal(std::cos(angle), std::sin(angle));
    const glm::dvec2 closing =
        normal * (0.2 + random.uniform()) + glm::dvec2(-normal.y, normal.x) * random.normalPair().x;
    Ball a{.velocity = random.normalPair(),
           .radius = 0.3F,
           .mass = static_cast<float>(std::exp(2 * random.normalPair().x))};
    Ball b{.velocity = glm::dvec2(a.velocity) - closing, .radius = 0.7F, .id = 1};
    // They touch at t = 1, on the corner of a periodic box.
    a.position = -glm::dvec2(a.velocity);
    b.position = normal - glm::dvec2(b.velocity);
    const Settings settings{.size = {40, 30},
                            .boundary = Boundary::periodic,
                            .restitution = e,
                            .partition = trial % 2 == 0 ? Partition::pairs : Partition::grid};
    Simulation simulation(device(), settings, std::vector{a, b});
    simulation.advanceTo(2);

    const glm::dvec2 impulse = (1 + e) * a.mass / (1 + a.mass) * glm::dot(closing, normal) * normal;
    const glm::dvec2 velocity = glm::dvec2(b.velocity) + impulse;
    const Ball end = simulation.balls()[1];
    EXPECT_LT(glm::distance(glm::dvec2(end.velocity), velocity), 1e-4) << trial;
    EXPECT_NEAR(std::remainder(end.position.x - normal.x - velocity.x, 40), 0, 1e-4) << trial;
    EXPECT_NEAR(std::remainder(end.position.y - normal.y - velocity.y, 30), 0, 1e-4) << trial;
    EXPECT_EQ(simulation.measure().collisions, 1U) << trial;
  }
}

TEST(Simulation, AnElasticBallKeepsItsEnergyAndItsPeriod) {
  Simulation simulation(device(), {.size = {2, 3}, .gravity = 10},
                        std::vector<Ball>{{.position = {1, 1.75}}});
  simulation.advanceTo(100);  // a fall takes half a second
  EXPECT_EQ(simulation.time(), 100);
  EXPECT_EQ(simulation.measure().wallCollisions, 100U);
  EXPECT_NEAR(simulation.balls()[0].position.y, 1.75, 1e-4);
}

TEST(Simulation, TheBitsDoNotDependOnHowStepsAreSplitOrWhatIsRead) {
  Scene bullet = hardDiscGas(500, 0.3);
  bullet.groups.push_back({.count = 1, .sizes = {{4, 4}, 500}, .drift = {40, 3}});
  Scene sand = loadScene("pile");
  sand.settings.friction = 0.4;
  for (const Scene& scene : {loadScene("bounce"), bullet, scaled(sand, {.count = 400})}) {
    const auto whole = startScene(device(), scene);
    whole->step(900);
    const auto split = startScene(device(), scene);
    Random random(3, 0);
    while (split->steps() < 900) {
      split->step(std::min<std::uint64_t>(900 - split->steps(),
                                          1 + static_cast<std::uint64_t>(12 * random.uniform())));
      std::ignore = split->measure();
      std::ignore = split->overlaps();
    }
    EXPECT_TRUE(split->balls() == whole->balls()) << scene.name;
    EXPECT_EQ(split->time(), whole->time());
    EXPECT_EQ(split->measure().stateHash, whole->measure().stateHash);
    EXPECT_EQ(split->measure().pressure, whole->measure().pressure);
  }
}

TEST(Simulation, NoContactIsMissedBetweenSorts) {
  Scene scene = hardDiscGas(800, 0.3);
  scene.groups.push_back({.count = 2, .sizes = {{4, 4}, 50}, .temperature = 100});
  const auto simulation = startScene(device(), scene);
  for (int step = 0; step < 60; ++step) {
    simulation->step(7);
    EXPECT_LT(bruteForceOverlaps(scene.settings, simulation->balls()).worst, 3e-4);
  }
}

TEST(Simulation, MeasurementsAgreeWithTheState) {
  Scene scene = loadScene("bounce");
  scene.settings.friction = 0.3;
  const auto simulation = startScene(device(), scene);
  simulation->step(301);
  double travel = 0;
  double spin = 0;
  double potential = 0;
  for (const Ball& ball : simulation->balls()) {
    travel += 0.5 * ball.mass * glm::dot(ball.velocity, ball.velocity);
    spin += 0.25 * ball.mass * std::pow(ball.spin * ball.radius, 2);
    potential += ball.mass * 9.81 * ball.position.y;
  }
  const Measurements now = simulation->measure();
  EXPECT_GT(spin, 0.01 * travel);
  EXPECT_NEAR(now.kineticEnergy, travel + spin, 1e-5 * travel);
  EXPECT_NEAR(now.potentialEnergy, potential, 1e-5 * potential);
  EXPECT_NEAR(now.temperature, travel / 300, 1e-5 * travel / 300);
}

TEST(Simulation, PressureOnWallsIsTheMeasuredImpulse) {
  Simulation simulation(device(), {.size = {3, 2}},
                        std::vector<Ball>{{.position = {1.5, 1}, .velocity = {2, 0}, .mass = 3}});
  simulation.advanceTo(10);  // ten hits of 12 N s, on 10 m of wall
  EXPECT_NEAR(simulation.measure().pressure, 1.2, 1e-6);
}

TEST(Simulation, APairFarFromTheOriginCollidesAsExactlyAsOneNearIt) {
  std::vector<Ball> balls;
  for (const double corner : {5.0, 5595.0}) {
    balls.push_back({.position = {corner - 1.5, corner + 0.6}, .velocity = {1, 0}});
    balls.push_back({.position = {corner, corner}});
  }
  Simulation simulation(device(), {.size = {5600, 5600}}, numbered(balls));
  simulation.advanceTo(2);
  for (const std::size_t target : {1, 3}) EXPECT_NEAR(simulation.balls()[target].velocity.y, -0.48, 1e-5);
}

TEST(Simulation, ANonFiniteBallStopsTheRunAndIsNamed) {
  Simulation simulation(device(), {},
                        std::vector<Ball>{{.position = {2, 2}, .id = 4}, {.position = {8, 2}, .id = 17}});
  simulation.step(3);
  simulation.store().buffers().velocities.set(1, {0, 3e38F});
  EXPECT_THROW(simulation.step(100), NonFiniteError);
  EXPECT_THAT(errorOf([&] { simulation.step(); }), HasSubstr("ball 17 "));
  EXPECT_LE(simulation.steps(), EPOCH_STEPS);
}

TEST(Simulation, RefusesWhatItCannotSimulate) {
  const auto refusal = [](const std::vector<Ball>& balls) {
    return errorOf([&] { Simulation(device(), {}, balls).step(); });
  };
  EXPECT_THAT(refusal({{.position = {17, 1}}}), HasSubstr("outside the world"));
  EXPECT_THAT(refusal({{.position = {1, 1}, .radius = -1}}), HasSubstr("radius -1"));
  EXPECT_THAT(refusal({{.position = {1, 1}, .velocity = {NAN, 0}}}), HasSubstr("nan"));
  EXPECT_THAT(refusal({{.position = {1, 1}, .mass = 0}}), HasSubstr("mass 0"));
  EXPECT_THAT(refusal(numbered(std::vector<Ball>(500, {.position = {1, 1}}))), HasSubstr("cannot all fit"));
}

TEST(Simulation, AStepCutShortDoesNotMakeAGasLookStuck) {
  const auto gas = startScene(device(), hardDiscGas(20'000, 0.4));
  gas->step(6 * EPOCH_STEPS - 1);
  gas->advanceTo(gas->time() + 1e-4 * gas->timeStep());
  gas->resetAverages();
  EXPECT_FALSE(gas->store().features().contacts);
}

TEST(Simulation, ACloneGoesOnAloneToTheSameBitsEvenIfTheDeviceHadNoRoomForIt) {
  DeviceInfo info = device().info();
  info.memoryBytes = 64 << 20;
  Device small(info);
  const auto simulation = startScene(small, scaled(loadScene("pile"), {.count = 300}));
  simulation->step(50);
  Simulation roomy = simulation->clone();
  std::optional<RawBuffer> ballast(std::in_place, small, 60 << 20);
  const std::uint64_t before = small.allocatedBytes();
  Simulation cramped = simulation->clone();
  EXPECT_EQ(small.allocatedBytes(), before);
  ballast.reset();
  for (Simulation* own : {simulation.get(), &roomy, &cramped}) own->step(70);
  EXPECT_EQ(roomy.balls(), simulation->balls());
  EXPECT_EQ(cramped.balls(), simulation->balls());
}

}  // namespace balls::test
