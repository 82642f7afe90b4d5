// Prints a table of Balls beside other engines. docs/performance.md gives the method.
#include "peers.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "compute/device.hpp"
#include "core/stopwatch.hpp"
#include "engine/colliders/components.hpp"
#include "setup/start.hpp"
#include "validation/setups.hpp"

namespace balls {
namespace {

double energyOf(const std::vector<Ball>& balls, double gravity) {
  double energy = 0;
  for (const Ball& ball : balls)
    energy += ball.mass * (glm::dot(ball.velocity, ball.velocity) / 2 + gravity * ball.position.y);
  return energy;
}

// Overlaps are measured in the same way for all, by loading the balls into a simulation.
void printRow(Device& device, std::string_view name, const Trial& trial, Outcome outcome) {
  std::string overlap = "soft";
  if (!outcome.balls.empty()) {
    for (Ball& ball : outcome.balls)
      ball.position = glm::clamp(ball.position, glm::dvec2(0), trial.settings.size);
    const Overlaps overlaps = Simulation(device, trial.settings, outcome.balls, {outcome.boxes}).overlaps();
    overlap = fmt::format("{:.2f}%, {:.1f}%", 100 * overlaps.mean, 100 * overlaps.worst);
  } else if (!outcome.boxes.empty()) {
    overlap =
        fmt::format("top box {:.3f} low", trial.boxes.back().position.y - outcome.boxes.back().position.y);
  }
  const double rate = static_cast<double>(trial.steps) / outcome.seconds;
  fmt::print("| {} | {:.3g} | {:.3g} | {:.3g} | {:+.1e} | {} |\n", name, trial.h,
             rate * static_cast<double>(trial.balls.size()) / 1e6, rate * trial.h, outcome.energyDrift,
             overlap);
  std::fflush(stdout);
}

// Runs on from `warmup` for `seconds`, and returns the same start and length for the others.
Trial runOurs(Device& device, std::string_view name, const Scene& scene, double warmup, double seconds) {
  const auto simulation = startScene(device, scene);
  simulation->advanceTo(warmup);
  Settings free = scene.settings;
  free.thermostat.reset();
  free.sleep = false;  // nor do the others
  setSettings(*simulation, free);
  Trial trial{
      .settings = scene.settings, .balls = simulation->balls(), .boxes = simulation->components().standing()};
  const double energy = simulation->measure().energy();
  const Stopwatch watch;
  trial.steps = simulation->advance({.past = warmup + seconds});
  Outcome outcome{watch.seconds(), 0, simulation->balls(), simulation->components().standing()};
  trial.h = seconds / static_cast<double>(trial.steps);
  outcome.energyDrift = simulation->measure().energy() / energy - 1;
  if (!scene.pairs.empty()) outcome.balls.clear();
  printRow(device, name, trial, outcome);
  return trial;
}

Trial withStep(Trial trial, double h, double warmup, double seconds) {
  trial.h = h;
  trial.warmupSteps = static_cast<std::uint64_t>(warmup / h);
  trial.steps = static_cast<std::uint64_t>(seconds / h);
  return trial;
}

void compareBoxes(Device& device) {
  const Trial pile = runOurs(device, "Pile with 100 boxes: Balls", pileWithBoxes(100, 100), 15, 5);
  for (const double h : {1.0 / 60, 1.0 / 240}) {
    const Trial trial = withStep(pile, h, 4, 1);
    printRow(device, "Box2D", trial, runBox2d(trial));
  }
  const Trial pyramid = runOurs(device, "Pyramid of 1,035 boxes: Balls", pyramidOfBoxes(45), 0, 20);
  for (const double h : {1.0 / 60, 1.0 / 120, 1.0 / 240}) {
    const Trial trial = withStep(pyramid, h, 0, 20);
    printRow(device, "Box2D", trial, runBox2d(trial));
  }
}

void compareBalls(Device& device) {
  // The others start from a short step. The automatic one's passing overlaps would blow soft discs apart.
  const auto runGas = [&](std::string_view name, Boundary boundary) {
    Scene gas = hardDiscGas(100'000, 0.4);
    gas.settings.boundary = boundary;
    runOurs(device, name, gas, 10, 40);
    gas.settings.dt = 0.0266;
    return runOurs(device, "Balls, short step", gas, 10, 40);
  };
  Trial trial = withStep(runGas("Periodic gas: Balls", Boundary::periodic), 0.004, 2, 8);
  printRow(device, "LAMMPS", trial, runLammps(trial));

  trial = runOurs(device, "Lennard-Jones fluid: Balls", lennardJonesFluid(100'000, 0.7), 5, 10);
  trial.cutoff = 2.5;
  for (const double h : {0.005, trial.h}) {
    const Trial theirs = withStep(trial, h, 1, 10);
    printRow(device, "LAMMPS", theirs, runLammps(theirs));
  }

  trial = runGas("Walled gas: Balls", Boundary::walls);
  trial = withStep(trial, trial.h, 0.2, 2);
  printRow(device, "Box2D", trial, runBox2d(trial));
  printRow(device, "Chipmunk", trial, runChipmunk(trial));

  const Trial pile = runOurs(device, "Pile: Balls", deepPile(100, 100), 15, 5);
  for (const double h : {1.0 / 60, 1.0 / 240}) {
    trial = withStep(pile, h, 4, 1);
    printRow(device, "Box2D", trial, runBox2d(trial));
    printRow(device, "Chipmunk", trial, runChipmunk(trial));
  }
}

}  // namespace

Outcome timeSteps(const Trial& trial, const std::function<void()>& step,
                  const std::function<std::vector<Ball>()>& read) {
  for (std::uint64_t k = 0; k < trial.warmupSteps; ++k) step();
  const double energy = energyOf(read(), trial.settings.gravity);
  const Stopwatch watch;
  for (std::uint64_t k = 0; k < trial.steps; ++k) step();
  Outcome outcome{watch.seconds(), 0, read()};
  outcome.energyDrift = energyOf(outcome.balls, trial.settings.gravity) / energy - 1;
  return outcome;
}

}  // namespace balls

// With the word "boxes", it prints only those rows.
int main(int count, char** words) {
  try {
    balls::Device device(balls::chooseDevice());
    fmt::print(
        "Balls runs on {}\n\n| | step (s) | million ball-steps/s | simulated s/s | energy drift | overlap: "
        "mean, worst |\n|---|---|---|---|---|---|\n",
        device.info().name);
    if (count < 2 || std::string_view(words[1]) != "boxes") balls::compareBalls(device);
    balls::compareBoxes(device);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "balls_peers: %s\n", error.what());
    return 1;
  }
}
