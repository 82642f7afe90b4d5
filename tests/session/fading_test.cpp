#include <gtest/gtest.h>

#include "fixture.hpp"
#include "io/scene_file.hpp"
#include "session/session.hpp"

namespace balls::test {
namespace {

const std::string paintedPile = R"(
  world = { size = [4, 4], gravity = 9.81, restitution = 0.3, friction = 0.5 }
  balls = [{ name = "s", count = 60, radius = [0.08, 0.1], colour = "#0000ff", region = [[0, 0], [2, 3]] },
           { name = "plain", count = 4, radius = 0.1, line = [[2.5, 2], [3.4, 2]] }]
  emitters = [{ name = "tap", region = [[1, 3.5], [2, 3.8]], rate = 30, radius = 0.08, colour = "#0000ff" }]
  links = [{ name = "rope", chain = "plain", colour = "#0000ff" }]
  [[components]]
  name = "flap"
  shape = "box"
  position = [3, 1]
  size = [1, 0.1]
  rotate = 0.5
  colour = "#0000ff"
  on-hit = { colour = "#0000ff" }
  [[timeline]]
  at = 0.45
  set = { "world.friction" = 0.4 }
)";

std::string withFade(std::string_view key, double over) {
  return fmt::format("{}[[timeline]]\nat = 0.2013\nover = {}\nset = {{ '{}' = '#ff0000' }}", paintedPile,
                     over, key);
}

}  // namespace

TEST(Fading, AColourChangesNoBitOfTheMotion) {
  const auto hashAfter = [](const std::string& toml) {
    Session session(device(), parseScene(toml, "s"), {.time = 0.7});
    while (!session.runner.schedule().finished()) session.runner.advance({.budget = never});
    return session.simulation().measure().stateHash;
  };
  const std::uint64_t plain = hashAfter(paintedPile);
  for (const char* key : {"balls.s.colour", "balls.plain.colour", "emitters.tap.colour", "links.rope.colour",
                          "components.flap.colour", "components.flap.on-hit.colour"}) {
    for (const double over : {0.0, 0.4}) EXPECT_EQ(hashAfter(withFade(key, over)), plain) << key << over;
  }
}

TEST(Fading, GivesTheSameColoursHoweverTheRunIsDriven) {
  const Scene scene = parseScene(withFade("balls.s.colour", 0.4), "s");
  Session half(device(), scene), whole(device(), scene), framed(device(), scene);
  half.runner.advance({.exactly = 0.4});
  EXPECT_NEAR(half.simulation().balls().front().colour >> 16 & 255, 128, 80);
  whole.runner.advance({.step = 900});
  while (framed.simulation().steps() < 900)
    framed.runner.advance(
        {.budget = 0.001, .past = framed.simulation().time() + 0.016, .step = 900, .played = 0});
  ASSERT_GT(whole.simulation().time(), 0.3);
  EXPECT_EQ(framed.simulation().balls(), whole.simulation().balls());
  whole.runner.advance({.exactly = std::max(0.7, whole.simulation().time())});
  EXPECT_EQ(whole.scene().groups[0].colour, 0xFFFF0000);
}

}  // namespace balls::test
