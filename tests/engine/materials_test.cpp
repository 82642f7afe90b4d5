#include "fixture.hpp"

#include "engine/emitters.hpp"
#include "engine/measure/groups.hpp"
#include "engine/storage/ball_store.hpp"

namespace balls::test {
namespace {

TEST(MaterialTable, AValueThatOneSideLeavesOutIsTheOthers) {
  EXPECT_EQ(mixed({0.9, 0.2, {}}, {0.5, 0.8, 0.1}), (BallMaterial{0.5, 0.4, 0.1}));
  EXPECT_EQ(mixed({0.9}, {}), BallMaterial{0.9});
  EXPECT_EQ(mixed({}, {}), BallMaterial());
}

TEST(MaterialTable, EachBouncesOffWallsAndComponentsInItsOwnWay) {
  const auto simulation = start(R"(world = { size = [20, 20], restitution = 0.5 }
    balls = [{ table = "x,y,vy\n2,1,-1\n12,11,-1" },
             { name = "lively", restitution = 0.9, table = "x,y,vy\n4,1,-1\n14,11,-1" },
             { name = "dull", restitution = 0.2, table = "x,y,vy\n6,1,-1\n16,11,-1" },
             { name = "odd", restitution = 0.2, table = "x,y,vy\n8,1,-1\n18,11,-1" }]
    components = [{ name = "shelf", shape = "segment", points = [[11, 10], [19, 10]], restitution = 0.7 }]
    pairs = [{ groups = ["odd", "walls"], restitution = 0.3 }, { groups = ["Shelf", "ODD"], restitution = 1 }])");
  simulation->advanceTo(2);
  const std::array expected{0.5, 0.7, 0.9, 0.7, 0.2, 0.2, 0.3, 1.0};
  for (const Ball& ball : simulation->balls())
    EXPECT_NEAR(ball.velocity.y, expected.at(ball.id), 1e-4) << ball.id;
}

TEST(MaterialTable, RollingResistanceStopsOnlyTheGroupThatHasIt) {
  const auto simulation = start(R"(world = { size = [40, 4], gravity = 10, friction = 0.8, restitution = 0 }
    balls = [{ rolling-resistance = 0.06, table = "x,y,vx,spin\n2,0.5,1,-2" }, { table = "x,y,vx,spin\n10,0.5,1,-2" }])");
  simulation->advanceTo(1);
  EXPECT_NEAR(simulation->balls()[0].velocity.x, 1 - 0.6 / 1.5, 0.005);
  EXPECT_NEAR(simulation->balls()[1].velocity.x, 1, 0.001);
}

TEST(MaterialTable, AGroupsFrictionHoldsUpAHeapWhereTheWorldHasNone) {
  const auto simulation = start(R"(world = { size = [80, 30], gravity = 10, restitution = 0.2 }
    balls = [{ name = "rough", count = 150, radius = [0.4, 0.5], region = [[12, 0], [26, 20]], friction = 0.8, rolling-resistance = 0.4 },
             { name = "smooth", count = 150, radius = [0.4, 0.5], region = [[43, 0], [57, 20]] }]
    components = [{ shape = "segment", points = [[38, 0], [38, 30]] }])");
  simulation->advanceTo(15);
  const std::vector<GroupReading> groups = readGroups(*simulation);
  EXPECT_GT(groups[0].centre.y, 1.4 * groups[1].centre.y);
  EXPECT_LT(simulation->overlaps().worst, 0.05);
}

TEST(MaterialTable, AnElasticGroupAloneNeedsNoContactsInALossyWorld) {
  const auto simulation = start(R"(world = { size = [30, 30], restitution = 0.5 }
    balls = [{ count = 200, temperature = 1, restitution = 1 }])");
  simulation->advanceTo(10);
  EXPECT_FALSE(simulation->store().features().contacts);
  EXPECT_NEAR(simulation->measure().energy(), 200, 1e-3);
}

TEST(MaterialTable, AnEmittersBallsGoByItsNameAndKeepItWhenAnotherIsRemoved) {
  const auto simulation = start(R"(world = { size = [30, 10] }
    balls = [{ name = "old", count = 1, region = [[26, 6], [29, 9]] }]
    emitters = [{ name = "first", region = [[1, 4], [5, 5]], rate = 2, count = 1, speed = 3 },
                { name = "clay", region = [[8, 4], [16, 5]], rate = 2, count = 2, speed = 3, restitution = 0 },
                { name = "old", region = [[19, 4], [24, 5]], rate = 2, count = 1, speed = 3 }])");
  simulation->advanceTo(3.5);
  const auto summary = [&] {
    std::map<std::string, std::pair<std::uint64_t, bool>> all;
    for (const GroupReading& group : readGroups(*simulation))
      all[group.name] = {group.balls, group.kineticEnergy > 1e-6};
    return all;
  };
  auto expected = decltype(summary()){{"old", {2, true}}, {"first", {1, true}}, {"clay", {2, false}}};
  EXPECT_EQ(summary(), expected);
  std::vector<Emitter> emitters = simulation->emitters().list();
  emitters.erase(emitters.begin());
  setEmitters(*simulation, emitters);
  expected.erase("first");
  EXPECT_EQ(summary(), expected);
}

TEST(MaterialTable, TooManyAreRefused) {
  std::string groups;
  for (int k = 0; k < 70; ++k)
    groups += fmt::format("{{ count = 1, radius = 0.1, friction = {} }},", k / 100.0);
  EXPECT_THAT(errorOf([&] { start("balls = [" + groups + "]"); }), testing::HasSubstr("64 kinds"));
}

TEST(Gravity, AVectorIsTheSameSceneTurned) {
  const auto run = [](const char* gravity, const char* ball) {
    const auto simulation =
        start(fmt::format(R"(world = {{ size = [10, 10], gravity = {}, restitution = 0.7, friction = 0.3 }}
      balls = [{{ table = "x,y,vx,vy\n{}" }}]
      components = [{{ shape = "circle", position = [5, 5], radius = 1 }}])",
                          gravity, ball));
    simulation->advanceTo(2);
    return std::pair(simulation->balls()[0].position, simulation->measure().energy());
  };
  const auto [down, energy] = run("9.81", "5.4,9,0.2,0");
  const auto [left, turnedEnergy] = run("[-9.81, 0]", "9,5.4,0,0.2");
  EXPECT_LT(glm::distance(down, glm::dvec2(left.y, left.x)), 2e-3);
  EXPECT_NEAR(turnedEnergy, energy, 1e-3 * energy);
}

TEST(Gravity, ASlantedGasKeepsItsEnergyAndAPileRestsInTheCorner) {
  const auto gas = start(R"(world = { size = [30, 30], gravity = [0.3, -0.2] }
    balls = [{ count = 100, temperature = 3, mass = 1 }])");
  const double energy = gas->measure().energy();
  gas->advanceTo(40);
  EXPECT_NEAR(gas->measure().energy(), energy, 1e-4 * gas->measure().kineticEnergy);

  const auto pile = start(R"(world = { size = [30, 30], gravity = [6, 8], restitution = 0.3 }
    balls = [{ count = 200, radius = [0.4, 0.5], mass = 1 }])");
  pile->advanceTo(25);
  pile->resetAverages();
  pile->advanceTo(30);
  EXPECT_NEAR(pile->measure().wallForces[layout::WALL_RIGHT], 1200, 6);
  EXPECT_NEAR(pile->measure().wallForces[layout::WALL_CEILING], 1600, 8);
  EXPECT_LT(pile->overlaps().worst, 0.05);
}

}  // namespace
}  // namespace balls::test
