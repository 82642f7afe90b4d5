// Experiments with one ball on a curved or moving surface, whose answers are closed forms.
#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

#include "validation/experiments.hpp"

namespace balls {
namespace {

Simulation startWith(const Lab& lab, const Settings& settings, const Ball& ball, std::string_view component) {
  Scene scene = parseScene(fmt::format("components = [{{ {} }}]", component), "experiment");
  scene.settings = settings;
  scene.groups = {{.count = 1, .listed = {ball}}};
  return lab.start(scene);
}

// The centre swings as a pendulum. Rolling adds half the mass again to its inertia.
void swingInBowl(const Lab& lab, bool rolls) {
  constexpr float radius = 0.05F;
  constexpr double length = 1 - double{radius};
  constexpr double angle = twoPi / 6;
  const glm::dvec2 centre(1.1);
  Simulation simulation = startWith(
      lab, {.size = 2.0 * centre, .gravity = g, .restitution = 0.5, .friction = rolls ? 0.8 : 0},
      {.position = centre + length * glm::dvec2(std::sin(angle), -std::cos(angle)), .radius = radius},
      "shape = 'circle', fill = 'interior', position = [1.1, 1.1], radius = 1");
  const auto energy = [&] { return simulation.measure().energy() - g * (centre.y - length); };
  constexpr double ellipticK = 1.685750354812596;  // of the modulus sin(angle / 2)
  const double period = 4 * std::sqrt((rolls ? 1.5 : 1) * length / g) * ellipticK;
  const double start = energy();
  double gain = 0;
  while (simulation.time() < 10.25 * period) {
    simulation.advance({.steps = 16, .time = 10.25 * period});
    gain = std::max(gain, energy() / start - 1);
  }
  // It should now be passing the lowest point, leftwards.
  const Ball ball = simulation.balls().front();
  const double late = (ball.position.x - centre.x) / glm::length(ball.velocity);
  const std::string name = fmt::format("Bowl, {}: ", rolls ? "rolling" : "sliding");
  lab.near(name + "energy after ten swings", start, energy(), 0.002, "conservation");
  lab.atMost(name + "energy gain", gain, 2e-4, "second law");
  lab.near(name + "period", period, period + late / 10.25, 0.001, "pendulum, 60 degrees");
}

void bowl(const Lab& lab) {
  for (const bool rolls : {true, false}) swingInBowl(lab, rolls);
}

// A ball that bounces once in each cycle leaves at g T / 2. The plate must make good what the impact takes,
// which fixes its speed then, and so the phase.
void vibratingPlate(const Lab& lab) {
  constexpr double e = 0.5;
  constexpr double period = 1.0 / 60;
  constexpr double rate = twoPi / period;
  constexpr double amplitude = 1.2 * g / (rate * rate);
  constexpr double leaving = g * period / 2;
  const double phase = std::acos(leaving * (1 - e) / (1 + e) / (amplitude * rate));
  for (const float radius : {0.002F, 0.02F, 0.2F}) {
    const auto exact = [&](double time) {
      const double flown = std::fmod(time + period - phase / rate, period);
      const double height = amplitude * std::sin(phase) + flown * (leaving - g * flown / 2);
      return Ball{
          .position = {0.4, 0.2 + radius + height}, .velocity = {0, leaving - g * flown}, .radius = radius};
    };
    Simulation simulation = startWith(
        lab, {.size = {0.8, 0.8}, .gravity = g, .restitution = e}, exact(0),
        fmt::format("shape = 'segment', points = [[0, 0.2], [0.8, 0.2]], oscillate = {{ amplitude = [0, {}], "
                    "frequency = 60 }}",
                    amplitude));
    simulation.advanceTo(30.5 * period);
    const std::string name = fmt::format("Vibrating plate, {:g} mm ball: ", 2000 * radius);
    lab.within(name + "bounces", 31, static_cast<double>(simulation.measure().wallCollisions), 0,
               "period-1 orbit");
    lab.near(name + "speed", exact(30.5 * period).velocity.y, simulation.balls().front().velocity.y, 0.002,
             "period-1 orbit");
  }
}

void turningBox(const Lab& lab) {
  constexpr double spin = twoPi / 2;
  Simulation simulation =
      startWith(lab, {.size = {3, 3}}, {.position = {1.8, 1.6}, .velocity = {1, 0.5}, .radius = 0.05F},
                "shape = 'box', fill = 'interior', position = [1.5, 1.5], size = [2, 2], rotate = 0.5");
  const auto energyInFrame = [&] {
    const Ball ball = simulation.balls().front();
    const glm::dvec2 arm = ball.position - 1.5;
    const glm::dvec2 velocity = ball.velocity;
    return glm::dot(velocity, velocity) / 2 - spin * (arm.x * velocity.y - arm.y * velocity.x);
  };
  const double start = energyInFrame();
  simulation.advanceTo(60);
  lab.near("Turning box: energy in its frame after 60 s", start, energyInFrame(), 0.005, "Jacobi integral");
}

}  // namespace

std::vector<Experiment> surfaceExperiments() {
  return {{"bowl", bowl}, {"vibrating-plate", vibratingPlate}, {"turning-box", turningBox}};
}

}  // namespace balls
