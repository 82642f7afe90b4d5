#include "fixture.hpp"

namespace balls::test {
namespace {

// A ring of radius 3 about (5, 5), whose ends are at ±30°.
std::unique_ptr<Simulation> inRing(std::string_view balls, std::string_view more = "",
                                   std::string_view world = "") {
  return start(fmt::format(
      "world = {{ size = [10, 10] {} }}\nballs = [{}]\n"
      "components = [{{ shape = 'arc', position = [5, 5], radius = 3, gap = 60, thickness = 0.2 {} }}]",
      world, balls, more));
}

std::string oneBall(glm::dvec2 place, glm::dvec2 velocity) {
  return fmt::format(R"({{ table = "x,y,vx,vy,radius\n{},{},{},{},0.4" }})", place.x, place.y, velocity.x,
                     velocity.y);
}

}  // namespace

TEST(Arc, ABallMeetsItsInsideItsOutsideAndItsEndsExactly) {
  const glm::dvec2 centre(5, 5), end = centre + rotated({3, 0}, 30);
  struct Case {
    glm::dvec2 touch, normal;
  };
  for (const auto& [touch, normal] : {Case{centre + rotated({2.5, 0}, 100), rotated({-1, 0}, 100)},
                                      Case{centre + rotated({3.5, 0}, 220), rotated({1, 0}, 220)},
                                      Case{end + rotated({0.5, 0}, -80), rotated({1, 0}, -80)}}) {
    const glm::dvec2 velocity = -rotated(normal, 25);
    const auto simulation = inRing(oneBall(touch - 0.5 * velocity, velocity));
    simulation->advanceTo(1);
    const glm::dvec2 after = velocity - 2 * glm::dot(velocity, normal) * normal;
    EXPECT_LT(glm::distance(glm::dvec2(simulation->balls()[0].velocity), after), 1e-4);
    EXPECT_LT(glm::distance(simulation->balls()[0].position, touch + 0.5 * after), 1e-4);
  }
}

TEST(Arc, ABallLeavesByTheGapOnlyIfItFits) {
  for (const double gap : {19.0, 19.4}) {  // it takes 2 asin(0.5 / 3), which is 19.19°
    const auto simulation =
        start(fmt::format("world.size = [10, 10]\nballs = [{}]\ncomponents = [{{ shape = 'arc', position = "
                          "[5, 5], radius = 3, gap = {}, thickness = 0.2 }}]",
                          oneBall({5, 5}, {1, 0}), gap));
    simulation->advanceTo(4);
    EXPECT_EQ(simulation->measure().wallCollisions == 0, gap > 19.19);
  }
}

TEST(Arc, ADiscRollsInItWithThePeriodOfACircle) {
  const auto simulation = inRing(oneBall(glm::dvec2(5, 5) + rotated({0, -2.5}, 3), {0, 0}), ", angle = 90",
                                 ", gravity = 9.81, friction = 1, restitution = 0");
  simulation->advanceTo(1.25 * 2 * std::numbers::pi * std::sqrt(1.5 * 2.5 / 9.81));
  EXPECT_NEAR(simulation->balls()[0].position.x, 5, 0.002);
  EXPECT_NEAR(simulation->balls()[0].position.y, 2.5, 0.002);
}

TEST(Arc, NoBallLeaksThroughOneThatTurns) {
  for (const char* world : {"", ", gravity = 9.81, restitution = 0.7, friction = 0.3"}) {
    const auto simulation = start(fmt::format(R"(world = {{ size = [10, 10] {} }}
      balls = [{{ count = 150, radius = 0.1, speed = 8, region = [[3, 3], [7, 7]] }}]
      components = [{{ shape = "arc", position = [5, 5], radius = 3, gap = 1, rotate = 0.4 }}])",
                                              world));
    simulation->advanceTo(8);
    for (const Ball& ball : simulation->balls())
      ASSERT_LT(glm::distance(ball.position, {5, 5}), 2.92) << world;
  }
}

}  // namespace balls::test
