// Experiments with a few balls, whose answers are closed forms.
#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

#include "validation/experiments.hpp"

namespace balls {
namespace {

struct Shot {
  const char* name;
  double speed;
  double offset;  // the impact parameter, over the sum of the radii
  double restitution;
  float radius;  // of the target; the ball has radius 0.5 and mass 1
  float mass;
};

void twoBalls(const Lab& lab) {
  for (const Shot& shot :
       {Shot{"oblique", 1, 0.6, 1, 0.5, 1}, Shot{"e = 0.5, masses 1:3", 1, 0.3, 0.5, 0.75, 3},
        Shot{"grazing", 1, 0.9995, 1, 0.5, 1}, Shot{"at 1 mm/s, e = 0.8", 1e-3, 0.6, 0.8, 0.5, 1},
        Shot{"100 diameters a frame", 6000, 0.6, 1, 0.5, 1},
        Shot{"radii 1:100, masses 1:10^4", 1, 0.6, 1, 50, 1e4}}) {
    const double distance = 0.5 + shot.radius;
    const glm::dvec2 normal(std::sqrt(1 - shot.offset * shot.offset), -shot.offset);
    const glm::dvec2 target(4 * distance + 2);
    const double runUp = std::min(1.2345, 5 * shot.speed);
    Simulation simulation = lab.start(
        {.size = 2.0 * target, .restitution = shot.restitution},
        {{.position = target - distance * normal - glm::dvec2(runUp, 0), .velocity = {shot.speed, 0}},
         {.position = target, .radius = shot.radius, .mass = shot.mass}});
    simulation.advanceTo(2 * runUp / shot.speed);

    const glm::dvec2 impulse =
        (1 + shot.restitution) * shot.mass / (1 + shot.mass) * shot.speed * normal.x * normal;
    const glm::dvec2 measured = glm::dvec2(simulation.balls()[1].velocity) * double{shot.mass};
    // Against the momentum that comes in, since a grazing impulse is itself nearly nothing.
    lab.atMost(fmt::format("Two balls, {}: impulse error", shot.name),
               glm::length(measured - impulse) / shot.speed, 1e-4, "(1 + e) m* u");
  }
}

void cradle(const Lab& lab) {
  constexpr int count = 5;
  for (const int incoming : {1, 2, 3}) {
    std::vector<Ball> balls(count);
    for (int i = 0; i < count; ++i)
      balls[i] = {{(i < incoming ? 2 : 3) + 1.001 * i, 1}, {i < incoming ? 1 : 0, 0}};
    Simulation simulation = lab.start({.size = {20, 2}}, balls);
    simulation.advanceTo(3);
    double worst = 0;
    for (const Ball& ball : simulation.balls()) {
      const glm::vec2 expected(static_cast<int>(ball.id) >= count - incoming ? 1 : 0, 0);
      worst = std::max<double>(worst, glm::length(ball.velocity - expected));
    }
    lab.atMost(fmt::format("Cradle, {0} in, {0} out: speed error", incoming), worst, 1e-4,
               "conservation laws");
  }
}

void galperin(const Lab& lab) {
  for (const auto& [mass, collisions] : {std::pair{1.0F, 3}, {100.0F, 31}, {10'000.0F, 314}}) {
    Simulation simulation =
        lab.start({.size = {400, 2}},
                  {{.position = {1.5, 1}}, {.position = {3, 1}, .velocity = {-1, 0}, .mass = mass}});
    const Measurements end = measureOver(simulation, 10);
    lab.within(fmt::format("Galperin, masses 1:{}: collisions", mass), collisions,
               static_cast<double>(end.collisions + end.wallCollisions), 0, "digits of pi");
  }
}

void droppedBall(const Lab& lab) {
  constexpr double e = 0.8;
  constexpr float radius = 0.02F;
  Simulation simulation = lab.start({.size = {1, 2}, .gravity = g, .restitution = e},
                                    {{.position = {0.5, 1 + radius}, .radius = radius}});
  const double fall = std::sqrt(2 / g);
  double apex = 0;
  double lastBounce = 0;
  for (std::uint64_t bounces = 0; simulation.time() < 12 * fall;) {
    simulation.step(4);
    const Measurements now = simulation.measure();
    if (now.wallCollisions == 1) apex = std::max(apex, now.potentialEnergy / g - radius);
    if (std::exchange(bounces, now.wallCollisions) != now.wallCollisions) lastBounce = simulation.time();
  }
  lab.near("Dropped ball, e = 0.8: rebound", e * e, apex, 0.005, "e^2 h");
  lab.near("Dropped ball: time to rest", fall * (1 + e) / (1 - e), lastBounce, 0.05,
           "sqrt(2h/g) (1 + e)/(1 - e)");
}

// The speed with which a ball that meets a rising one leaves, in units of its own speed of fall.
constexpr double launchedBy(double rising, double massRatio) {
  return 2 * (1 + rising) * massRatio / (1 + massRatio) - 1;
}

void droppedStack(const Lab& lab) {
  constexpr double height = 0.25;
  constexpr double gap = 1e-5;  // so that the impacts come one after another, from the floor up
  Simulation simulation =
      lab.start({.size = {1, 10}, .gravity = g},
                {{.position = {0.5, height + 0.1}, .radius = 0.1F, .mass = 100},
                 {.position = {0.5, height + 0.25 + gap}, .radius = 0.05F, .mass = 10},
                 {.position = {0.5, height + 0.32 + 2 * gap}, .radius = 0.02F, .mass = 1}});
  simulation.advanceTo(1.5 * std::sqrt(2 * height / g));
  const Ball top = simulation.balls().back();
  const double rise = top.position.y - 0.32 + top.velocity.y * top.velocity.y / (2 * g);
  lab.near("Dropped stack, masses 100:10:1: rise over fall", std::pow(launchedBy(launchedBy(1, 10), 10), 2),
           rise / height, 0.005, "three impacts");
}

// Of the fall, for a ball that is dropped on another at rest. It strikes the resting one, which strikes the
// floor and then the first again.
double reboundFromRestingBall(double e) {
  return std::pow(e * std::pow((1 + e) / 2, 2) - std::pow((1 - e) / 2, 2), 2);
}

void impactOnRestingBall(const Lab& lab) {
  for (const double e : {0.99, 0.8}) {
    Simulation simulation =
        lab.start({.size = {1, 2}, .gravity = g, .restitution = e},
                  {{.position = {0.5, 0.1}, .radius = 0.1F}, {.position = {0.5, 1.3}, .radius = 0.1F}});
    simulation.advanceTo(1.5 * std::sqrt(2 / g));
    const Ball top = simulation.balls().back();
    lab.within(fmt::format("Drop on a resting ball, e = {}: rebound", e), reboundFromRestingBall(e),
               top.position.y - 0.3 + top.velocity.y * top.velocity.y / (2 * g), 0.005, "three impacts");
  }
}

// Twelve drops from different heights, which land at as many phases of a step.
void impactsInCrowd(const Lab& lab) {
  constexpr std::size_t drops = 12;
  constexpr double e = 0.9;
  const auto heightOf = [](std::size_t drop) { return 1 + 0.03 * static_cast<double>(drop); };
  const auto placeOf = [](std::size_t place) { return 0.15 + 0.2 * static_cast<double>(place); };
  for (const std::size_t idle : {200U, 20'000U}) {
    std::vector<Ball> balls;
    balls.reserve(2 * drops + idle);
    for (std::size_t k = 0; k < drops; ++k)
      balls.push_back({.position = {placeOf(k), 0.15 + heightOf(k)}, .radius = 0.05F});
    for (std::size_t k = 0; k < drops + idle; ++k)
      balls.push_back({.position = {placeOf(k), 0.05}, .radius = 0.05F});
    Simulation simulation =
        lab.start({.size = {placeOf(drops + idle), 2}, .gravity = g, .restitution = e}, balls);
    simulation.advanceTo(0.6);
    balls = simulation.balls();
    double worst = 0;
    for (std::size_t k = 0; k < drops; ++k) {
      const double rise = balls[k].position.y - 0.15 + std::pow(balls[k].velocity.y, 2) / (2 * g);
      worst = std::max(worst, std::abs(rise / heightOf(k) / reboundFromRestingBall(e) - 1));
    }
    lab.atMost(fmt::format("Drops on resting balls, among {} more: worst error of a rebound", idle), worst,
               0.01, "three impacts");
  }
}

void slideAndRoll(const Lab& lab) {
  constexpr double friction = 0.2;
  constexpr double speed = 3;
  constexpr float radius = 0.1F;
  Settings settings{.size = {20, 1}, .gravity = g, .restitution = 0.5, .friction = friction};
  Simulation simulation =
      lab.start(settings, {{.position = {1, radius}, .velocity = {speed, 0}, .radius = radius}});
  const auto disc = [&] { return simulation.balls().front(); };
  while (disc().velocity.x + disc().spin * radius > 1e-4 && simulation.time() < 2) simulation.step();
  lab.near("Slide to roll: time", speed / (3 * friction * g), simulation.time(), 0.01, "v / (3 mu g)");
  advanceBy(simulation, 1);
  lab.near("Slide to roll: speed", 2 * speed / 3, disc().velocity.x, 0.01, "2 v / 3");

  settings = simulation.settings();
  settings.rollingResistance = 0.05;
  setSettings(simulation, settings);
  const double before = disc().velocity.x;
  advanceBy(simulation, 1);
  lab.near("Rolling resistance: deceleration", 2 * settings.rollingResistance * g / 3,
           before - disc().velocity.x, 0.01, "2 mu_r g / 3");
}

// In a channel one ball wide, any ball that passed through another would change their order.
void fastBalls(const Lab& lab) {
  constexpr int count = 12;
  std::vector<Ball> balls(count);
  for (int i = 0; i < count; ++i)
    balls[i] = {{2 + 3 * i, 0.55}, {i % 3 == 0 ? 6000 : -1500, 40 * (i % 2)}, 0.5, i % 4 == 0 ? 30.0F : 1.0F};
  Simulation simulation = lab.start({.size = {40, 1.1}}, balls);
  int faults = 0;
  for (int frame = 1; frame <= 20; ++frame) {
    simulation.advanceTo(frame / 600.0);
    double last = 0.25;
    for (const Ball& ball : simulation.balls())
      faults += std::exchange(last, ball.position.x) >= ball.position.x ? 1 : 0;
    faults += last > 39.75 ? 1 : 0;
  }
  lab.atMost("100 diameters a frame: balls out of order", faults, 0, "impenetrability");
}

}  // namespace

std::vector<Experiment> impactExperiments() {
  return {{"two-balls", twoBalls},
          {"cradle", cradle},
          {"galperin", galperin},
          {"dropped-ball", droppedBall},
          {"dropped-stack", droppedStack},
          {"resting-ball", impactOnRestingBall},
          {"resting-crowd", impactsInCrowd},
          {"rolling", slideAndRoll},
          {"fast-balls", fastBalls}};
}

}  // namespace balls
