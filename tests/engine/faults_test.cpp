#include "engine/colliders/components.hpp"
#include "engine/measure/queries.hpp"
#include "engine/storage/ball_store.hpp"
#include "fixture.hpp"

namespace balls::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

// The ball in the way of the press is the second.
std::unique_ptr<Simulation> underPress(double restitution) {
  return start(
      fmt::format("world = {{ size = [1, 0.3], restitution = {} }}\n"
                  "balls = [{{ table = \"x,y,vx,vy,radius\\n0.9,0.1,0,0,0.03\\n0.1,0.1,1,0.3,0.03\" }}]\n"
                  "components = [{{ name = 'peg', shape = 'circle', position = [0.8, 0.2], radius = 0.01 }}, "
                  "{{ name = 'press', "
                  "shape = 'box', position = [0.3, 0.15], size = [0.05, 0.4], oscillate = {{ amplitude = "
                  "[0.25, 0], frequency = "
                  "0.1 }} }}]",
                  restitution));
}

FaultWatch::Epoch epochWith(double kineticEnergy) {
  return {.end = {.balls = 1, .kineticEnergy = kineticEnergy}};
}

}  // namespace

TEST(Faults, ACrushedElasticBallStopsTheRunAndIsNamedWithItsComponent) {
  const auto simulation = underPress(1);
  EXPECT_THAT(errorOf([&] { simulation->step(50'000); }),
              AllOf(HasSubstr("ball 1 is being crushed"), HasSubstr("'press'")));
}

TEST(Faults, ACrushedGasStopsToo) {
  const auto simulation = start(
      "world = { size = [1, 0.3] }\nballs = [{ count = 80, radius = 0.01, speed = 1, region = [[0, 0], "
      "[0.27, 0.3]] }]\n"
      "components = [{ shape = 'box', position = [0.3, 0.15], size = [0.05, 0.4], oscillate = { amplitude = "
      "[-0.25, 0], "
      "frequency = 0.5 } }]");
  EXPECT_THAT(errorOf([&] { simulation->step(50'000); }), HasSubstr("crushed by component 1"));
}

TEST(Faults, APistonTooHeavyToFeelTheBallCrushesItToo) {
  const auto simulation = start(
      "world = { size = [4, 4] }\nballs = [{ table = \"x,y,radius,mass\\n0.5,2,0.1,1\" }]\n"
      "components = [{ name = 'ram', shape = 'box', size = [0.2, 5], position = [1.5, 2], "
      "piston = { direction = [1, 0], mass = 1e12, force = -1e12, stroke = [-1.4, 1] } }]");
  EXPECT_THAT(errorOf([&] { simulation->step(50'000); }),
              HasSubstr("ball 0 is being crushed by component 'ram'"));
}

TEST(Faults, ABallThatStartsWithNoRoomIsReportedThoughNothingMoves) {
  const auto simulation = start(
      "world = { size = [4, 4] }\nballs = [{ table = \"x,y,radius\\n2,2,0.1\" }]\n"
      "components = [{ shape = 'polyline', points = [[1, 2.015], [3, 2.015], [3, 1.985], [1, 1.985]] }]");
  simulation->step(100);
  ASSERT_EQ(simulation->warnings().size(), 1U);
  EXPECT_THAT(simulation->warnings().front().message, HasSubstr("no room beside component 1"));
  EXPECT_EQ(simulation->takeNewWarnings().size(), 1U);
  EXPECT_TRUE(simulation->takeNewWarnings().empty());
}

TEST(Faults, ACrushedInelasticBallStopsTheRunAndStaysOutsideThePress) {
  const auto simulation = underPress(0.5);
  EXPECT_THAT(errorOf([&] { simulation->advanceTo(19); }),
              HasSubstr("ball 1 is being crushed by component 'press'"));
  EXPECT_LT(findBall(*simulation, 1).value_or(Ball{.position = {1, 1}}).position.x,
            simulation->components().standing().back().origin().x - 0.025);
}

TEST(Faults, AFixedStepThatIsFarTooLongIsBlamed) {
  for (const char* world : {"dt = 0.5", "dt = 0.05, gravity = 9.81, restitution = 0.5"}) {
    const auto simulation = start(fmt::format(
        "world = {{ size = [4, 10], {} }}\nballs = [{{ count = 400, radius = 0.1, speed = 1 }}]", world));
    simulation->step(500);
    ASSERT_FALSE(simulation->warnings().empty()) << world;
    EXPECT_THAT(simulation->warnings().front().message, HasSubstr("fixed step"));
  }
}

TEST(Faults, EnergyFromNowhereIsReportedWithTheFastestBall) {
  Simulation simulation(device(), {},
                        numbered({{.position = {3, 3}, .velocity = {1, 0}}, {.position = {6, 6}}}));
  simulation.step(100);
  const auto ids = simulation.store().buffers().ids.read(2);
  simulation.store().buffers().velocities.set(ids.front() == 1 ? 0 : 1, {0, 2});
  simulation.step(100);
  ASSERT_EQ(simulation.warnings().size(), 1U);
  EXPECT_EQ(simulation.warnings().front().fault, Fault::energy);
  EXPECT_EQ(simulation.warnings().front().ball, 1U);
}

TEST(Faults, EnergyThatSomethingSuppliesIsNoFault) {
  FaultWatch watch;
  EXPECT_FALSE(watch.inspect(epochWith(1)));
  FaultWatch::Epoch supplied = epochWith(2);
  supplied.isSupplied = true;
  EXPECT_FALSE(watch.inspect(supplied));
  watch.restart();
  EXPECT_FALSE(watch.inspect(epochWith(4)));
  EXPECT_FALSE(watch.inspect(epochWith(4.1)));
  EXPECT_EQ(watch.inspect(epochWith(4.4)), Fault::energy);
}

}  // namespace balls::test
