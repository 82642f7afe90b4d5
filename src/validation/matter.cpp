// Materials, attraction and links.
#include "validation/experiments.hpp"

#include "validation/setups.hpp"

namespace balls {
namespace {

// Each ball is a group of its own, named by its id.
Scene sceneOfBalls(const Settings& settings, std::vector<Ball> balls) {
  Scene scene{.settings = settings};
  for (Ball& ball : balls) {
    ball.id = static_cast<std::uint32_t>(scene.groups.size());
    scene.groups.push_back({.name = std::to_string(ball.id), .count = 1, .listed = {ball}});
  }
  return scene;
}

// The times at which a value falls through 0, from whole steps.
std::vector<double> fallsThroughZero(Simulation& simulation, std::size_t count,
                                     const std::function<double(const std::vector<Ball>&)>& valueOf) {
  std::vector<double> times;
  double time = simulation.time(), value = valueOf(simulation.balls());
  for (int looks = 0; times.size() < count && looks < 100'000; ++looks) {
    simulation.step(2);
    const double next = valueOf(simulation.balls());
    if (value > 0 && next <= 0) times.push_back(std::lerp(time, simulation.time(), value / (value - next)));
    time = simulation.time();
    value = next;
  }
  times.resize(count, NAN);
  return times;
}

// Times in seconds. A small fluid needs several looks at its energy in each block.
struct Sampling {
  double settling = 30, blockTime = 6;
  int looks = 1;
};

// A fluid in a heat bath, with the pressure and the potential energy of a ball that LAMMPS found.
void compareState(const Lab& lab, const Scene& scene, std::string_view fluid, std::string_view where,
                  std::pair<double, double> expected, Sampling sampling = {}) {
  Simulation simulation = lab.start(scene);
  simulation.advanceTo(sampling.settling);
  Estimate pressures, energies;
  for (int block = 0; block < (lab.full() ? 40 : 12); ++block) {
    Estimate pressure, energy;
    for (int look = 0; look < sampling.looks; ++look) {
      const Measurements end = measureOver(simulation, sampling.blockTime / sampling.looks);
      pressure.add(end.pressure);
      energy.add(end.potentialEnergy / static_cast<double>(scene.count()));
    }
    pressures.add(pressure.mean());
    energies.add(energy.mean());
  }
  lab.near(fmt::format("{} pressure {}", fluid, where), expected.first, pressures, 0.01, "LAMMPS");
  lab.near(fmt::format("{} energy of a ball {}", fluid, where), expected.second, energies, 0.01, "LAMMPS");
}

// LAMMPS (January 2022) ran 2,016 atoms with Nose and Hoover's thermostat for 400 time units.
void lennardJonesState(const Lab& lab) {
  for (const auto& [density, pressure, energy] :
       {std::tuple(0.7, 1.814, -1.7632), std::tuple(0.3, 0.2872, -0.7815)}) {
    compareState(lab, lennardJonesFluid(lab.onGpu() ? 50'000 : 4000, density), "Lennard-Jones",
                 fmt::format("at density {}", density), {pressure, energy});
  }
}

// Of unit mass. The radius only says how the balls are placed.
Scene fluidOfGroups(const std::vector<std::uint64_t>& counts, double density, double temperature) {
  Scene scene{.settings = {.boundary = Boundary::periodic, .thermostat = Thermostat{temperature, 2}}};
  for (const std::uint64_t count : counts) {
    scene.groups.push_back({.name = std::to_string(scene.groups.size()),
                            .count = count,
                            .layout = Layout::random,
                            .sizes = {{0.3, 0.3}, 1},
                            .temperature = temperature});
  }
  scene.settings.size = glm::dvec2(std::sqrt(static_cast<double>(scene.count()) / density));
  return scene;
}

// In two dimensions, 65:35. LAMMPS (September 2021) ran as many atoms with Nose and Hoover's thermostat for
// 900 time units. The two kinds must diffuse across the world to settle, so a larger or a colder one takes
// far longer.
void kobAndersen(const Lab& lab) {
  Scene scene = fluidOfGroups({585, 315}, 1.2, 2);
  scene.pairs = {{.groups = {"0", "0"}, .lennardJones = LennardJones{1}, .sigma = 1},
                 {.groups = {"0", "1"}, .lennardJones = LennardJones{1.5}, .sigma = 0.8},
                 {.groups = {"1", "1"}, .lennardJones = LennardJones{0.5}, .sigma = 0.88}};
  compareState(lab, scene, "Kob–Andersen", "at density 1.2 and kT = 2", {23.538, -1.7713}, {60, 12, 48});
}

// U = 50 exp(-2r) / r, cut at 4. LAMMPS (September 2021) ran 1,024 atoms with its own `pair_style yukawa` for
// 500 time units.
void yukawa(const Lab& lab) {
  Scene scene = fluidOfGroups({lab.onGpu() ? 50'000U : 2000U}, 0.5, 1);
  PairRule& rule = scene.pairs.emplace_back(PairRule{.groups = {"0", "0"}});
  for (int k = 15; k <= 200; ++k) {
    const double r = 0.02 * k;
    rule.potential.emplace_back(r, 50 * std::exp(-2 * r) / r);
  }
  compareState(lab, scene, "Tabulated Yukawa", "at density 0.5", {6.5745, 6.0806}, {10, 1.5, 3});
}

void lennardJonesEnergy(const Lab& lab) {
  Simulation simulation = lab.start(lennardJonesFluid(lab.onGpu() ? 50'000 : 2016, 0.7));
  simulation.advanceTo(10);
  Settings free = simulation.settings();
  free.thermostat.reset();
  setSettings(simulation, free);
  const Measurements start = simulation.measure();
  double furthest = 0;
  for (int time = 11; time <= 110; ++time) {
    simulation.advance({.past = 1.0 * time});
    furthest = std::max(furthest, std::abs(simulation.measure().energy() - start.energy()));
  }
  lab.atMost("Lennard-Jones: greatest change of energy in 100 time units, over the kinetic",
             furthest / start.kineticEnergy, 0.001, "conservation of energy");
}

// The well of cohesion is 2 F w / 3 deep.
void cohesionEscape(const Lab& lab) {
  const double force = 2, range = 0.2, speed = 1.2;
  Scene scene = sceneOfBalls({.size = {20, 20}}, {{.position = {9.5, 10}, .velocity = {-speed / 2, 0}},
                                                  {.position = {10.5, 10}, .velocity = {speed / 2, 0}}});
  scene.pairs.push_back({.groups = {"0", "1"}, .cohesion = Cohesion{force, range}});
  Simulation simulation = lab.start(scene);
  simulation.advanceTo(2);
  const std::vector<Ball> end = simulation.balls();
  lab.near("Two grains escape their cohesion: parting speed",
           std::sqrt(speed * speed - (4 * force * range / 3) / 0.5), end[1].velocity.x - end[0].velocity.x,
           0.01, "conservation of energy");
}

// The period is 2 pi sqrt(L / g) over the arithmetic-geometric mean of 1 and cos(angle / 2).
void pendulum(const Lab& lab) {
  constexpr double length = 1;
  for (const auto& [angle, factor] : {std::pair(90.0, 1.180341), std::pair(150.0, 1.762204)}) {
    const glm::dvec2 pivot(1.5, 1.5), start = pivot + rotated({0, -length}, angle);
    Scene scene = sceneOfBalls({.size = {3, 3}, .gravity = g}, {{.position = start, .radius = 0.1F}});
    scene.links.push_back({.ends = {.ball = 0, .anchor = pivot}});
    Simulation simulation = lab.start(scene);
    const double energy = simulation.measure().energy();
    const std::vector<double> times =
        fallsThroughZero(simulation, 11, [&](const auto& balls) { return balls[0].position.x - pivot.x; });
    const std::string name = fmt::format("Pendulum from {}°", angle);
    lab.near(name + ": period", factor * twoPi * std::sqrt(length / g), (times.back() - times.front()) / 10,
             0.002, "elliptic integral");
    lab.atMost(name + ": share of its height lost in ten swings",
               (energy - simulation.measure().energy()) / (g * (start.y - pivot.y + length)), 0.01,
               "conservation of energy");
  }
}

void spring(const Lab& lab) {
  constexpr double stiffness = 30, reducedMass = 0.75;
  for (const double damping : {0.0, 0.3}) {
    Scene scene =
        sceneOfBalls({.size = {20, 20}}, {{.position = {8, 10}}, {.position = {12, 10}, .mass = 3}});
    scene.links.push_back({.ends = {.balls = {0, 1}, .length = 3},
                           .kind = Link::Kind::spring,
                           .stiffness = stiffness,
                           .damping = damping});
    Simulation simulation = lab.start(scene);
    const auto stretch = [](const std::vector<Ball>& balls) {
      return balls[1].position.x - balls[0].position.x - 3;
    };
    const std::vector<double> times = fallsThroughZero(simulation, 6, stretch);
    const double decay = damping / (2 * reducedMass),
                 rate = std::sqrt(stiffness / reducedMass - decay * decay);
    const std::string name = fmt::format("Two balls on a spring, damping {}", damping);
    lab.near(name + ": period", twoPi / rate, (times.back() - times.front()) / 5, 0.002,
             "harmonic oscillator");
    simulation.advanceTo(6 * twoPi / rate);
    lab.near(name + ": amplitude after six periods", std::exp(-decay * simulation.time()),
             stretch(simulation.balls()), 0.01, "harmonic oscillator");
  }
}

// It starts as a V, and the thermostat takes its energy.
void catenary(const Lab& lab) {
  constexpr double span = 4, length = 5, top = 3;
  Scene scene{.settings = {.size = {6, 4}, .gravity = g, .thermostat = Thermostat{0, 6}}};
  const Points line{{1, top}, {3, top - 1.5}, {1 + span, top}};
  scene.groups.push_back({.name = "chain", .count = 41, .sizes = {{0.05, 0.05}}, .line = line});
  scene.links.push_back({.ends = {.chain = "chain", .pins = {line.front(), line.back()}}});
  Simulation simulation = lab.start(scene);
  simulation.advanceTo(5);
  double scale = 1;  // solves 2 a sinh(span / 2a) = length
  for (int turn = 0; turn < 200; ++turn) scale = span / (2 * std::asinh(length / (2 * scale)));
  const double sag = scale * (std::cosh(span / (2 * scale)) - 1);
  double furthest = 0;
  for (const Ball& ball : simulation.balls())
    furthest = std::max(
        furthest,
        std::abs(ball.position.y - (top - sag + scale * (std::cosh((ball.position.x - 3) / scale) - 1))));
  lab.atMost("Hanging chain: furthest from the catenary, over the sag", furthest / sag, 0.01, "catenary");
  const double weight = g * discArea(0.05);  // of a ball; each pin bears half of all 41
  lab.near("Hanging chain: force on a pin", weight * std::hypot(40 * scale / length, 20.5),
           simulation.measure().links.tension, 0.01, "catenary");
}

void mixing(const Lab& lab) {
  Scene scene = sceneOfBalls({.size = {20, 20}}, {{.position = {8, 10}, .velocity = {1, 0}},
                                                  {.position = {12, 10}, .velocity = {-1, 0}}});
  scene.groups[0].material.restitution = 0.8;
  scene.groups[1].material.restitution = 0.6;
  for (const auto& [name, restitution] :
       {std::pair("Two kinds part with the lesser restitution", 0.6),
        std::pair("Two kinds part with the restitution of their pair", 0.9)}) {
    Simulation simulation = lab.start(scene);
    simulation.advanceTo(2);
    lab.near(name, restitution, simulation.balls()[1].velocity.x, 1e-4, "Newton's law of impact");
    scene.pairs = {{.groups = {"1", "0"}, .material = {.restitution = 0.9}}};
  }
}

// The floor is a slope of 20 degrees. One ball rolls down it, and the other slides.
void tiltedGravity(const Lab& lab) {
  const glm::dvec2 fall = rotated({0, -g}, 20);
  Scene scene =
      sceneOfBalls({.size = {20, 2}, .gravity = -fall.y, .restitution = 0.5, .gravityAcross = fall.x},
                   {{.position = {1, 0.1}, .radius = 0.1F}, {.position = {2, 0.1}, .radius = 0.1F}});
  scene.groups[0].material.friction = 0.5;
  Simulation simulation = lab.start(scene);
  simulation.advanceTo(2);
  const std::vector<Ball> end = simulation.balls();
  lab.near("Tilted gravity: acceleration of a rough disc", 2 * fall.x / 3, end[0].velocity.x / 2, 0.005,
           "rolling without slipping");
  lab.near("Tilted gravity: acceleration of a smooth one", fall.x, end[1].velocity.x / 2, 0.005,
           "Newton's second law");
}

// In a heat bath the energy has the variance Cv (kT)^2.
void heatCapacity(const Lab& lab) {
  constexpr int blocks = 10;
  constexpr double count = 400, interval = 0.5;
  const int samples = lab.full() ? 4000 : 400;
  Simulation simulation = lab.start(lennardJonesFluid(400, 0.7));
  simulation.advanceTo(50);
  std::vector<double> energies;
  Estimate mean, capacity;
  for (int sample = 0; sample < blocks * samples; ++sample) {
    simulation.advance({.past = simulation.time() + interval});
    mean.add(energies.emplace_back(simulation.measure().energy()));
  }
  const double centre = mean.mean();
  for (auto energy = energies.begin(); energy != energies.end();) {
    double squares = 0;
    for (int sample = 0; sample < samples; ++sample) squares += std::pow(*energy++ - centre, 2);
    capacity.add(squares / samples / count);
  }
  lab.near("Lennard-Jones heat capacity at density 0.7", 1.38, capacity, 0.05, "LAMMPS");
}

}  // namespace

std::vector<Experiment> matterExperiments() {
  return {{"heat-capacity", heatCapacity},
          {"mixing", mixing},
          {"tilt", tiltedGravity},
          {"lennard-jones", lennardJonesState},
          {"lennard-jones-energy", lennardJonesEnergy},
          {"kob-andersen", kobAndersen},
          {"yukawa", yukawa},
          {"cohesion", cohesionEscape},
          {"pendulum", pendulum},
          {"spring", spring},
          {"catenary", catenary}};
}

}  // namespace balls
