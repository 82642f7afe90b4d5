#include "setup/population.hpp"

#include "fixture.hpp"
#include "io/scene_file.hpp"
#include "setup/scaling.hpp"
#include "validation/setups.hpp"

namespace balls::test {
namespace {

double packingOf(const Scene& scene) {
  double area = 0;
  for (const Ball& ball : populate(scene)) area += discArea(ball.radius);
  return area / scene.settings.area();
}

void expectPlaced(const Scene& scene) {
  const std::vector<Ball> balls = populate(scene);
  ASSERT_EQ(balls.size(), scene.count());
  EXPECT_EQ(bruteForceOverlaps(scene.settings, balls).worst, 0) << scene.name << " " << scene.count();
}

}  // namespace

TEST(Population, EqualDiscsFitAtPackingThreeQuarters) {
  for (const std::uint64_t count : {1, 2, 4, 8, 12, 13, 17, 23, 37, 50, 99, 100, 199, 201, 202, 333, 1001}) {
    Scene scene = hardDiscGas(count, 0.75);
    expectPlaced(scene);
    if (count < 99) continue;
    for (const Boundary boundary : {Boundary::walls, Boundary::periodicX, Boundary::periodicY}) {
      scene.settings.boundary = boundary;
      expectPlaced(scene);
    }
  }
}

TEST(Population, AnyCountOfAnyShapeOfWorldFitsWithoutOverlap) {
  Random random(4, 0);
  for (const std::uint64_t count : {0, 1, 2, 3, 5, 10, 64, 300, 1500}) {
    const glm::dvec2 size = 1.0 + 3.0 * random.uniformPair();
    for (const char* name : {"bounce", "pile", "gas"})
      expectPlaced(scaled(loadScene(name), {.count = count}));
    expectPlaced(scaled(loadScene("bounce"), {.count = count, .size = size}));
  }
}

// The drum takes a part of the groups' region, and the balls that it leaves out must not gather at its rim.
TEST(Population, ACrowdFillsTheRoomThatAComponentLeavesEvenly) {
  const Scene scene = scaled(loadScene("drum"), {.count = 40'000});
  const std::vector<Ball> balls = populate(scene);
  EXPECT_EQ(Simulation(device(), scene.settings, balls).overlaps().pairs, 0U);
  constexpr double drum = 0.47;
  std::array<double, 8> rings{};  // of equal area, in the lower half
  for (const Ball& ball : balls) {
    const double away = glm::distance(ball.position, glm::dvec2(0.5));
    ASSERT_LE(away + ball.radius, drum);
    ASSERT_LE(ball.position.y + ball.radius, 0.72);
    if (ball.position.y < 0.5)
      rings.at(static_cast<std::size_t>(8 * away * away / (drum * drum))) += discArea(ball.radius);
  }
  for (const double area : rings) EXPECT_NEAR(area / (discArea(drum) / 16), 0.39, 0.015);
}

// A lattice is dealt out in the order of the ids, so that a ball mostly lies beside the one before it.
TEST(Population, ARandomLayoutGivesWayToALatticeOnlyWhenItIsTooDense) {
  for (const double packing : {0.45, 0.6}) {
    Scene scene = hardDiscGas(70'000, packing);
    scene.groups.front().layout = Layout::random;
    const std::vector<Ball> balls = populate(scene);
    std::size_t beside = 0;
    for (std::size_t k = 1; k < balls.size(); ++k)
      beside += glm::distance(balls[k - 1].position, balls[k].position) < 4 * balls[k].radius ? 1 : 0;
    EXPECT_EQ(beside > balls.size() / 2, packing > 0.5) << packing;
  }
}

TEST(Population, AnImpossiblePackingSaysWhatWouldFit) {
  Scene scene = hardDiscGas(2, 0.75);
  scene.settings.boundary = Boundary::walls;
  EXPECT_THAT(errorOf([&] { populate(scene); }),
              testing::HasSubstr("would fit at 0.539"));  // the known optimum
}

TEST(Scaling, CountPackingAndSizeCombine) {
  const Scene gas = loadScene("gas");
  EXPECT_NEAR(packingOf(scaled(gas, {.count = 1000})), 0.4, 1e-6);
  EXPECT_EQ(scaled(gas, {.size = glm::dvec2(100, 50)}).count(), 2546U);
  EXPECT_EQ(populate(scaled(gas, {.count = 10, .size = glm::dvec2(100, 50)}))[0].radius, 0.5F);
  EXPECT_NEAR(packingOf(scaled(gas, {.count = 100, .packing = 0.2, .size = glm::dvec2(3, 2)})), 0.2, 1e-6);

  const Scene bounce = loadScene("bounce");
  EXPECT_NEAR(packingOf(scaled(bounce, {.count = 5000})), packingOf(bounce), 1e-6);
  EXPECT_NEAR(packingOf(scaled(bounce, {.packing = 0.5})), 0.5, 1e-6);
}

}  // namespace balls::test
