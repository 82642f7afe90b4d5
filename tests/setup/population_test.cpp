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
