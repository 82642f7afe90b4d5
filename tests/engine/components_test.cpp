#include <Random123/philox.h>

#include <algorithm>
#include <glm/geometric.hpp>
#include <numeric>

#include "compute/source.hpp"
#include "engine/colliders/components.hpp"
#include "fixture.hpp"
#include "io/scene_file.hpp"
#include "io/scene_writer.hpp"
#include "setup/scaling.hpp"
#include "setup/start.hpp"

namespace balls::test {
namespace {

// A hot, crowded gas in the left half of a 20 x 20 world.
const std::string leftGas =
    "[[balls]]\ncount = 120\nregion = [[0, 0], [9.5, 20]]\nmass = 1\ntemperature = 50\n";

std::ptrdiff_t countRightOfMiddle(const Simulation& simulation) {
  return std::ranges::count_if(simulation.balls(), [](const Ball& ball) { return ball.position.x > 10; });
}

}  // namespace

TEST(Components, EveryShapeReflectsAboutItsNormalAtTheTouch) {
  // A ball of radius 0.5 flies along y = 10.9 and meets a surface whose normal there is (-0.8, 0.6).
  for (const char* shape :
       {"shape = 'circle'\nposition = [10, 10]\nradius = 1", "shape = 'segment'\npoints = [[7, 7], [13, 15]]",
        "shape = 'polyline'\npoints = [[10, 10.6], [14, 8], [14, 4]]",
        "shape = 'box'\nposition = [10, 10]\nsize = [2, 8]\nangle = -36.869898",
        "shape = 'polygon'\npoints = [[7, 7], [13, 15], [15, 5]]",
        "shape = 'circle'\nfill = 'interior'\nposition = [6, 13.9]\nradius = 5.5"}) {
    for (const double e : {1.0, 0.5}) {
      const auto simulation =
          start(fmt::format("[world]\nsize = [20, 20]\nrestitution = {}\n[[balls]]\ntable = "
                            "\"x,y,vx\\n5,10.9,1\"\n[[components]]\n{}",
                            e, shape));
      while (simulation->measure().wallCollisions == 0 && simulation->time() < 9) simulation->step(4);
      const glm::dvec2 expected = glm::dvec2(1, 0) + (1 + e) * 0.8 * glm::dvec2(-0.8, 0.6);
      EXPECT_LT(glm::distance(glm::dvec2(simulation->balls()[0].velocity), expected), e == 1 ? 1e-4 : 2e-3)
          << shape;
    }
  }
}

TEST(Components, NothingCrossesAThinWallWhateverTheStepOrTheLaw) {
  for (const char* world :
       {"", "dt = 0.3", "restitution = 0.95\ngravity = 30", "restitution = 0.95\ndt = 0.1"}) {
    const auto simulation = start(fmt::format(
        "[world]\nsize = [20, 20]\n{}\n{}[[components]]\nshape = 'segment'\npoints = [[10, -30], [10, 50]]\n"
        "[[components]]\nshape = 'segment'\npoints = [[10.01, -30], [10.01, 50]]\nscattering = 'monitor'",
        world, leftGas));
    simulation->step(1500);
    EXPECT_GT(simulation->components().readings()[0].hits, 30U) << world;
    EXPECT_EQ(simulation->components().readings()[1].hits, 0U) << world;
  }
}

TEST(Components, AnElasticGasKeepsItsEnergyAmongPegsUnderGravity) {
  const auto simulation =
      start("[world]\nsize = [20, 20]\ngravity = 5\n" + leftGas +
            "[[components]]\nshape = 'circle'\nposition = [11, 2]\nradius = 0.6\nrepeat = [3, 4]\nspacing = "
            "[3, 4]\n"
            "[[components]]\nshape = 'polyline'\npoints = [[12, 19], [15, 16], [18, 19]]");
  const double energy = simulation->measure().energy();
  simulation->step(8000);
  EXPECT_GT(simulation->components().readings()[0].hits, 2000U);
  EXPECT_NEAR(simulation->measure().energy() / energy, 1, 1e-4);
}

TEST(Components, AMonitorCountsEachPassOnce) {
  std::string toml = "[world]\nsize = [20, 20]\n" + leftGas;
  for (const char* side : {"back", "front"}) {
    toml += fmt::format(
        "[[components]]\nshape = 'polyline'\npoints = [[10, -1], [10, 7], [10, 21]]\nscattering = "
        "'monitor'\nside = '{}'\n"
        "histogram = {{ of = 'y', range = [0, 10], bins = 5 }}\n",
        side);
  }
  const auto simulation = start(toml);
  simulation->step(16'000);
  const auto readings = simulation->components().readings();
  const ComponentReading& rightward = readings[1];
  EXPECT_GT(readings[0].detected, 200U);
  // The last step's shifts between balls are seen in the next.
  EXPECT_NEAR(static_cast<double>(rightward.detected - readings[0].detected),
              static_cast<double>(countRightOfMiddle(*simulation)), 1);
  EXPECT_EQ(std::accumulate(rightward.histogram.begin(), rightward.histogram.end(), rightward.above),
            rightward.detected);
  EXPECT_NEAR(static_cast<double>(rightward.above) / static_cast<double>(rightward.detected), 0.5, 0.15);
}

TEST(Components, ASurfacePicksItsOutcomesByTheirChances) {
  const auto simulation = start(
      "[world]\nsize = [4, 8000]\n[[balls]]\ncount = 8000\nradius = 0.01\nregion = [[1, 0], [1.1, "
      "8000]]\ndrift = [1, 0]\n"
      "[[components]]\nshape = 'segment'\npoints = [[1.5, -1], [1.5, 8001]]\nscattering = 'surface'\n"
      "mirror = 0.1\ndiffuse = 0.2\nabsorb = 0.3\ndetect = 0.4");
  simulation->advanceTo(0.7);
  const ComponentReading reading = simulation->components().readings()[0];
  const auto mirrored =
      std::ranges::count_if(simulation->balls(), [](const Ball& ball) { return ball.velocity.y == 0; });
  EXPECT_NEAR(static_cast<double>(mirrored), 800, 110);
  EXPECT_NEAR(static_cast<double>(reading.absorbed), 5600, 170);
  EXPECT_NEAR(static_cast<double>(reading.detected), 3200, 180);
}

TEST(Components, APileRestsInABowlAsOnTheFloor) {
  const auto simulation = start(
      "[world]\nsize = [40, 50]\ngravity = 9.81\nrestitution = 0.3\n[[balls]]\ncount = 400\nradius = [0.4, "
      "0.6]\nregion = [[8, 22], [32, 50]]\n"
      "[[components]]\nshape = 'polyline'\npoints = [[6, 50], [6, 20], [20, 4], [34, 20], [34, 50]]");
  simulation->advanceTo(12);
  const Measurements end = simulation->measure();
  EXPECT_EQ(end.wallForces[layout::WALL_FLOOR], 0);
  EXPECT_LT(end.rmsSpeed, 0.02);
  EXPECT_LT(simulation->overlaps().worst, 0.05);
  EXPECT_GT(simulation->overlaps().withWalls, 20U);
}

TEST(Components, ATurningDrumSpinsUpABallThatLiesInIt) {
  const auto simulation = start(
      "[world]\nsize = [10, 10]\ngravity = 9.81\nrestitution = 0\nfriction = 1\n[[balls]]\ntable = "
      "\"x,y\\n5,1.5\"\n"
      "[[components]]\nshape = 'circle'\nfill = 'interior'\nposition = [5, 5]\nradius = 4\nrotate = 0.02");
  simulation->advanceTo(3);
  const Ball ball = simulation->balls()[0];
  const glm::dvec2 outward = glm::normalize(ball.position - 5.0);
  const double rimSpeed =
      glm::dot(glm::dvec2(ball.velocity), glm::dvec2(-outward.y, outward.x)) + ball.spin * ball.radius;
  EXPECT_NEAR(rimSpeed, 2 * std::numbers::pi * 0.02 * 4, 2e-3);
  EXPECT_NEAR(simulation->components().standing()[0].angle, 3 * 0.02 * 360, 1e-3);
}

TEST(Emitters, EmittedIsAlwaysPresentPlusRemovedAndIdsArePermanent) {
  const auto simulation = start(
      "[world]\nsize = [20, 20]\ngravity = 9.81\n[[emitters]]\nregion = [[4, 16], [16, 19]]\nrate = "
      "40\nspeed = [2, 4]\nspread = 30\n"
      "radius = [0.2, 0.4]\n[[components]]\nshape = 'segment'\npoints = [[0, 1], [20, 1]]\nscattering = "
      "'drain'");
  std::map<std::uint32_t, float> radii;
  while (simulation->time() < 10) {
    simulation->step(13);
    const Measurements now = simulation->measure();
    ASSERT_EQ(now.emitted, now.balls + now.removed);
    for (const Ball& ball : simulation->balls())
      ASSERT_EQ(radii.emplace(ball.id, ball.radius).first->second, ball.radius);
  }
  const Measurements end = simulation->measure();
  EXPECT_NEAR(static_cast<double>(end.emitted), 40 * simulation->time(), 3);
  EXPECT_EQ(radii.size(), end.emitted);
  EXPECT_GT(end.removed, 300U);
}

TEST(Components, TheDevicesRandomNumbersAreRandom123s) {
  const Buffer<std::uint32_t> result(device(), 4);
  Kernel(device(), "work.h", "draw",
         kernelSource("components/neutron.h") +
             "kernel void draw(global uint4* out) { if (get_global_id(0) == 0) *out = philox((uint4)(1, 2, "
             "3, 4), (uint2)(5, 6)); }")
      .run(device().spread(1), result);
  EXPECT_THAT(result.read(4), testing::ElementsAreArray(r123::Philox4x32()({{1, 2, 3, 4}}, {{5, 6}}).v));
}

TEST(Gallery, EverySceneKeepsItsBallsResumesBitForBitAndSurvivesBeingWritten) {
  for (const std::string_view name : builtInSceneNames()) {
    SCOPED_TRACE(name);
    Scene scene = loadScene(std::string(name));
    if (scene.count() > 400) scene = scaled(scene, {.count = 400});
    EXPECT_FALSE(scene.description.empty());
    const auto whole = startScene(device(), scene);
    whole->step(2501);

    Scene saved = parseScene(sceneToToml(scene), "saved");
    EXPECT_TRUE(saved.apparatus == scene.apparatus && saved.settings == scene.settings);
    saved.snapshot = snapshotOf(*whole);
    const auto resumed = startScene(device(), saved);
    for (Simulation* simulation : {whole.get(), resumed.get()}) simulation->step(1500);
    EXPECT_TRUE(resumed->balls() == whole->balls());
    const Measurements end = whole->measure();
    EXPECT_EQ(resumed->measure().pressure, end.pressure);
    EXPECT_EQ(end.emitted, end.balls + end.removed);
    EXPECT_TRUE(end.removed == 0 || name == "pi" || name == "cerenkov" || name == "billiards" ||
                name == "rutherford" || name == "cyclotron");
    EXPECT_TRUE(whole->warnings().empty());
    const Obstacles obstacles(scene.settings, whole->components().standing(), 2);
    for (const Ball& ball : whole->balls())
      EXPECT_TRUE(obstacles.hasRoom(ball.position, 0.4 * ball.radius)) << ball.id;
  }
}

}  // namespace balls::test
