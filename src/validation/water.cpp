// Liquids.
#include "engine/colliders/components.hpp"
#include "engine/measure/gauge.hpp"
#include "validation/experiments.hpp"

namespace balls {
namespace {

constexpr double water = Liquid::usualDensity;

// The full checks have particles half as wide.
Group liquidIn(const Lab& lab, Region region, std::uint64_t count, double density = water,
               Liquid liquid = {}) {
  return {.count = lab.full() ? 4 * count : count,
          .region = region,
          .sizes = {.density = density},
          .material = {.liquid = liquid}};
}

// The mean of what `read` gives, from one time to another. The samples follow each other too closely for
// their scatter to widen a tolerance.
template <typename Read>
auto meanOver(Simulation& simulation, Range times, const Read& read) {
  constexpr int samples = 200;
  decltype(read()) sum{};
  for (int sample = 1; sample <= samples; ++sample) {
    simulation.advanceTo(std::lerp(times.low, times.high, static_cast<double>(sample) / samples));
    sum += read();
  }
  return sum / static_cast<double>(samples);
}

double pressureIn(const Simulation& simulation, Region region) {
  return readGauges(simulation, std::array{Gauge{region}}).front().whole.pressure();
}

void atRest(const Lab& lab) {
  constexpr double depth = 0.5, settling = 5;
  const double end = lab.full() ? 60 : 20;
  Simulation simulation = lab.start(
      {.settings = {.size = {1, 1}, .gravity = g}, .groups = {liquidIn(lab, {{0, 0}, {1, depth}}, 1250)}});
  double fastest = 0;
  const glm::dvec2 pressures = meanOver(simulation, {settling, end}, [&] {
    fastest = std::max(fastest, simulation.measure().maxSpeed);
    return glm::dvec2(pressureIn(simulation, {{0.1, 0.05}, {0.9, 0.2}}),
                      pressureIn(simulation, {{0.1, 0.175}, {0.9, 0.325}}));
  });
  const std::string name = fmt::format("Water at rest for {} s: ", end);
  lab.near(name + "pressure at 3/4 of its depth", water * g * depth * 0.75, pressures.x, 0.02,
           "Stevin's law");
  lab.near(name + "pressure at half its depth", water * g * depth * 0.5, pressures.y, 0.02, "Stevin's law");
  double heights = 0;
  for (const Ball& ball : simulation.balls()) heights += ball.position.y;
  lab.near(name + "volume", depth, 2 * heights / simulation.count(), 0.01, "incompressibility");
  lab.atMost(name + fmt::format("greatest speed over sqrt(gH), once it has settled for {} s", settling),
             fastest / std::sqrt(g * depth), 0.02, "statics");
}

// A pond with no sides, so that what floats in it meets no wall.
constexpr glm::dvec2 pond(1.2, 0.55);

// The box has `ratio` times the water's density, and starts with this share of it under water.
Simulation boxInPond(const Lab& lab, glm::dvec2 size, double ratio, double share, double angle) {
  const Component box{.name = "box",
                      .position = {pond.x / 2, pond.y + (0.5 - share) * size.y},
                      .angle = angle,
                      .shape = Rectangle{size},
                      .motion = Body{.density = ratio * water}};
  return lab.start({.settings = {.size = {pond.x, 1.2}, .boundary = Boundary::periodicX, .gravity = g},
                    .groups = {liquidIn(lab, {{0, 0}, pond}, 1400)},
                    .apparatus = {{box}}});
}

// By the area of the particles in the top of the pond, over the third of it that is furthest from `x`. That
// patch has soft edges, so that it does not matter how the rows lie.
double levelFarFrom(const Simulation& simulation, double x) {
  constexpr double width = pond.x / 3, datum = pond.y - 0.15, softness = 0.1;
  const auto inside = [](double by) { return std::clamp(0.5 + by / softness, 0.0, 1.0); };
  double area = 0;
  for (const Ball& ball : simulation.balls()) {
    const double aside = std::abs(std::remainder(ball.position.x - x - pond.x / 2, pond.x));
    area += discArea(ball.radius) * inside(width / 2 - aside) * inside(ball.position.y - datum);
  }
  return datum + area / width;
}

void floatingBlock(const Lab& lab) {
  constexpr glm::dvec2 size(0.5, 0.25);
  for (const double ratio : {0.3, 0.7}) {
    Simulation simulation = boxInPond(lab, size, ratio, 0.5, 0);
    const double share = meanOver(simulation, {3, lab.full() ? 16.0 : 8.0}, [&] {
      const glm::dvec2 middle = simulation.components().standing().front().position;
      return 0.5 + (levelFarFrom(simulation, middle.x) - middle.y) / size.y;
    });
    lab.within(fmt::format("A block of {} times water's density: share under water", ratio), ratio, share,
               0.02, "Archimedes' principle");
  }
}

// Level is stable only where 6 r (1 - r) < 1. At r = 0.5 it floats with a corner up.
void floatingSquare(const Lab& lab) {
  constexpr double firstTilt = 10;
  for (const double ratio : {0.1, 0.5, 0.9}) {
    Simulation simulation = boxInPond(lab, {0.35, 0.35}, ratio, ratio, firstTilt);
    const double tilt = meanOver(simulation, {4, lab.full() ? 16.0 : 8.0}, [&] {
      return std::abs(std::remainder(simulation.components().standing().front().angle, 90));
    });
    lab.within(fmt::format("A floating square of {} times water's density: tilt in degrees, from {}", ratio,
                           firstTilt),
               6 * ratio * (1 - ratio) < 1 ? 0 : 45, tilt, firstTilt / 2, "the metacentre");
  }
}

// Gravity leans a little, so the water swings about a slope. Its momentum is nearly all the first mode's.
void sloshing(const Lab& lab) {
  constexpr double depth = 0.5, k = std::numbers::pi, interval = 0.02;
  const double period = twoPi / std::sqrt(g * k * std::tanh(k * depth));
  const glm::dvec2 fall = rotated({0, -g}, 3);
  Simulation simulation =
      lab.start({.settings = {.size = {1, 1}, .gravity = -fall.y, .gravityAcross = fall.x},
                 .groups = {liquidIn(lab, {{0, 0}, {1, depth}}, 1250)}});
  double swings = 0, last = 0;
  for (double momentum = 0; simulation.time() < 5.4 * period;) {
    const double then = simulation.time();
    advanceBy(simulation, interval);
    const double before = std::exchange(momentum, simulation.measure().momentum.x);
    if (before >= 0 || momentum < 0) continue;
    last = std::lerp(then, simulation.time(), before / (before - momentum));
    ++swings;
  }
  lab.near("Sloshing, 1 m wide and 0.5 m deep: period", period, last / swings, 0.02, "Airy's waves");
}

// The plates are 1 m apart, and the speed midway should be 1 m/s.
void poiseuille(const Lab& lab) {
  constexpr double viscosity = 50, decayTime = water / viscosity / (std::numbers::pi * std::numbers::pi);
  constexpr std::size_t bands = 10;
  Simulation simulation = lab.start(
      {.settings = {.size = {1, 1}, .boundary = Boundary::periodicX, .gravityAcross = 8 * viscosity / water},
       .groups = {liquidIn(lab, {{0, 0}, {1, 1}}, 1200, water, {.viscosity = viscosity})}});
  std::array<Estimate, bands> excess;
  const double flow = meanOver(simulation, {6 * decayTime, 7 * decayTime}, [&] {
    double sum = 0;
    for (const Ball& ball : simulation.balls()) {
      const double y = ball.position.y;
      excess.at(std::min(static_cast<std::size_t>(y * bands), bands - 1))
          .add(ball.velocity.x - 4 * y * (1 - y));
      sum += ball.velocity.x;
    }
    return sum / simulation.count();
  });
  double worst = 0;
  for (const Estimate& band : excess) worst = std::max(worst, std::abs(band.mean()));
  lab.near("Flow between plates: mean speed", 2.0 / 3, flow, 0.03, "Poiseuille's law");
  lab.atMost("Flow between plates: furthest from the parabola, over its peak", worst, 0.03,
             "Poiseuille's law");
}

// The times and places are as PySPH has digitised them. The gate and the floor held the real water back.
void damBreak(const Lab& lab) {
  constexpr double a = 0.05715;
  Simulation simulation = lab.start({.settings = {.size = {10 * a, 3 * a}, .gravity = g},
                                     .groups = {liquidIn(lab, {{0, 0}, {a, 2 * a}}, 1800)}});
  for (const auto& [time, place] :
       {std::pair{1.219, 1.474}, {1.997, 2.292}, {3.345, 4.134}, {5.091, 6.980}}) {
    simulation.advanceTo(time / std::sqrt(2 * g / a));
    double front = 0;
    for (const Ball& ball : simulation.balls()) front = std::max(front, ball.position.x + ball.radius);
    lab.near(fmt::format("A column of water collapses: its front over a, at t sqrt(2g/a) = {}", time), place,
             front / a, 0.2, "Martin and Moyce 1952");
  }
}

// The water starts on top of the oil. Fully mixed, half of it would be in the upper half.
void layers(const Lab& lab) {
  constexpr std::uint64_t each = 600;
  Simulation simulation = lab.start({.settings = {.size = {0.6, 0.6}, .gravity = g},
                                     .groups = {liquidIn(lab, {{0, 0}, {0.6, 0.2}}, each, 0.7 * water),
                                                liquidIn(lab, {{0, 0.2}, {0.6, 0.4}}, each)}});
  simulation.advanceTo(lab.full() ? 30 : 12);
  std::vector<Ball> balls = simulation.balls();
  std::ranges::sort(balls, {}, [](const Ball& ball) { return ball.position.y; });
  const auto upper = std::span(balls).subspan(balls.size() / 2);
  lab.atMost(
      "Water on oil changes places with it: share of the water still above",
      static_cast<double>(std::ranges::count(upper, 1, &Ball::group)) / static_cast<double>(upper.size()),
      0.05, "statics");
}

// A square of a thick liquid draws itself into a disc.
void laplace(const Lab& lab) {
  constexpr double side = 0.005, tension = 0.072;
  const auto about = [](double width) {
    return Region{glm::dvec2(side - width / 2), glm::dvec2(side + width / 2)};
  };
  Simulation simulation = lab.start(
      {.settings = {.size = {2 * side, 2 * side}},
       .groups = {liquidIn(lab, about(side), 900, water, {.viscosity = 0.1, .surfaceTension = tension})}});
  const double pressure =
      meanOver(simulation, {0.08, 0.12}, [&] { return pressureIn(simulation, about(0.6 * side)); });
  lab.near("A drop: pressure inside", tension / (side / std::sqrt(std::numbers::pi)), pressure, 0.15,
           "Laplace's law");
}

}  // namespace

std::vector<Experiment> waterExperiments() {
  return {{"water-at-rest", atRest},    {"water-block", floatingBlock},   {"water-square", floatingSquare},
          {"water-sloshing", sloshing}, {"water-poiseuille", poiseuille}, {"water-dam-break", damBreak},
          {"water-layers", layers},     {"water-drop", laplace}};
}

}  // namespace balls
