// Experiments on balls at rest.
#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

#include "core/random.hpp"
#include "validation/experiments.hpp"
#include "validation/grains.hpp"
#include "validation/setups.hpp"

namespace balls {
namespace {

// The time of a fall through the pile's own depth, for balls of diameter 1.
double fallTime(const Settings& settings, double depth) {
  return std::sqrt(2 * depth / settings.gravity);
}

// Runs on, and returns the distance that the 99th percentile of the balls has moved. A lone ball may still be
// rolling over the top of a pile that is otherwise at rest.
double creepOver(Simulation& simulation, double seconds) {
  const std::vector<Ball> before = simulation.balls();
  measureOver(simulation, seconds);
  const std::vector<Ball> after = simulation.balls();
  std::vector<double> moves(before.size());
  std::ranges::transform(before, after, moves.begin(),
                         [](const Ball& a, const Ball& b) { return glm::distance(a.position, b.position); });
  std::ranges::sort(moves);
  return moves[moves.size() * 99 / 100];
}

// How far a settled pile is from the ideal.
struct SettledPile {
  double energyGain, creep, meanOverlap, worstOverlap;
  double floorError;  // of the floor's force, over the weight
};

SettledPile settle(const Lab& lab, const Scene& scene, double fall, std::uint64_t repeat) {
  Simulation simulation = lab.start(scene, repeat);
  const double start = simulation.measure().energy();
  double gain = 0;
  while (simulation.time() < 6 * fall) {
    simulation.step(64);
    gain = std::max(gain, simulation.measure().energy() / start - 1);
  }
  const double creep = creepOver(simulation, fall);
  const Measurements end = simulation.measure();
  const Overlaps overlaps = simulation.overlaps();
  return {gain, creep, overlaps.mean, overlaps.worst,
          end.wallForces[layout::WALL_FLOOR] / (end.mass * scene.settings.gravity) - 1};
}

// Any one pile may have a last small avalanche, but a model that creeps does so in all. Creep is therefore
// the median of three, and all else is their worst.
void checkPile(const Lab& lab, std::uint64_t depth, double restitution, double friction) {
  Scene scene = deepPile(12, depth);
  scene.settings.restitution = restitution;
  scene.settings.friction = friction;
  std::vector<SettledPile> piles;
  for (const std::uint64_t repeat : {0, 1, 2})
    piles.push_back(settle(lab, scene, fallTime(scene.settings, static_cast<double>(depth)), repeat));
  const auto worst = [&](double SettledPile::*fault) {
    return std::ranges::max(piles, {}, [&](const SettledPile& pile) { return std::abs(pile.*fault); }).*fault;
  };
  std::ranges::sort(piles, {}, &SettledPile::creep);

  const std::string name =
      fmt::format("Pile {} deep, e = {}{}: ", depth, restitution, friction > 0 ? ", friction" : "");
  lab.atMost(name + "mean overlap", worst(&SettledPile::meanOverlap), 0.01, consistency);
  lab.atMost(name + "worst overlap", worst(&SettledPile::worstOverlap), 0.05, consistency);
  lab.atMost(name + "creep, in diameters", piles[1].creep, 0.02, consistency);
  lab.atMost(name + "energy gain", worst(&SettledPile::energyGain), 1e-5, "second law");
  // With friction, the side walls carry part of the weight.
  if (friction == 0)
    lab.near(name + "floor force over weight", 1, 1 + worst(&SettledPile::floorError), 0.005, "statics");
}

void shallowPiles(const Lab& lab) {
  for (const double restitution : {0.0, 0.5, 0.9}) checkPile(lab, 100, restitution, 0);
  if (lab.full()) checkPile(lab, 100, 0.5, 0.5);
}

void deepPiles(const Lab& lab) {
  for (const double restitution : {0.0, 0.5, 0.9}) checkPile(lab, 300, restitution, 0);
}

void randomPacking(const Lab& lab) {
  Scene scene{
      .settings = {.size = {60, 130}, .boundary = Boundary::periodicX, .gravity = g, .restitution = 0.3}};
  for (const double radius : {0.7, 0.5})
    scene.groups.push_back({.count = 1000, .layout = Layout::random, .sizes = {{radius, radius}}});
  Simulation simulation = lab.start(scene);
  simulation.advanceTo(4 * fallTime(scene.settings, 60));

  // Well away from the floor and the surface.
  lab.within("Random packing, diameters 1 and 1.4", 0.845, packingBetween(simulation, {6, 36}), 0.01,
             "0.835 to 0.855, jammed discs");
}

// The slope of the triangle that has the heap's area and the height of its centre of mass.
double heapSlope(const Simulation& simulation) {
  constexpr double packing = 0.8;
  double area = 0;
  double moment = 0;
  for (const Ball& ball : simulation.balls()) {
    area += discArea(ball.radius);
    moment += discArea(ball.radius) * ball.position.y;
  }
  return std::atan(std::pow(3 * moment / area, 2) * packing / area) * 180 / std::numbers::pi;
}

void heap(const Lab& lab) {
  const Settings settings{
      .size = {120, 30}, .gravity = g, .restitution = 0.2, .friction = 0.6, .rollingResistance = 0.3};
  Simulation simulation = lab.start(settings, {});
  Random random(lab.adjusted({}).seed, 0);
  for (int handful = 0; handful < 100; ++handful) {
    std::vector<Ball> grains;
    for (const double x : {-2.1, -0.7, 0.7, 2.1}) {
      const glm::dvec2 draw = random.uniformPair();
      const double radius = 0.4 + 0.2 * draw.x;
      grains.push_back({.position = {60 + x + 0.2 * draw.y, 6 + 1.7 * std::sqrt(handful)},
                        .radius = static_cast<float>(radius),
                        .mass = static_cast<float>(discArea(radius))});
    }
    addBalls(simulation, grains);
    advanceBy(simulation, 0.55);
  }
  advanceBy(simulation, 10);
  const double slope = heapSlope(simulation);
  advanceBy(simulation, 20);
  lab.within("Poured heap: slope in degrees", 32, slope, 8, "24 to 40, as for sand");
  lab.within("Poured heap: slope 20 s later", slope, heapSlope(simulation), 0.05, consistency);
}

}  // namespace

std::vector<Experiment> pileExperiments() {
  using enum Experiment::Cost;
  std::vector<Experiment> all{{"pile-100", shallowPiles},
                              {"pile-300", deepPiles, slow},
                              {"random-packing", randomPacking},
                              {"heap", heap}};
  std::ranges::copy(grainExperiments(), std::back_inserter(all));
  return all;
}

}  // namespace balls
