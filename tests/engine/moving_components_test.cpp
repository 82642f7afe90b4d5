#include <algorithm>
#include <cmath>

#include "engine/colliders/components.hpp"
#include "fixture.hpp"
#include "geometry/obstacles.hpp"
#include "io/scene_file.hpp"

namespace balls::test {
namespace {

// Of the primitives that a ball at a random place must look at, at the start.
double meanListed(const Scene& scene) {
  const std::vector<Component>& components = scene.apparatus.components;
  const PrimitiveGrid grid = gridOfPrimitives(scene.settings, components, primitivesOf(components), 0.01);
  Random random(1, 0);
  constexpr int tries = 4000;
  std::size_t listed = 0;
  for (int k = 0; k < tries; ++k) {
    const glm::dvec2 point = random.uniformPair();
    for (const std::uint32_t entry : grid.near(point)) {
      listed += entry < IS_GROUP
                    ? 1
                    : grid.near(grid.groups[entry - IS_GROUP], point - components.front().position).size();
    }
  }
  return static_cast<double>(listed) / tries;
}

}  // namespace

TEST(MovingComponents, ABallLooksAtNoMorePiecesThanIfTheyWereStill) {
  const std::string pegs =
      "world = { size = [1, 1] }\n[[components]]\nshape = 'circle'\nradius = 0.002\nposition = [0.1, "
      "0.1]\nrepeat = [80, "
      "50]\nspacing = [0.01, 0.01]\n";
  const double still = meanListed(parseScene(pegs, "still"));
  for (const char* motion : {"oscillate = { amplitude = [0.1, 0], frequency = 1 }", "rotate = 1",
                             "piston = { direction = [0, 1], mass = 1, stroke = [0, 0.3] }"})
    EXPECT_NEAR(meanListed(parseScene(pegs + motion, "moving")) / still, 1, 0.15) << motion;
}

TEST(MovingComponents, NoBallEntersAnyOfManyThatShareAMotion) {
  for (const char* motion : {"oscillate = { amplitude = [1.5, 0.5], frequency = 0.2 }", "rotate = 0.03"}) {
    std::string toml =
        "world = { size = [24, 24], restitution = 0.9 }\nballs = [{ count = 150, radius = 0.2, speed = 2 "
        "}]\n";
    for (int k = 0; k < 12; ++k) {
      toml += fmt::format(
          "[[components]]\nshape = 'polygon'\nposition = [12, 12]\nangle = {}\npoints = [[{}, 0], [9, 0], "
          "[8, 1.5]]\n{}\n",
          30 * k, 4 + k % 3, motion);
    }
    const auto simulation = start(toml);
    for (int look = 1; look <= 10; ++look) {
      simulation->advanceTo(look);
      const Obstacles obstacles(simulation->settings(), simulation->components().standing(), 0.2);
      for (const Ball& ball : simulation->balls())
        ASSERT_TRUE(obstacles.hasRoom(ball.position, 0.17)) << motion;
    }
    for (const ComponentReading& reading : simulation->components().readings()) EXPECT_GT(reading.hits, 5U);
  }
}

TEST(MovingComponents, EachOfVeryManyIsWhereItsOwnMotionPutsIt) {
  std::string toml = "world = { size = [101, 4] }\nballs = [{ table = \"x,y,radius\\n1,3,0.1\" }]\n";
  for (int k = 1; k <= 100; ++k) {
    toml += fmt::format(
        "[[components]]\nshape = 'box'\nsize = [0.1, 0.02]\nposition = [{}, 1]\nangle = {}\n{}\n", k,
        37 * (k - 40),
        k % 2 == 0 ? fmt::format("rotate = {}", 0.01 * (k - 51))
                   : fmt::format("oscillate = {{ amplitude = [0, 0.5], frequency = {} }}", 0.01 * k));
  }
  const auto simulation = start(toml);
  for (int look = 0; look < 20; ++look) {
    simulation->step(23);
    int k = 0;
    for (const Component& box : simulation->components().standing()) {
      const double cycles = box.frequency() * simulation->time();
      const bool turns = ++k % 2 == 0;
      ASSERT_NEAR(std::remainder(box.angle - 37 * (k - 40) - (turns ? 360 * cycles : 0), 360), 0, 2e-4);
      ASSERT_NEAR(box.origin().y, 1 + (turns ? 0 : 0.5 * std::sin(2 * std::numbers::pi * cycles)), 3e-6);
    }
  }
}

TEST(MovingComponents, EmittersMakeNoBallInsideOne) {
  for (const char* motion : {"rotate = 0.1", "oscillate = { amplitude = [0, 0.5], frequency = 0.2 }",
                             "piston = { direction = [0, 1], mass = 50, force = 15, stroke = [0, 0.6] }"}) {
    const auto simulation = start(fmt::format(
        "world = {{ size = [2, 2], restitution = 0.5, friction = 0.3 }}\n"
        "emitters = [{{ region = [[0.2, 0.2], [1.8, 1.8]], rate = 100, radius = 0.03, count = 200 }}]\n"
        "components = [{{ shape = 'box', position = [1, 1], size = [1.6, 0.3], {} }}]",
        motion));
    simulation->advanceTo(2.5);
    const Component paddle = simulation->components().standing().front();
    EXPECT_EQ(simulation->count(), 200U);
    for (const Ball& ball : simulation->balls()) {
      const glm::dvec2 at = rotated(ball.position - paddle.origin(), -paddle.angle);
      EXPECT_FALSE(std::abs(at.x) < 0.8 && std::abs(at.y) < 0.15) << motion << ": " << ball.id;
    }
  }
}

TEST(MovingComponents, AnEmitterThatOneCoversIsBlocked) {
  const auto simulation = start(
      "world = { size = [2, 2] }\nemitters = [{ region = [[1.4, 0.9], [1.6, 1.1]], rate = "
      "4, radius = 0.01, "
      "speed = 2, "
      "direction = 90 }]\ncomponents = [{ shape = 'box', position = [0.5, 1], size = [0.9, 0.4], glide = { "
      "to = [1.5, 1], speed = 10 } }]");
  simulation->advanceTo(3);
  EXPECT_EQ(simulation->measure().blocked, 12U);
}

}  // namespace balls::test
