#include "fixture.hpp"

#include <set>

#include "engine/matter/links.hpp"
#include "geometry/mesh.hpp"
#include "io/scene_file.hpp"
#include "setup/patterns.hpp"
#include "setup/start.hpp"

namespace balls::test {
namespace {

double distanceBetween(const Simulation& simulation, std::size_t first, std::size_t second) {
  const std::vector<Ball> balls = simulation.balls();
  return glm::length(simulation.settings().shortestWay(balls[first].position - balls[second].position));
}

double worstStretch(const Simulation& simulation) {
  const std::vector<Ball> balls = simulation.balls();
  double worst = 0;
  for (const Tie& tie : simulation.links().ties(simulation.ticks())) {
    if (tie.constraint.state == layout::CONSTRAINT_WHOLE)
      worst = std::max(
          worst,
          std::abs(glm::length(spanOf(tie, balls, simulation.settings())) / tie.constraint.length - 1));
  }
  return worst;
}

TEST(LinkPartition, NoKnotIsTwiceInACellAndEveryBondIsInOne) {
  Random random(3, 0);
  for (const std::uint32_t nodes : {2, 5, 40, 300}) {
    std::vector<layout::uint2> constraints;
    for (std::uint32_t k = 0; k < 400; ++k) {
      const auto first = k % 3 == 0 ? 0 : static_cast<std::uint32_t>(random.uniform() * nodes);
      constraints.push_back(
          {first, (first + 1 + static_cast<std::uint32_t>(random.uniform() * (nodes - 1))) % nodes});
    }
    const LinkPartition partition = partitionLinks(constraints, nodes);
    EXPECT_EQ(std::set(partition.order.begin(), partition.order.end()).size(), constraints.size());
    for (const layout::Cell& cell : partition.cells) {
      std::set<std::uint32_t> used;
      for (const std::uint32_t index : std::span(partition.order).subspan(cell.first, cell.size))
        used.insert({constraints[index].x, constraints[index].y});
      EXPECT_EQ(used.size(), 2 * cell.size);
    }
  }
}

TEST(Mesh, ACrystalHasTrianglesAndASquareLatticeItsDiagonals) {
  std::vector<Ball> crystal(10 * 5 + 9 * 4, {.radius = 0.4F});
  layCrystal(crystal, {{0, 0}, {9.8, 0.8 + 8 * std::sqrt(0.75)}});
  const std::vector<glm::uvec2> pairs = meshOf(crystal);
  const auto isSide = [&](glm::uvec2 pair) {
    return std::abs(glm::distance(crystal[pair.x].position, crystal[pair.y].position) - 1) < 1e-6;
  };
  EXPECT_EQ(std::ranges::count_if(pairs, isSide), 9 * 5 + 8 * 4 + 18 * 8);
  EXPECT_LE(pairs.size(), 9U * 5 + 8 * 4 + 18 * 8 + 8);  // the notches in its sides may be bridged

  // The larger is shared among threads.
  for (const std::size_t side : {5, 150}) {
    std::vector<Ball> square(side * side);
    for (std::size_t k = 0; k < square.size(); ++k) square[k].position = glm::uvec2(k % side, k / side);
    EXPECT_EQ(meshOf(square).size(), 2 * side * (side - 1) + 2 * (side - 1) * (side - 1));
  }
}

TEST(Links, ASpinningDumbbellKeepsItsLengthEnergyAndMomentumAcrossAPeriodicEdge) {
  const auto simulation = start(R"(world = { size = [10, 10], boundary = "periodic" }
    balls = [{ table = "x,y,vx,vy,mass\n9,5,1,3,1\n1,5,1,-1,3" }]
    links = [{ balls = [0, 1] }])");
  const Measurements before = simulation->measure();
  simulation->advanceTo(30);
  const Measurements after = simulation->measure();
  EXPECT_NEAR(distanceBetween(*simulation, 0, 1), 2, 1e-3);
  EXPECT_NEAR(after.energy(), before.energy(), 2e-3 * before.energy());
  EXPECT_LT(glm::length(after.momentum - before.momentum), 1e-3);
  EXPECT_NEAR(after.links.tension, 0.75 * 16 / 2, 0.03);
  // The drift and the rod leave one freedom for its 6 J, so kT is 12 J, and one molecule has P A = kT.
  EXPECT_NEAR(after.temperature, 12, 0.1);
  EXPECT_NEAR(after.pressure * simulation->settings().area(), 12, 0.1);
}

TEST(Links, ARopeIsSlackUntilItIsTautAndARodPushes) {
  const auto heightAt = [](const char* kind, double time, double restitution = 0) {
    const auto simulation = start(fmt::format(R"(world = {{ size = [10, 10], gravity = 10, restitution = {} }}
      balls = [{{ table = "x,y,radius,mass\n5,7,0.1,2" }}]
      links = [{{ ball = 0, anchor = [5, 5], kind = "{}" }}])",
                                              restitution, kind));
    simulation->advanceTo(time);
    return std::pair(simulation->balls()[0].position.y, simulation->measure().links.tension);
  };
  EXPECT_NEAR(heightAt("rope", 0.8).first, 7 - 3.2, 1e-4);
  EXPECT_NEAR(heightAt("rope", 2).first, 3, 2e-3);
  EXPECT_NEAR(heightAt("rope", 2).second, 20, 0.01);
  EXPECT_NEAR(heightAt("rope", 2 * std::sqrt(0.8), 1).first, 7, 2e-3);
  EXPECT_NEAR(heightAt("rod", 2).first, 7, 2e-3);
  EXPECT_NEAR(heightAt("rod", 2).second, -20, 0.01);
}

TEST(Links, APendulumBreaksOnlyIfItsLinkIsWeakerThanThreeTimesTheWeight) {
  for (const double strength : {29.7, 30.3}) {
    const auto simulation = start(fmt::format(R"(world = {{ size = [10, 10], gravity = 10 }}
      balls = [{{ table = "x,y,radius,mass\n3,8,0.1,1" }}]
      links = [{{ ball = 0, anchor = [5, 8], break-force = {} }}])",
                                              strength));
    simulation->advanceTo(1.5);
    EXPECT_EQ(simulation->measure().links.broken, strength < 30 ? 1U : 0U);
    EXPECT_EQ(simulation->balls()[0].position.y < 5.9, strength < 30);
  }
}

TEST(Links, AWeightAtRestBreaksOnlyALinkThatIsWeakerThanItIsHeavy) {
  for (const char* kind : {"rod", "rope"}) {
    for (const double strength : {9.8, 10.2}) {
      const auto simulation = start(fmt::format(R"(world = {{ size = [8, 6], gravity = 10 }}
        balls = [{{ table = "x,y,radius,mass\n4,3,0.1,1" }}]
        links = [{{ ball = 0, anchor = [4, 4], kind = "{}", break-force = {} }}])",
                                                kind, strength));
      simulation->advanceTo(0.5);
      EXPECT_EQ(simulation->measure().links.broken, strength < 10 ? 1U : 0U) << kind;
    }
  }
}

TEST(Links, APinnedBallIsAPeg) {
  for (const double restitution : {1.0, 0.5}) {
    const auto simulation = start(fmt::format(R"(world = {{ size = [8, 6], restitution = {} }}
      balls = [{{ table = "x,y,vx,radius\n4,3,0,0.1\n3,3,1,0.1" }}]
      links = [{{ ball = 0, anchor = [4, 3] }}])",
                                              restitution));
    simulation->advanceTo(2);
    EXPECT_NEAR(simulation->balls()[1].velocity.x, -restitution, 1e-4);
    EXPECT_NEAR(simulation->balls()[0].position.x, 4, 1e-5);
  }
}

TEST(Links, AChainThatIsPinnedStraightStaysNearlySoWithNoWarning) {
  const auto simulation = start(R"(world = { size = [6, 4], gravity = 9.81, restitution = 0.6 }
    balls = [{ name = "chain", count = 26, radius = 0.04, mass = 0.067, line = [[2, 3.5], [4.2, 3.5]] }]
    links = [{ chain = "chain", pins = [[2, 3.5], [4.2, 3.5]] }])");
  simulation->advanceTo(3);
  EXPECT_GT(simulation->balls()[13].position.y, 3.4);
  EXPECT_TRUE(simulation->warnings().empty());
}

TEST(Links, AChainHoldsAWeightAHundredTimesThatOfOneOfItsBalls) {
  const auto simulation = start(R"(world = { size = [6, 4], gravity = 9.81 }
    balls = [{ name = "chain", count = 20, radius = 0.04, mass = 0.1, line = [[3, 3.5], [1.1, 3.5]] },
             { table = "id,x,y,radius,mass\n20,0.9,3.5,0.15,10" }]
    links = [{ chain = "chain", pins = [[3, 3.5]] }, { balls = [19, 20] }])");
  const double energy = simulation->measure().energy();
  for (int k = 1; k <= 12; ++k) {
    simulation->advanceTo(0.25 * k);
    EXPECT_LT(worstStretch(*simulation), 0.005) << k;
    EXPECT_NEAR(simulation->measure().energy(), energy, 0.02 * 10 * 9.81 * 2.1) << k;
  }
}

TEST(Links, ACradleOfPendulumsPassesOnTheBlow) {
  const auto simulation = start(R"(world = { size = [10, 6], gravity = 9.81 }
    balls = [{ table = "x,y,radius\n2.2,2.6,0.25\n4.501,2,0.25\n5.002,2,0.25" }]
    links = [{ ball = 0, anchor = [4, 5] }, { ball = 1, anchor = [4.501, 5] }, { ball = 2, anchor = [5.002, 5] }])");
  simulation->advanceTo(1.78);
  const std::vector<Ball> balls = simulation->balls();
  EXPECT_NEAR(balls[2].position.y, 2.6, 0.005);
  EXPECT_NEAR(balls[0].position.x, 4, 0.01);
}

TEST(Links, ASpringThatThrowsABallAtAWallKeepsItsEnergyOverAHundredBounces) {
  const auto simulation = start(R"(world = { size = [10, 10] }
    balls = [{ table = "x,y,radius,mass\n5,3,0.5,1" }]
    links = [{ ball = 0, anchor = [5, 8], length = 9, stiffness = 20 }])");
  const Measurements before = simulation->measure();
  EXPECT_NEAR(before.potentialEnergy, 160, 1e-3);
  simulation->advanceTo(100);
  EXPECT_GT(simulation->measure().wallCollisions, 100U);
  EXPECT_NEAR(simulation->measure().energy(), 160, 1.6);
}

TEST(Links, ASpringPressesBallsToRestOnTheFloorWithItsWholeForce) {
  const auto simulation = start(R"(world = { size = [10, 10], restitution = 0.3, friction = 0.5 }
    balls = [{ table = "x,y,radius,mass\n5,2,0.5,1\n5,0.5,0.5,1" }]
    links = [{ ball = 0, anchor = [5, 8], length = 7, stiffness = 100 }])");
  simulation->advanceTo(10);
  simulation->resetAverages();
  simulation->advanceTo(12);
  const Measurements end = simulation->measure();
  EXPECT_NEAR(simulation->balls()[0].position.y, 1.5, 0.02);
  EXPECT_NEAR(end.wallForces[layout::WALL_FLOOR], -end.links.tension, 0.05);
  EXPECT_LT(end.maxSpeed, 1e-3);
}

TEST(Links, TheyGoWithTheirBallAndAreNotCountedAsBroken) {
  const auto simulation = start(R"(world = { size = [20, 20] }
    balls = [{ table = "x,y,vx\n2,10,1\n4,10,1\n6,10,1\n8,10,1" }]
    components = [{ shape = "segment", points = [[9, 2], [9, 18]], scattering = "drain" }]
    links = [{ balls = [0, 1, 2, 3], break-force = 1 }])");
  simulation->advanceTo(1.5);
  EXPECT_EQ(simulation->measure().links.whole, 2U);
  removeBalls(*simulation, {1});
  const Measurements end = simulation->measure();
  EXPECT_EQ(end.links.whole + end.links.broken, 0U);
  simulation->advanceTo(2);
  EXPECT_NEAR(simulation->balls()[0].position.x, 4, 1e-4);
}

TEST(Links, ARodOfAnotherLengthDrawsItsBallThereWithoutThrowingIt) {
  const auto simulation = start(R"(world = { size = [10, 10] }
    balls = [{ table = "x,y\n8,5" }]
    links = [{ ball = 0, anchor = [5, 5], length = 1 }])");
  simulation->advanceTo(1);
  EXPECT_NEAR(simulation->balls()[0].position.x, 6, 1e-4);
  EXPECT_LT(simulation->measure().maxSpeed, 1e-4);
}

TEST(Links, APaddleThatCannotBeStoppedDoesNotStopTime) {
  const auto simulation = start(R"(world = { size = [6, 4], gravity = 9.81, restitution = 0.5 }
    balls = [{ name = "chain", count = 21, radius = 0.09, line = [[1, 2], [5, 2]] }]
    components = [{ shape = "circle", position = [3, 1], radius = 0.6, oscillate = { amplitude = [0, 1.2], frequency = 0.5 } }]
    links = [{ chain = "chain", pins = [[1, 2], [5, 2]] }])");
  simulation->advance({.steps = 150'000, .time = 2});
  EXPECT_EQ(simulation->time(), 2);
}

TEST(Links, SamplesBetweenStepsDoNotShakeAChain) {
  const auto simulation = start(R"(world = { size = [6, 4], gravity = 10 }
    balls = [{ name = "chain", count = 20, radius = 0.04, mass = 0.1, line = [[3, 3.5], [3, 1.6]] }]
    links = [{ chain = "chain", pins = [[3, 3.5]] }])");
  simulation->advanceTo(2);
  for (int k = 0; k < 300; ++k)
    simulation->advanceTo(simulation->time() + simulation->timeStep() * (k % 3 == 0 ? 1.3 : 0.01));
  EXPECT_NEAR(simulation->measure().links.tension, 20, 0.2);
  EXPECT_LT(simulation->measure().maxSpeed, 0.005);
}

TEST(Links, AMeshInManyLaunchesRepeatsAndKeepsItsMomentum) {
  Scene scene = parseScene(R"(world = { size = [60, 60], boundary = "periodic" }
    balls = [{ name = "jelly", count = 900, region = [[5, 5], [45, 40]], layout = "crystal", mass = 1, temperature = 0.3, drift = [3, 1] },
             { count = 100, temperature = 5, mass = 1 }]
    links = [{ mesh = "jelly", stiffness = 300, break-force = 32 }])",
                           "mesh");
  const auto whole = startScene(device(), scene), split = startScene(device(), scene);
  const Measurements before = whole->measure();
  ASSERT_GT(before.links.whole, 2048U);
  whole->step(600);
  for (const std::uint64_t steps : {1, 70, 130, 99}) split->step(steps);
  scene.snapshot = snapshotOf(*split);
  const auto resumed = startScene(device(), scene);
  resumed->step(300);
  const Measurements after = whole->measure();
  EXPECT_EQ(resumed->measure().stateHash, after.stateHash);
  EXPECT_GT(after.links.broken, 0U);
  EXPECT_EQ(after.links.whole + after.links.broken, before.links.whole);
  EXPECT_LT(glm::length(after.momentum - before.momentum), 0.05);
}

}  // namespace
}  // namespace balls::test
