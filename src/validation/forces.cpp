// Gravitation, charge, fields, drag and propulsion.
#include "validation/experiments.hpp"

#include "engine/storage/ball_store.hpp"
#include "layouts/forces.h"
#include "layouts/step.h"

namespace balls {
namespace {

Scene withOneList(const Settings& settings, std::vector<Ball> balls, std::vector<ForceField> fields = {}) {
  for (std::uint32_t id = 0; Ball & ball : balls) ball.id = id++;
  return {.settings = settings,
          .groups = {{.count = balls.size(), .listed = std::move(balls)}},
          .apparatus = {.forceFields = std::move(fields)}};
}

// With a = G (M + m) = 1, from the closest approach.
void kepler(const Lab& lab) {
  constexpr double share = 0.25;  // of the mass, that the lighter has
  for (const double e : {0.0, 0.5, 0.9}) {
    const int orbits = lab.full() ? 100 : 4;
    const glm::dvec2 middle(3), apart(1 - e, 0), velocity(0, std::sqrt((1 + e) / (1 - e)));
    Simulation simulation = lab.start(
        withOneList({.size = 2.0 * middle, .gravitation = 1}, {{.position = middle - share * apart,
                                                                .velocity = -share * velocity,
                                                                .radius = 0.04F,
                                                                .mass = 1 - share},
                                                               {.position = middle + (1 - share) * apart,
                                                                .velocity = (1 - share) * velocity,
                                                                .radius = 0.04F,
                                                                .mass = share}}));
    simulation.advanceTo(orbits * twoPi);
    const std::vector<Ball> end = simulation.balls();
    const glm::dvec2 r = end[1].position - end[0].position, v = end[1].velocity - end[0].velocity;
    const double eccentricAnomaly = std::atan2(r.y / std::sqrt(1 - e * e), r.x + e);
    const double meanAnomaly = eccentricAnomaly - e * std::sin(eccentricAnomaly);
    lab.near(fmt::format("Kepler's period at eccentricity {}", e), twoPi,
             twoPi * orbits * twoPi / (orbits * twoPi + meanAnomaly), 0.001, "Kepler's third law");
    // Runge and Lenz's vector points to the closest approach.
    const glm::dvec2 axis = cross(r, v) * glm::dvec2(v.y, -v.x) - glm::normalize(r);
    if (e > 0)
      lab.atMost(fmt::format("Precession at eccentricity {}, in degrees for 100 orbits", e),
                 directionOf(axis) * 100 / orbits, 1, "Kepler's first law");
  }
}

void figureOfEight(const Lab& lab) {
  constexpr double period = 6.32591;
  constexpr int laps = 3;
  const glm::dvec2 middle(2), place(0.97000436, -0.24308753), velocity(-0.93240737, -0.86473146);
  const auto ballAt = [&](glm::dvec2 offset, glm::dvec2 own) {
    return Ball{.position = middle + offset, .velocity = own, .radius = 0.1F};
  };
  Simulation simulation = lab.start(withOneList(
      {.size = 2.0 * middle, .gravitation = 1},
      {ballAt(place, -velocity / 2.0), ballAt(-place, -velocity / 2.0), ballAt({0, 0}, velocity)}));
  simulation.advanceTo(laps * period);
  const glm::dvec2 miss = simulation.balls()[2].position - middle;
  const double ahead = glm::dot(miss, velocity) / glm::dot(velocity, velocity);
  lab.near("Figure of eight: period", period, period - ahead / laps, 0.001, "Chenciner and Montgomery 2000");
  lab.atMost("Figure of eight: distance from the path after three periods",
             glm::length(miss - ahead * velocity), 0.001, "Chenciner and Montgomery 2000");
}

// With k q1 q2 = m = v = 1. The shot starts with the energy and the angular momentum that it has from afar.
void rutherford(const Lab& lab) {
  constexpr double far = 80;
  for (const double b : {0.25, 1.0, 3.0}) {
    const double speed = std::sqrt(1 - 2 / far), height = b / speed;
    const glm::dvec2 middle(100), start(-std::sqrt(far * far - height * height), height);
    Simulation simulation =
        lab.start(withOneList({.size = 2.0 * middle, .coulomb = 0.5},
                              {{.position = middle, .mass = 1e9F, .charge = 4},
                               {.position = middle + start, .velocity = {speed, 0}, .charge = 0.5F}}));
    simulation.advanceTo(2 * far);
    lab.within(fmt::format("Rutherford's angle at b = {}, in degrees", b), 2 * directionOf({b, 1}),
               directionOf(simulation.balls()[1].velocity), 0.1, "Rutherford's formula");
  }
}

// With qB/m = 2, so that a turn takes pi.
void cyclotron(const Lab& lab) {
  constexpr int turns = 20;
  const Ball ball{.position = {10, 11}, .velocity = {2, 0}, .mass = 3, .charge = 1.5F};
  Simulation circling = lab.start(withOneList({.size = {80, 20}}, {ball}, {{.magnetic = 4}}));
  circling.advanceTo(turns * twoPi / 2);
  const glm::dvec2 velocity = circling.balls().front().velocity;
  lab.near("Cyclotron: period", twoPi / 2, twoPi / 2 * turns / (turns - directionOf(velocity) / 360), 0.001,
           "2 pi m / q B");
  lab.near("Cyclotron: speed after 20 turns", 2, glm::length(velocity), 1e-5,
           "a magnetic field does no work");
  circling.advanceTo((turns + 0.5) * twoPi / 2);
  lab.near("Cyclotron: diameter", 2, ball.position.y - circling.balls().front().position.y, 0.001,
           "2 m v / q B");

  Simulation drifting =
      lab.start(withOneList({.size = {80, 20}}, {ball}, {{.electric = {0, 3}, .magnetic = 4}}));
  drifting.advanceTo(turns * twoPi / 2);
  lab.near("Crossed fields: drift", 0.75,
           (drifting.balls().front().position.x - ball.position.x) / drifting.time(), 0.001, "E / B");
}

void fallWithDrag(const Lab& lab) {
  constexpr double terminal = 12;
  const Ball ball{.position = {5, 95}, .radius = 0.25F, .mass = 2};
  const AirDrag air{.quadratic = ball.mass * g / (2 * ball.radius * terminal * terminal)};
  Simulation simulation = lab.start(withOneList({.size = {10, 100}, .gravity = g}, {ball}, {{.drag = air}}));
  for (const double time : {1.0, 5.0}) {
    simulation.advanceTo(time);
    lab.near(fmt::format("Speed of a fall with quadratic drag, after {} s", time),
             terminal * std::tanh(g * time / terminal), -simulation.balls().front().velocity.y, 0.001,
             "v tanh(g t / v)");
  }
}

// Balls that pass through each other, so that each is alone.
void propulsion(const Lab& lab) {
  constexpr double speed = 2, diffusion = 0.5, rate = 20, time = 4;
  Scene scene{.settings = {.size = {400, 400}},
              .groups = {{.count = 20'000,
                          .region = Region{{100, 100}, {300, 300}},
                          .speed = speed,
                          .equalSpeeds = true,
                          .material = {.propulsion = Propulsion{speed, diffusion, rate}}}},
              .pairs = {{.groups = {"all", "all"}, .collide = false}}};
  Simulation simulation = lab.start(scene);
  simulation.advanceTo(0.5);
  const std::vector<Ball> start = simulation.balls();
  advanceBy(simulation, time);
  Estimate squares;
  for (const Ball& ball : simulation.balls())
    squares.add(std::pow(glm::distance(ball.position, start[ball.id].position), 2));
  const auto spread = [&](double own) { return (own * time + std::expm1(-own * time)) / (own * own); };
  lab.near("Self-propelled balls: mean square displacement",
           2 * speed * speed * rate * (rate * spread(diffusion) - diffusion * spread(rate)) /
               (rate * rate - diffusion * diffusion),
           squares, 0.01, "active Brownian motion with inertia");
}

// In a world of side 1: evenly in a disc, or in clumps of many sizes.
std::vector<Ball> starsIn(std::uint32_t count, int clumps) {
  Random random(1, 0);
  std::vector<Ball> stars;
  for (int clump = 0; clump < std::max(clumps, 1); ++clump) {
    const glm::dvec2 centre = clumps == 0 ? glm::dvec2(0.5) : 0.25 + 0.5 * random.uniformPair();
    const double scale = drawInLogarithm(0.001, 0.02, random);
    for (std::uint32_t k = 0; k < count / std::max(clumps, 1); ++k) {
      const double share = 0.99 * random.uniform();
      const double distance = clumps == 0 ? 0.4 * std::sqrt(share) : scale * std::sqrt(share / (1 - share));
      stars.push_back({.position = centre + rotated({distance, 0}, 360 * random.uniform()),
                       .radius = 1e-6F,
                       .charge = k % 2 == 0 ? 1.0F : -1.0F});
    }
  }
  return stars;
}

void treeAgainstSum(const Lab& lab) {
  constexpr std::uint32_t samples = 400;
  for (const auto& [name, clumps, isOfCharges] :
       {std::tuple("a disc", 0, false), std::tuple("clumps", 40, false),
        std::tuple("mixed charges", 0, true)}) {
    Scene scene =
        withOneList({.size = {1, 1}, .gravitation = isOfCharges ? 0.0 : 1, .coulomb = isOfCharges ? 1.0 : 0},
                    starsIn(lab.onGpu() ? 1'000'000 : 40'000, clumps));
    scene.pairs = {{.groups = {"all", "all"}, .collide = false}};
    const Simulation simulation = lab.start(scene);
    const std::vector<Ball> stars =
        simulation.store().readSlots(0, simulation.count(), simulation.nextStep());
    const std::vector<layout::Force> found = simulation.store().buffers().forces.read(simulation.count());
    double squares = 0, energy = 0, exactEnergy = 0;
    for (std::size_t sample = 0; sample < samples; ++sample) {
      const std::size_t slot = sample * stars.size() / samples;
      const Ball& own = stars[slot];
      glm::dvec2 exact(0);
      for (const Ball& other : stars) {
        const glm::dvec2 way = other.position - own.position;
        const double distance = std::max<double>(glm::length(way), 2 * CORE * own.radius);
        const double strength = other.id == own.id ? 0 : isOfCharges ? -own.charge * other.charge : 1;
        exact += way * (strength / (distance * distance * distance));
        exactEnergy -= strength / distance / 2;
      }
      squares += std::pow(glm::distance(toDvec2(found[slot].acceleration), exact) / glm::length(exact), 2);
      energy += found[slot].energy;
    }
    lab.atMost(fmt::format("The tree in {}: rms of each force's relative error", name),
               std::sqrt(squares / samples), 0.001, "the direct sum");
    if (!isOfCharges)
      lab.near(fmt::format("The tree in {}: potential energy", name), exactEnergy, energy, 1e-4,
               "the direct sum");
  }
}

}  // namespace

std::vector<Experiment> forceExperiments() {
  return {{"kepler", kepler},         {"figure-of-eight", figureOfEight},
          {"rutherford", rutherford}, {"cyclotron", cyclotron},
          {"drag", fallWithDrag},     {"propulsion", propulsion},
          {"tree", treeAgainstSum}};
}

}  // namespace balls
