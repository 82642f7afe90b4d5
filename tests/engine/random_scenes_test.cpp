// What must hold in any scene of fixed shapes. Each seed is one scene.
#include <algorithm>
#include <glm/geometric.hpp>

#include "fixture.hpp"
#include "geometry/obstacles.hpp"

namespace balls::test {
namespace {

constexpr std::uint64_t sceneCount = 60;
constexpr double side = 4;

struct RandomScene {
  Settings settings;
  std::vector<Ball> balls;
  Apparatus apparatus;

  [[nodiscard]] Simulation start() const { return {device(), settings, numbered(balls), apparatus}; }
};

Component randomShape(Random& random) {
  Component shape{.position = 0.4 + (side - 0.8) * random.uniformPair() * glm::dvec2(1, 0.7),
                  .angle = 360 * random.uniform()};
  const double size = 0.2 + 0.7 * random.uniform();
  const auto kind = static_cast<int>(5 * random.uniform());
  if (kind < 2) {
    shape.shape = Circle{kind == 0 ? size : 2 * size};
    shape.fill = kind == 0 ? Fill::solid : Fill::flat;
    return shape;
  }
  const double thickness = kind == 4 ? 0.1 * random.uniform() : 0;
  const int corners = 3 + static_cast<int>(4 * random.uniform());
  Points points(corners);
  for (int k = 0; k < corners; ++k)
    points[k] = rotated({size * (0.5 + random.uniform()), 0}, 360.0 * k / corners);
  shape.shape = kind == 2 ? Shape(Polygon{{points}}) : Polyline{{points, thickness}};
  return shape;
}

RandomScene randomScene(std::uint64_t seed, std::size_t count) {
  Random random(seed, 12);
  const auto oneOf = [&](std::initializer_list<double> values) {
    return std::data(values)[static_cast<std::size_t>(random.uniform() * static_cast<double>(values.size()))];
  };
  RandomScene scene;
  scene.settings = {.size = {side, side},
                    .gravity = oneOf({0, 9.81, 9.81, 9.81}),
                    .restitution = oneOf({0, 0.5, 0.9, 1}),
                    .friction = oneOf({0, 0, 0.3, 1}),
                    .rollingResistance = oneOf({0, 0, 0, 0.1})};
  scene.apparatus.components.resize(2 + seed % 5);
  std::ranges::generate(scene.apparatus.components, [&] { return randomShape(random); });
  const Obstacles obstacles(scene.settings, scene.apparatus.components, 0.2);
  while (scene.balls.size() < count) {
    const Ball ball{.position = 0.2 + (side - 0.4) * random.uniformPair(),
                    .velocity = 6.0 * random.uniformPair() - 3.0,
                    .radius = static_cast<float>(0.05 + 0.1 * random.uniform()),
                    .mass = static_cast<float>(0.5 + 2 * random.uniform())};
    const auto isClearOf = [&](const Ball& other) {
      return glm::distance(ball.position, other.position) > ball.radius + other.radius;
    };
    if (obstacles.hasRoom(ball.position, ball.radius) && std::ranges::all_of(scene.balls, isClearOf))
      scene.balls.push_back(ball);
  }
  return scene;
}

void stretch(Component& component, glm::dvec2 factor) {
  std::visit(
      [&](auto& shape) {
        if constexpr (requires { shape.radius; }) shape.radius *= factor.y;
        if constexpr (requires { shape.points; }) {
          shape.thickness *= factor.y;
          for (glm::dvec2& point : shape.points) point *= factor;
        }
      },
      component.shape);
}

RandomScene mirrored(RandomScene scene) {
  for (Ball& ball : scene.balls) {
    ball.position.x = side - ball.position.x;
    ball.velocity.x *= -1;
  }
  for (Component& shape : scene.apparatus.components) {
    shape.position.x = side - shape.position.x;
    shape.angle *= -1;
    stretch(shape, {-1, 1});
  }
  return scene;
}

// Gravity stays, so times and speeds grow by the root of the factor.
RandomScene enlarged(RandomScene scene, double factor) {
  scene.settings.size *= factor;
  for (Ball& ball : scene.balls) {
    ball.position *= factor;
    ball.velocity *= std::sqrt(factor);
    ball.radius *= static_cast<float>(factor);
  }
  for (Component& shape : scene.apparatus.components) {
    shape.position *= factor;
    stretch(shape, glm::dvec2(factor));
  }
  return scene;
}

std::vector<Ball> endOf(const RandomScene& scene, double seconds) {
  Simulation simulation = scene.start();
  simulation.advanceTo(seconds);
  return simulation.balls();
}

}  // namespace

TEST(RandomScenes, EnergyNeverRisesAndNoBallEndsInsideASolid) {
  for (std::uint64_t seed = 1; seed <= sceneCount; ++seed) {
    SCOPED_TRACE(seed);
    const RandomScene scene = randomScene(seed, seed % 2 == 0 ? 1 : 12);
    Simulation simulation = scene.start();
    const double start = simulation.measure().energy();
    // Resting contacts are springs, which hold energy for some steps of a hard impact and give part of it
    // back. So it is the most in each quarter of a second that must never rise.
    double before = start;
    for (int quarter = 1; quarter <= 16; ++quarter) {
      double maximum = 0;
      while (simulation.time() < quarter / 4.0) {
        simulation.step(8);
        maximum = std::max(maximum, simulation.measure().energy());
      }
      EXPECT_LT(maximum, std::min(1.00002 * start, before + 5e-4 * start)) << quarter;
      before = maximum;
    }
    EXPECT_TRUE(simulation.warnings().empty());
    const Obstacles obstacles(scene.settings, scene.apparatus.components, 0.2);
    for (const Ball& ball : simulation.balls())
      EXPECT_TRUE(obstacles.hasRoom(ball.position, 0.97 * ball.radius)) << ball.id;
  }
}

// Each bounce off a corner multiplies the rounding, so these runs are short. Scaling changes the rounding,
// and in about one scene of 150 that tips a bounce into a resting contact, which shifts a ball by part of a
// step's travel.
TEST(RandomScenes, AMirroredOrScaledSceneGivesTheMirroredOrScaledResult) {
  constexpr double seconds = 1;
  std::vector<double> misses;
  for (std::uint64_t seed = 1; seed <= sceneCount; ++seed) {
    SCOPED_TRACE(seed);
    const RandomScene scene = randomScene(seed, 1 + seed % 3);
    const std::vector<Ball> plain = endOf(scene, seconds);
    const std::vector<Ball> mirror = endOf(mirrored(scene), seconds);
    for (const Ball& ball : plain) {
      const glm::dvec2 image = mirror[ball.id].position;
      EXPECT_LT(glm::distance(ball.position, {side - image.x, image.y}), 1e-3);
    }
    for (const double factor : {1000.0, 0.001}) {
      const std::vector<Ball> scaled = endOf(enlarged(scene, factor), seconds * std::sqrt(factor));
      for (const Ball& ball : plain)
        misses.push_back(glm::distance(ball.position, scaled[ball.id].position / factor));
    }
  }
  std::ranges::sort(misses);
  EXPECT_LT(misses[misses.size() * 9 / 10], 5e-5);
  EXPECT_LT(misses.back(), 0.03);
}

// In these, a ball's weight on a surface is a negative zero.
TEST(RandomScenes, DeadImpactsWithoutGravityStayFinite) {
  for (const std::uint64_t seed : {611, 1184, 1228, 1271})
    EXPECT_EQ(errorOf([&] { endOf(randomScene(seed, 1 + seed % 3), 1); }), "no error");
}

}  // namespace balls::test
