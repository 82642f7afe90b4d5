#include <algorithm>
#include <glm/geometric.hpp>

#include "fixture.hpp"
#include "io/scene_file.hpp"
#include "session/edits/crowd.hpp"
#include "setup/start.hpp"
#include "validation/lab.hpp"
#include "validation/setups.hpp"

namespace balls::test {
namespace {

constexpr double fall = 2.5;  // s, through the 30 balls of restingPile()

std::unique_ptr<Simulation> restingPile(Partition partition = Partition::grid, std::uint64_t width = 16,
                                        std::uint64_t depth = 30) {
  Scene scene = deepPile(width, depth);
  scene.settings.partition = partition;
  auto simulation = startScene(device(), scene);
  simulation->advanceTo(3 * fall);
  return simulation;
}

// Runs on, and returns the greatest speed on the way.
double topSpeedOver(Simulation& simulation, double seconds) {
  double top = 0;
  for (const double end = simulation.time() + seconds; simulation.time() < end;) {
    simulation.step(16);
    top = std::max(top, simulation.measure().maxSpeed);
  }
  return top;
}

void expectParted(Simulation& simulation) {
  const Overlaps overlaps = simulation.overlaps();
  EXPECT_LT(overlaps.worst, 0.05);
  EXPECT_LT(overlaps.mean, 0.01);
  EXPECT_EQ(simulation.measure().crowdedContacts, 0U);
}

}  // namespace

TEST(AwkwardStates, BallsAtOnePointPartGentlyAndStayInside) {
  for (const auto& [point, restitution] : {std::pair{25.0, 1.0}, {0.0, 0.5}}) {
    const Settings settings{.size = {50, 50}, .restitution = restitution};
    Simulation simulation(device(), settings,
                          numbered(std::vector<Ball>(1000, {.position = {point, point}})));
    EXPECT_LT(topSpeedOver(simulation, 2), 0.05);
    EXPECT_EQ(simulation.count(), 1000U);
    EXPECT_LT(bruteForceOverlaps(settings, simulation.balls()).worst, 0.002);
  }
}

TEST(AwkwardStates, AHeapSpreadsNearbyAndLeavesOtherBallsAlone) {
  const Settings settings{.size = {1000, 1000}};
  std::vector<Ball> balls(20'000, {.position = {300, 300}});
  balls.back().position = {900, 900};
  Simulation simulation(device(), settings, numbered(balls));
  simulation.step(1);
  EXPECT_LT(simulation.overlaps().worst, 0.002);
  EXPECT_EQ(simulation.measure().kineticEnergy, 0);
  balls = simulation.balls();
  ASSERT_EQ(balls.size(), 20'000U);
  EXPECT_LT(glm::distance(balls.back().position, {900, 900}), 1e-5);
  balls.pop_back();
  // Closely packed, they would reach 74 m.
  for (const Ball& ball : balls) ASSERT_LT(glm::distance(ball.position, {300, 300}), 3 * 74);
}

TEST(AwkwardStates, AHeapFillsAWorldThatIsNearlyFull) {
  Simulation simulation(device(), {.size = {100, 10}},
                        numbered(std::vector<Ball>(900, {.position = {3, 3}})));
  simulation.step(1);
  EXPECT_LT(simulation.overlaps().worst, 0.002);
}

TEST(AwkwardStates, ZeroBallsAndOneBallWork) {
  for (const double restitution : {1.0, 0.3}) {
    Simulation simulation(device(), {.gravity = 9.81, .restitution = restitution}, {});
    simulation.advanceTo(1);
    EXPECT_EQ(simulation.measure().energy(), 0);
    EXPECT_EQ(simulation.measure().pressure, 0);
    setCount({}, simulation, 1);
    simulation.advanceTo(1.5);
    EXPECT_NEAR(simulation.balls().at(0).velocity.y, -9.81 / 2, 1e-4);
    setCount({}, simulation, 0);
    simulation.advanceTo(2);
    EXPECT_EQ(simulation.measure().balls, 0U);
  }
}

TEST(AwkwardStates, ThePairsPartitionHoldsAPileToo) {
  const auto pile = restingPile(Partition::pairs, 5, 8);
  expectParted(*pile);
  EXPECT_LT(pile->measure().rmsSpeed, 0.01);
}

TEST(AwkwardStates, ARestingPileSurvivesEveryChangeOfSettings) {
  const std::vector<std::function<void(Settings&)>> changes{
      [](Settings& s) { s.restitution = 1; }, [](Settings& s) { s.friction = 0.8; },
      [](Settings& s) { s.gravity *= 10; },   [](Settings& s) { s.friction = 0; },
      [](Settings& s) { s.gravity /= 10; },   [](Settings& s) { s.gravity = 0; }};
  const auto pile = restingPile();
  for (std::size_t index = 0; index < changes.size(); ++index) {
    SCOPED_TRACE(index);
    Settings settings = pile->settings();
    const double gravity = settings.gravity;
    changes[index](settings);
    setSettings(*pile, settings);
    // No ball gets as fast as by a fall of one diameter, unless nine tenths of the weight are taken off. The
    // squeezed resting contacts then toss the pile up, as fast as a fall of 0.6 to 1.7 diameters among 30
    // piles.
    const double diameters = settings.gravity > 0 && settings.gravity < gravity ? 2 : 1;
    EXPECT_LT(topSpeedOver(*pile, fall / 2), std::sqrt(2 * std::max(settings.gravity, 9.81) * diameters));
    expectParted(*pile);
  }
}

TEST(AwkwardStates, APileLoadedAsElasticDoesNotSink) {
  const auto pile = restingPile();
  Settings settings = pile->settings();
  settings.restitution = 1;
  Simulation loaded(device(), settings, pile->balls());
  loaded.advanceTo(2 * fall);
  expectParted(loaded);
  EXPECT_NEAR(loaded.measure().potentialEnergy / pile->measure().potentialEnergy, 1, 0.02);
}

TEST(AwkwardStates, ARestingPileSurvivesChangesOfCount) {
  const auto pile = restingPile();
  for (const std::size_t count : {384, 480, 600}) setCount({}, *pile, count);
  EXPECT_EQ(pile->count(), 600U);
  const double energy = pile->measure().energy();
  pile->advanceTo(pile->time() + 4 * fall);
  expectParted(*pile);
  EXPECT_LT(pile->measure().energy(), energy);
  EXPECT_LT(pile->measure().rmsSpeed, 0.05);
}

TEST(AwkwardStates, AHeavyBallRestsOnLightOnes) {
  const std::vector<Ball> stack{
      {.position = {0.5, 0.5}}, {.position = {0.5, 1.5}}, {.position = {0.5, 2.6}, .mass = 1e4}};
  Simulation simulation(device(), {.size = {1, 4}, .gravity = 9.81, .restitution = 0}, numbered(stack));
  simulation.advanceTo(2);
  simulation.resetAverages();
  simulation.advanceTo(3);
  EXPECT_LT(simulation.overlaps().worst, 0.05);
  EXPECT_NEAR(simulation.measure().wallForces[layout::WALL_FLOOR] / (10'002 * 9.81), 1, 0.005);
}

// The deepest overlap on the way is a matter of chance, from 0.2 to 0.6, so it is judged over several shots.
TEST(AwkwardStates, AFastHeavyBallPloughsIntoAPileAndLeavesItWhole) {
  const std::vector<Ball> resting = restingPile()->balls();
  std::unique_ptr<Simulation> pile;
  Estimate deepest;
  for (const double x : {5.0, 6.0, 7.0, 9.0, 10.0, 11.0, 8.0}) {
    pile = std::make_unique<Simulation>(device(), deepPile(16, 30).settings, resting);
    pile->step(500);
    addBalls(*pile, {{.position = {x, 50}, .velocity = {300, -6000}, .radius = 3, .mass = 100}});
    const double energy = pile->measure().energy();
    double worst = 0;
    for (const double end = pile->time() + (x == 8 ? 0.1 : 0.015); pile->time() < end;) {
      pile->step(8);
      worst = std::max(worst, pile->overlaps().worst);
      ASSERT_LT(pile->measure().energy(), 1.0001 * energy);
    }
    deepest.add(worst);
    EXPECT_LT(pile->measure().energy(), 0.2 * energy);
  }
  EXPECT_LT(deepest.mean(), 0.5);
  pile->advanceTo(pile->time() + 6 * fall);
  expectParted(*pile);
}

// About one pile in ten has an arch that stops the ball short of its target.
TEST(AwkwardStates, ADraggedBallPushesThroughAPile) {
  const glm::dvec2 target(8, 4);
  std::vector<double> misses;
  for (const std::uint64_t depth : {29, 30, 31}) {
    const auto pile = restingPile(Partition::grid, 16, depth);
    const std::vector<Ball> before = pile->balls();
    const Ball top = std::ranges::max(before, {}, [](const Ball& ball) { return ball.position.y; });
    pile->setMouseJoint(MouseJoint{.id = top.id, .target = target, .rate = 25, .maxSpeed = 100});
    double worst = 0;
    for (const double end = pile->time() + 2 * fall; pile->time() < end;) {
      pile->step(16);
      worst = std::max(worst, pile->overlaps().worst);
    }
    const std::vector<Ball> after = pile->balls();
    misses.push_back(glm::distance(after[top.id].position, target));
    EXPECT_LT(worst, 0.4);
    EXPECT_GT(std::ranges::count_if(after,
                                    [&](const Ball& ball) {
                                      return glm::distance(ball.position, before[ball.id].position) > 0.3;
                                    }),
              30);
  }
  std::ranges::sort(misses);
  EXPECT_LT(misses[1], 0.5);
}

TEST(AwkwardStates, ADenseGasAtRestitutionZeroKeepsItsStep) {
  Scene scene = hardDiscGas(2000, 0.7);
  scene.settings.restitution = 0;
  const auto simulation = startScene(device(), scene);
  simulation->advance({.steps = 5000, .time = 30});
  EXPECT_EQ(simulation->time(), 30);
  EXPECT_LT(simulation->measure().temperature, 0.01);
  expectParted(*simulation);
}

TEST(AwkwardStates, BallsThatAPegLeavesNoRoomForDoNotExplode) {
  const auto crowd = startScene(device(), parseScene("balls = [{ count = 60, speed = 3 }]", "crowd"));
  setComponents(*crowd,
                parseScene("components = [{ shape = 'circle', position = [9, 4], radius = 9.7 }]", "peg")
                    .apparatus.components);
  const double before = crowd->measure().rmsSpeed;
  crowd->step(3000);
  EXPECT_LT(crowd->measure().rmsSpeed, 3 * before);
  ASSERT_FALSE(crowd->warnings().empty());
  setComponents(*crowd, {});
  crowd->step(5000);
  EXPECT_LT(crowd->measure().rmsSpeed, 3 * before);
  EXPECT_LT(crowd->overlaps().worst, 0.1);
  EXPECT_EQ(crowd->measure().balls, 60U);
}

}  // namespace balls::test
