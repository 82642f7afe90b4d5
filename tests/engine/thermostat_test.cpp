#include "fixture.hpp"

namespace balls::test {

TEST(Thermostat, ATemperatureRelaxesAtItsRateAndTheGasKeepsItsPressure) {
  const auto simulation = start(
      R"(world = { size = [88.623, 88.623], boundary = "periodic", thermostat = { temperature = 3, rate = 0.5 } }
    balls = [{ count = 4000, radius = 0.5, mass = 1, temperature = 1 }])");
  simulation->advanceTo(2);
  EXPECT_NEAR(simulation->measure().temperature, 3 - 2 / std::numbers::e, 0.1);
  simulation->advanceTo(15);
  simulation->resetAverages();
  simulation->advanceTo(75);
  EXPECT_NEAR(simulation->measure().pressure, 3 * 1.441, 0.05);
}

TEST(Thermostat, AGasThatIsSqueezedStaysAtItsTemperatureAndEvenlySpread) {
  const auto simulation = start(R"(world = { size = [100, 50], thermostat = { temperature = 1, rate = 2 } }
    balls = [{ count = 600, radius = 0.4, mass = 1, temperature = 1, region = [[0, 0], [96, 50]] }]
    components = [{ shape = "box", position = [98, 25], size = [4, 52] }])");
  applyEdit(*simulation, Hold{{{0, {50, 25}}}, 0.2});
  simulation->advanceTo(240);
  double temperature = 0;
  for (int sample = 0; sample < 100; ++sample) {
    simulation->step(10);
    temperature += simulation->measure().temperature / 100;
  }
  EXPECT_NEAR(temperature, 1, 0.02);
  EXPECT_NEAR(
      std::ranges::count_if(simulation->balls(), [](const Ball& ball) { return ball.position.x < 24; }), 300,
      60);
}

TEST(Thermostat, ItWarmsBallsOfAnyMassFromRestAndAtZeroIsADrag) {
  const auto mixed = start(R"(world = { size = [300, 300], thermostat = { temperature = 2, rate = 5 } }
    balls = [{ count = 2000, radius = 0.5, mass = 1 }, { count = 2000, radius = 0.5, mass = 30 }])");
  mixed->advanceTo(3);
  std::array<double, 2> temperatures{};
  for (const Ball& ball : mixed->balls())
    temperatures.at(ball.group) += ball.mass * glm::dot(ball.velocity, ball.velocity) / 4000;
  EXPECT_THAT(temperatures, testing::Each(testing::DoubleNear(2, 0.15)));

  const auto one =
      start("world.thermostat = { temperature = 0, rate = 2 }\nballs = [{ table = \"x,y,vx\\n2,2,3\" }]");
  one->advanceTo(1);
  EXPECT_NEAR(one->balls()[0].velocity.x, 3 / std::numbers::e, 1e-5);
}

}  // namespace balls::test
