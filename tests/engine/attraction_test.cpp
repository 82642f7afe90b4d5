#include "fixture.hpp"

#include "engine/storage/ball_store.hpp"
#include "setup/start.hpp"
#include "validation/setups.hpp"

namespace balls::test {
namespace {

// Of two kinds and two sizes, with a few balls so large that their lists have no room.
Scene mixedFluid(std::uint64_t seed) {
  Scene scene{.settings = {.size = {46, 40}, .boundary = static_cast<Boundary>(seed % 4), .seed = seed}};
  scene.groups = {{.name = "a", .count = 400, .sizes = {{0.5, 0.5}, 1}, .temperature = 1},
                  {.name = "b", .count = 150, .sizes = {{0.55, 0.7}, 2}, .temperature = 1},
                  {.name = "big", .count = seed % 3, .sizes = {{3, 3}, 30}, .temperature = 1}};
  scene.pairs = {{.groups = {"all", "all"}, .lennardJones = LennardJones{0.5, 2}},
                 {.groups = {"a", "a"}, .lennardJones = LennardJones{1, 2.5}}};
  if (seed % 2 == 1) scene.pairs.push_back({.groups = {"b", "a"}, .cohesion = Cohesion{2, 0.3}});
  return scene;
}

double bruteForcePotential(const Scene& scene, const std::vector<Ball>& balls) {
  double total = 0;
  for (const Ball& a : balls) {
    for (const Ball& b : std::span(balls).first(a.id)) {
      const double sigma = a.radius + b.radius;
      const double r = glm::length(scene.settings.shortestWay(a.position - b.position)) / sigma;
      const PairRule& rule = scene.pairs[a.group + b.group == 0                             ? 1
                                         : a.group + b.group == 1 && scene.pairs.size() > 2 ? 2
                                                                                            : 0];
      const auto well = [](double at) { return 4 * (std::pow(at, -12) - std::pow(at, -6)); };
      if (rule.lennardJones && r < rule.lennardJones->cutoff)
        total += rule.lennardJones->epsilon * (well(r) - well(rule.lennardJones->cutoff));
      if (rule.cohesion && r < 1 + rule.cohesion->range)
        total += rule.cohesion->force * sigma *
                 (r - 1 -
                  rule.cohesion->range * (2 + std::pow(std::max(0.0, r - 1) / rule.cohesion->range, 3)) / 3);
    }
  }
  return total;
}

TEST(Attraction, TheListsMissNoPair) {
  for (std::uint64_t seed = 1; seed <= 8; ++seed) {
    Scene scene = mixedFluid(seed);
    if (seed == 8) scene.settings.partition = Partition::pairs;
    const auto simulation = startScene(device(), scene);
    for (const std::uint64_t steps : {0, 1, 37, 200}) {
      simulation->step(steps);
      const double expected = bruteForcePotential(scene, simulation->balls());
      EXPECT_NEAR(simulation->measure().potentialEnergy, expected, 2e-5 * std::abs(expected) + 2e-3)
          << seed << " " << steps;
    }
  }
}

TEST(Attraction, AMixtureOfSoftAndHardPairsKeepsItsEnergyAndMomentum) {
  Scene scene = mixedFluid(1);
  const auto simulation = startScene(device(), scene);
  const Measurements before = simulation->measure();
  simulation->advanceTo(20);
  const Measurements after = simulation->measure();
  EXPECT_GT(after.collisions, 1000U);
  EXPECT_NEAR(after.energy(), before.energy(), 0.01 * after.kineticEnergy);
  EXPECT_LT(glm::length(after.momentum - before.momentum), 0.01);
  EXPECT_LT(simulation->overlaps().worst, 0.05);
}

TEST(Attraction, TheBitsDoNotDependOnHowTheStepsAreSplitOrOnASnapshot) {
  for (const std::uint64_t seed : {1, 2, 4}) {
    Scene scene = mixedFluid(seed);
    scene.settings.thermostat = Thermostat{2, 1};
    scene.settings.restitution = seed == 4 ? 0.5 : 1;
    const auto whole = startScene(device(), scene), split = startScene(device(), scene);
    whole->step(300);
    for (const std::uint64_t steps : {1, 7, 50, 13, 90}) split->step(steps);
    scene.snapshot = snapshotOf(*split);
    const auto resumed = startScene(device(), scene);
    resumed->step(139);
    EXPECT_EQ(resumed->measure().stateHash, whole->measure().stateHash) << seed;
    EXPECT_EQ(resumed->measure().pressure, whole->measure().pressure) << seed;
  }
}

TEST(Attraction, TwoAtomsSwingAboutTheBottomOfTheWell) {
  const auto simulation = start(R"(world = { size = [10, 10] }
    balls = [{ table = "x,y,radius,mass\n4,5,0.5,1\n5.124,5,0.5,1" }]
    pairs = [{ groups = ["all", "all"], lennard-jones = { epsilon = 1 } }])");
  // The curvature there is 72 / 2^(1/3), and the reduced mass a half.
  const double bottom = std::pow(2, 1.0 / 6), period = 2 * std::numbers::pi / std::sqrt(144 / std::cbrt(2));
  simulation->advanceTo(2.5 * period);
  const std::vector<Ball> balls = simulation->balls();
  EXPECT_NEAR(balls[1].position.x - balls[0].position.x - bottom, bottom - 1.124, 5e-5);
}

TEST(Attraction, ABallNeedsTheDepthOfTheWellToLeaveAWallOrAComponent) {
  for (const auto& [surface, y] : {std::pair("walls", 0.5), std::pair("shelf", 10.5)}) {
    for (const double energy : {0.9, 1.1}) {
      const auto simulation = start(fmt::format(R"(world = {{ size = [20, 20] }}
        balls = [{{ table = "x,y,vy,radius,mass\n10,{},{},0.5,1" }}]
        components = [{{ name = "shelf", shape = "segment", points = [[2, 10], [18, 10]] }}]
        pairs = [{{ groups = ["{}", "all"], lennard-jones = {{ epsilon = 1, cutoff = 4 }} }}])",
                                                y, std::sqrt(2 * energy), surface));
      const double before = simulation->measure().energy();
      EXPECT_NEAR(before, energy - 1, 0.002);
      simulation->advanceTo(12);
      EXPECT_EQ(simulation->balls()[0].position.y > y + 3, energy > 1) << surface;
      EXPECT_NEAR(simulation->measure().energy(), before, 0.003) << surface;
    }
  }
}

TEST(Attraction, ADropSpreadsOnAFloorThatAttractsItAndBeadsOnOneThatDoesNot) {
  const auto heightWith = [](double epsilon) {
    const auto simulation = start(fmt::format(R"(
      world = {{ size = [120, 40], boundary = "periodic-x", gravity = 0.002, thermostat = {{ temperature = 0.43 }} }}
      balls = [{{ count = 200, region = [[52, 0], [68, 15]], layout = "crystal", mass = 1, temperature = 0.4 }}]
      pairs = [{{ groups = ["all", "all"], lennard-jones = {{}} }},
               {{ groups = ["all", "walls"], lennard-jones = {{ epsilon = {} }} }}])",
                                              epsilon));
    simulation->advanceTo(400);
    std::vector<Ball> balls = simulation->balls();
    std::ranges::sort(balls, {}, [](const Ball& ball) { return ball.position.y; });
    return balls[100].position.y;
  };
  EXPECT_LT(heightWith(3), 0.7 * heightWith(0.1));
}

TEST(Attraction, TheFloorBearsTheWeightOfALiquidThatClingsToIt) {
  const auto simulation = start(R"(
    world = { size = [20, 60], boundary = "periodic-x", gravity = 0.1, thermostat = { temperature = 0.45 } }
    balls = [{ count = 200, region = [[0, 0], [20, 12]], mass = 1, temperature = 0.45 }]
    pairs = [{ groups = ["all", "all"], lennard-jones = {} }, { groups = ["all", "walls"], lennard-jones = {} }])");
  simulation->advanceTo(30);
  simulation->resetAverages();
  simulation->advanceTo(230);
  EXPECT_NEAR(simulation->measure().wallForces[layout::WALL_FLOOR], 20, 0.4);
}

TEST(Attraction, GrainsHangFromTheCeilingUntilTheirWeightExceedsTheCohesion) {
  for (const double force : {19.0, 21.0}) {
    const auto simulation = start(fmt::format(R"(world = {{ size = [4, 8], gravity = 10, restitution = 0.3 }}
      balls = [{{ table = "x,y,radius,mass\n2,7.5,0.5,1\n2,6.5,0.5,1" }}]
      pairs = [{{ groups = ["all", "all"], cohesion = {{ force = 40 }} }},
               {{ groups = ["all", "walls"], cohesion = {{ force = {} }} }}])",
                                              force));
    simulation->advanceTo(10);
    const std::vector<Ball> balls = simulation->balls();
    EXPECT_NEAR(balls[0].position.y, force > 20 ? 7.5 : 1.5, 0.02) << force;
    EXPECT_NEAR(balls[0].position.y - balls[1].position.y, 1, 0.02) << force;
    EXPECT_LT(simulation->measure().maxSpeed, 1e-3) << force;
  }
}

TEST(Attraction, ElasticGrainsThatClingKeepTheirEnergy) {
  for (const char* scene : {R"(world = { size = [30, 30], boundary = "periodic" }
                               balls = [{ count = 300, mass = 1, temperature = 0.2 }])",
                            R"(balls = [{ table = "x,y,vx,radius\n4,5,-0.3,0.5\n5,5,0.3,0.5" }])"}) {
    const auto simulation = start(scene + std::string(R"(
      pairs = [{ groups = ["all", "all"], cohesion = { force = 1 } }])"));
    const Measurements before = simulation->measure();
    simulation->advanceTo(100);
    EXPECT_NEAR(simulation->measure().energy(), before.energy(), 0.02 * before.kineticEnergy) << scene;
    EXPECT_TRUE(simulation->warnings().empty());
  }
}

TEST(Attraction, ABallThatADrainHasTakenPullsNoMore) {
  const auto simulation = start(R"(world = { size = [20, 20] }
    balls = [{ table = "x,y,vx,radius,mass\n10.45,10,5,0.5,1\n9,10,0,0.5,1e6" }]
    components = [{ shape = "segment", points = [[11, 2], [11, 18]], scattering = "drain" }]
    pairs = [{ groups = ["all", "all"], lennard-jones = {} }])");
  simulation->advanceTo(0.15);
  EXPECT_EQ(simulation->measure().balls, 1U);
  EXPECT_EQ(simulation->measure().potentialEnergy, 0);
}

TEST(Attraction, AnEditRenewsThePullsAndTakingTheLawAwayFreesTheMemory) {
  Scene scene = lennardJonesFluid(500, 0.7);
  const auto simulation = startScene(device(), scene);
  simulation->step(100);
  const double potential = simulation->measure().potentialEnergy;
  scene.pairs[0].lennardJones->epsilon = 2;
  conform(*simulation, scene);
  EXPECT_NEAR(simulation->measure().potentialEnergy / potential, 2, 1e-5);
  scene.pairs.clear();
  conform(*simulation, scene);
  simulation->step(200);
  EXPECT_EQ(simulation->measure().potentialEnergy, 0);
  EXPECT_GT(simulation->measure().collisions, 100U);
  EXPECT_TRUE(simulation->store().buffers().forces.empty());
}

}  // namespace
}  // namespace balls::test
