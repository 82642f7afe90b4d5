// Experiments on gases, whose answers are published or follow from kinetic theory.
#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

#include "validation/experiments.hpp"
#include "validation/setups.hpp"

namespace balls {
namespace {

constexpr const char* kolafa = "Kolafa & Rottner 2006";
constexpr std::array someStates{gasTable[0], gasTable[2], gasTable[4]};

struct GasAverages {
  Estimate compressibility;
  Estimate collisionRate;
};

GasAverages averageGas(Simulation& simulation, double warmup, double seconds) {
  constexpr int blocks = 10;
  simulation.advanceTo(warmup);
  GasAverages averages;
  for (int block = 0; block < blocks; ++block) {
    const Measurements now = measureOver(simulation, seconds / blocks);
    const auto count = static_cast<double>(now.balls);
    averages.compressibility.add(now.pressure * simulation.settings().area() / (count * now.temperature));
    averages.collisionRate.add(2 * static_cast<double>(now.collisions) / (count * now.averagedTime));
  }
  return averages;
}

GasAverages averageGas(const Lab& lab, std::uint64_t count, double packing, double warmup, double seconds) {
  Simulation simulation = lab.start(hardDiscGas(count, packing));
  return averageGas(simulation, warmup, seconds);
}

void equationOfState(const Lab& lab) {
  for (const GasState& state : gasTable) {
    const double seconds = (lab.full() ? 2000 : 100) / state.collisionRate;
    const GasAverages gas = averageGas(lab, 4096, state.packing, 20, std::max(seconds, 40.0));
    const std::string name = fmt::format("Gas at packing {}", state.packing);
    lab.near(name + ": PA/NkT", state.compressibility, gas.compressibility, 0.005, kolafa);
    lab.near(name + ": collision rate", state.collisionRate, gas.collisionRate, 0.01, "4 (Z - 1) / sqrt(pi)");
  }
}

std::uint64_t largeGasCount(const Lab& lab) {
  return lab.onGpu() ? 1'000'000 : 50'000;
}

void longStep(const Lab& lab) {
  for (const GasState& state : gasTable) {
    const GasAverages gas = averageGas(lab, largeGasCount(lab), state.packing, 30, 300 / state.collisionRate);
    const std::string name = fmt::format("Large gas at packing {}", state.packing);
    lab.near(name + ": PA/NkT", state.compressibility, gas.compressibility, 0.001, kolafa);
    lab.near(name + ": collision rate", state.collisionRate, gas.collisionRate, 0.005,
             "4 (Z - 1) / sqrt(pi)");
  }
}

// The density of pairs at touching, from those within a thin shell. The weight has a mean of 1, and neither a
// first nor a second moment, so the fall of the density across the shell does not tell.
double contactValue(const Settings& world, std::vector<Ball> balls) {
  constexpr double shell = 0.08;
  std::ranges::sort(balls, {}, [](const Ball& ball) { return ball.position.x; });
  double sum = 0;
  for (std::size_t first = 0; first < balls.size(); ++first) {
    for (std::size_t later = 1; later < balls.size(); ++later) {
      glm::dvec2 apart = balls[(first + later) % balls.size()].position - balls[first].position;
      if (apart.x < 0) apart.x += world.size.x;
      if (apart.x > 1 + shell) break;
      apart.y = std::min(std::abs(apart.y), world.size.y - std::abs(apart.y));
      if (apart.y > 1 + shell) continue;
      const double distance = glm::length(apart), x = std::max(0.0, distance - 1) / shell;
      if (x < 1) sum += (9 - 36 * x + 30 * x * x) / (std::numbers::pi * distance * shell);
    }
  }
  return sum * world.area() / std::pow(static_cast<double>(balls.size()), 2);
}

void structure(const Lab& lab) {
  for (const GasState& state : someStates) {
    Simulation simulation = lab.start(hardDiscGas(10'000, state.packing));
    simulation.advanceTo(30);
    Estimate contact;
    double worst = 0;
    const auto frames = static_cast<int>((lab.full() ? 400 : 40) / state.packing);
    for (int frame = 0; frame < frames; ++frame) {
      simulation.step(2);
      contact.add(contactValue(simulation.settings(), simulation.balls()));
      worst = std::max(worst, simulation.overlaps().worst);
    }
    const std::string name = fmt::format("Gas at packing {}", state.packing);
    lab.near(name + ": g(r) at contact", (state.compressibility - 1) / (2 * state.packing), contact, 0.015,
             "(Z - 1) / 2 packing");
    lab.atMost(name + ": worst overlap", worst, 0.001, "impenetrability");
  }
}

// From the growth of the mean square displacement between `lag` and three times that, when a ball has long
// forgotten its first velocity.
double selfDiffusion(Simulation& simulation, double lag) {
  const double start = simulation.time();
  const std::vector<Ball> before = simulation.balls();
  const auto meanSquareAt = [&](double time) {
    simulation.advanceTo(start + time);
    double sum = 0;
    for (const Ball& ball : simulation.balls()) {
      const glm::dvec2 way = simulation.settings().shortestWay(ball.position - before[ball.id].position);
      sum += glm::dot(way, way);
    }
    return sum / simulation.count();
  };
  const double early = meanSquareAt(lag);
  return (meanSquareAt(3 * lag) - early) / (4 * 2 * lag);
}

void diffusion(const Lab& lab) {
  for (const GasState& state : someStates) {
    Simulation usual = lab.start(hardDiscGas(largeGasCount(lab), state.packing));
    usual.advanceTo(30);
    Settings settings = usual.settings();
    settings.dt = usual.timeStep() / 10;
    Simulation fine(lab.device(), settings, usual.balls());
    Estimate ratio;
    for (int window = 0; window < 6; ++window) {
      const double lag = 5 / state.collisionRate;
      ratio.add(selfDiffusion(usual, lag) / selfDiffusion(fine, lag));
    }
    lab.near(fmt::format("Self-diffusion at packing {}: to a tenth of the step", state.packing), 1, ratio,
             0.01, consistency);
  }
}

void denseGas(const Lab& lab) {
  const GasAverages gas = averageGas(lab, 870, 0.67, 300, 2000);
  lab.near("870 discs at packing 0.67: PA/NkT", 9.36239, gas.compressibility, 0.005, "Li et al. 2022");
}

void hexaticGas(const Lab& lab) {
  const GasAverages gas = averageGas(lab, std::uint64_t{1024} * 1024, 0.70, 1000, 300);
  lab.near("1024^2 discs at packing 0.70: PA/NkT", 10.3060, gas.compressibility, 0.005, "Engel et al. 2013");
}

// Balls that passed through each other would keep their energy too. NaN passes no check.
double ifCollided(double energy, double collisionsOfEach) {
  return collisionsOfEach >= 500 ? energy : NAN;
}

// The collision rate in each corner follows from how many of its balls changed velocity in a short time.
void largeWorld(const Lab& lab) {
  Simulation simulation = lab.start(hardDiscGas(16'000'000, 0.4));
  const double energy = simulation.measure().energy();
  const GasAverages gas = averageGas(simulation, 20, 104);
  lab.near("16 million discs: PA/NkT", gasTable[2].compressibility, gas.compressibility, 0.005, kolafa);
  lab.near("16 million discs: energy, 500 collisions each", energy,
           ifCollided(simulation.measure().energy(), gas.collisionRate.mean() * simulation.time()), 1e-4,
           "conservation");

  const std::vector<Ball> before = simulation.balls();
  simulation.step(4);
  const std::vector<Ball> after = simulation.balls();
  const double size = simulation.settings().size.x;
  const auto fractionHit = [&](double from) {
    Estimate hit;
    for (const Ball& ball : before) {
      const glm::dvec2 at = ball.position / size - from;
      if (std::min(at.x, at.y) >= 0 && std::max(at.x, at.y) < 0.25)
        hit.add(ball.velocity != after[ball.id].velocity ? 1 : 0);
    }
    return hit;
  };
  lab.near("16 million discs: hits, far corner as near", fractionHit(0).mean(), fractionHit(0.75), 0.01,
           "symmetry");
}

void energy(const Lab& lab) {
  Scene mixed = hardDiscGas(2000, 0.2);
  Group large = mixed.groups.front();
  large.count = 2;
  large.sizes.radius = {50, 50};
  large.sizes.mass = 1e4;
  mixed.groups.push_back(large);
  mixed.settings.size = {220, 104};
  mixed.settings.boundary = Boundary::walls;
  for (const auto& [name, scene] : {std::pair{"gas", hardDiscGas(1000, 0.4)},
                                    {"mixed sizes under gravity", loadScene("bounce")},
                                    {"radii 1:100, masses 1:10^4", mixed}}) {
    Simulation simulation = lab.start(scene);
    const double start = simulation.measure().energy();
    // The bound on steps matters only if something is badly wrong.
    while (simulation.measure().collisions < 250 * scene.count() && simulation.steps() < 100'000)
      simulation.step(256);
    const Measurements end = simulation.measure();
    const double collisions = 2 * static_cast<double>(end.collisions) / static_cast<double>(end.balls);
    lab.near(fmt::format("Energy, 500 collisions each: {}", name), start,
             ifCollided(end.energy(), collisions), 1e-4, "conservation");
  }
}

void maxwell(const Lab& lab) {
  Scene scene = hardDiscGas(4096, 0.4);
  scene.groups.front().equalSpeeds = true;
  Simulation simulation = lab.start(scene);
  Estimate ratio;
  for (int sample = 0; sample < 40; ++sample) {
    simulation.advanceTo(5 + sample);
    ratio.add(sumOfSpeeds(simulation) / simulation.count() / simulation.measure().rmsSpeed);
  }
  lab.near("Maxwell speeds: mean over rms", std::sqrt(std::numbers::pi) / 2, ratio, 0.003, "sqrt(pi) / 2");
}

void equipartition(const Lab& lab) {
  Scene scene = hardDiscGas(4096, 0.3);
  scene.groups.front().count /= 2;
  scene.groups.push_back(scene.groups.front());
  scene.groups.back().sizes.mass = 10;
  scene.groups.back().temperature = 0;
  Simulation simulation = lab.start(scene);
  Estimate ratio;
  for (int sample = 0; sample < 80; ++sample) {
    simulation.advanceTo(30 + 4 * sample);
    glm::dvec2 energies(0);
    for (const Ball& ball : simulation.balls())
      energies[ball.mass > 1 ? 1 : 0] += ball.mass * glm::dot(ball.velocity, ball.velocity);
    ratio.add(energies[1] / energies[0]);
  }
  lab.near("Equipartition, masses 1:10: energy ratio", 1, ratio, 0.015, "equipartition");
}

void atmosphere(const Lab& lab) {
  constexpr double scaleHeight = 20;
  constexpr double floorDensity = 0.01 / discArea(0.5);
  Scene scene = hardDiscGas(4000, 0.1);
  scene.settings.size = {4000 / (floorDensity * scaleHeight), 16 * scaleHeight};
  scene.settings.boundary = Boundary::periodicX;
  scene.settings.gravity = 1 / scaleHeight;
  scene.groups.front().region = Region{{0, 0}, {scene.settings.size.x, 2 * scaleHeight}};
  Simulation simulation = lab.start(scene);
  simulation.advanceTo(200);
  simulation.resetAverages();
  Estimate height;
  for (int sample = 1; sample <= 50; ++sample) {
    simulation.advanceTo(200 + 10 * sample);
    const Measurements now = simulation.measure();
    height.add((now.potentialEnergy / now.mass - 0.5 * scene.settings.gravity) / now.temperature);
  }
  const Measurements end = simulation.measure();
  lab.near("Barometric law: mg<y>/kT", 1.011, height, 0.015, "virial theorem");
  lab.near("Gas: floor force over weight", 1,
           (end.wallForces[layout::WALL_FLOOR] - end.wallForces[layout::WALL_CEILING]) /
               (end.mass * scene.settings.gravity),
           0.005, "statics");
}

void haff(const Lab& lab) {
  Scene scene = hardDiscGas(1024, 0.1);
  scene.settings.restitution = 0.98;
  constexpr double seconds = 150;
  const double rate = (1 - 0.98 * 0.98) * gasTable[0].collisionRate / 4;
  Estimate temperature;
  for (std::uint64_t repeat = 0; repeat < 3; ++repeat) {
    Simulation simulation = lab.start(scene, repeat);
    temperature.add(measureOver(simulation, seconds).temperature);
  }
  lab.near("Haff's cooling, e = 0.98: T at t = 150", std::pow(1 + rate * seconds, -2), temperature, 0.03,
           "Haff's law");
}

}  // namespace

std::vector<Experiment> gasExperiments() {
  using enum Experiment::Cost;
  return {{"gas-pressure", equationOfState},
          {"gas-structure", structure},
          {"gas-long-step", longStep, slow},
          {"gas-diffusion", diffusion, slow},
          {"gas-dense", denseGas, slow},
          {"gas-hexatic", hexaticGas, gpuOnly},
          {"large-world", largeWorld, gpuOnly},
          {"energy", energy},
          {"maxwell", maxwell},
          {"equipartition", equipartition},
          {"atmosphere", atmosphere},
          {"haff", haff}};
}

}  // namespace balls
