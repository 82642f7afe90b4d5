// Experiments with components.
#include <algorithm>
#include <cmath>

#include "core/random.hpp"
#include "engine/colliders/components.hpp"
#include "validation/experiments.hpp"
#include "validation/setups.hpp"

namespace balls {
namespace {

Component segment(glm::dvec2 from, glm::dvec2 to, Surface surface = {}, Trigger trigger = Trigger::rim) {
  return {.position = (from + to) / 2.0,
          .shape = Segment{{{(from - to) / 2.0, (to - from) / 2.0}}},
          .surface = std::move(surface),
          .trigger = trigger};
}

Component drain(glm::dvec2 from, glm::dvec2 to) {
  return segment(from, to, Drain(), Trigger::centre);
}

// The unit torus is tiled 160 times each way, so that many balls can share it and seldom meet.
void sinaiBilliard(const Lab& lab) {
  constexpr unsigned tiles = 160;
  // Components are swept, so a longer step than the balls would choose costs no accuracy here.
  Scene scene{.settings = {.size = glm::dvec2(tiles), .boundary = Boundary::periodic, .dt = 0.03}};
  scene.groups.push_back(
      {.count = 640, .layout = Layout::random, .sizes = {{0.1, 0.1}, 1}, .temperature = 0.5});
  for (const glm::dvec2 corner : {glm::dvec2(0, 0), {1, 0}, {0, 1}, {1, 1}}) {
    scene.apparatus.components.push_back({.position = corner * (tiles / 2.0) + 0.5,
                                          .shape = Circle{0.15},
                                          .copies = {glm::uvec2(tiles / 2), {1, 1}}});
  }
  Simulation simulation = lab.start(scene);

  Estimate path;
  for (int block = 0; block < (lab.full() ? 200 : 40); ++block) {
    const double before = sumOfSpeeds(simulation);
    const Measurements end = measureOver(simulation, 20);
    path.add(10 * (before + sumOfSpeeds(simulation)) / static_cast<double>(end.wallCollisions));
  }
  lab.near("Sinai billiard: mean free path", 1.60730, path, 0.005, "Santalo: pi area / perimeter");
}

// A thousand slits lie one above the other. The balls of a beam are so few and so small that their free path
// is over 100 gaps.
void slit(const Lab& lab) {
  constexpr unsigned slits = 1000;
  for (const auto& [length, transmission] : {std::pair{0.5, 0.80472}, {1.0, 0.68438}, {5.0, 0.35641}}) {
    Scene scene{.settings = {.size = {length + 2, slits}, .dt = 0.1}};
    Component walls = segment({0.5, 0.5}, {length + 1.5, 0.5}, Outcomes{.diffuse = 1}, Trigger::centre);
    walls.copies = {{1, slits}, {0, 1}};
    scene.apparatus.components = {drain({1, 0}, {1, slits}), drain({length + 1, 0}, {length + 1, slits}),
                                  walls};
    Group& beam = scene.groups.emplace_back();
    beam.count = 100'000;
    const std::uint64_t beams = lab.full() ? 10 : 2;
    Random random(lab.adjusted({}).seed, 0);
    std::uint64_t detected = 0;
    for (std::uint64_t repeat = 0; repeat < beams; ++repeat) {
      beam.listed.clear();
      for (std::uint32_t id = 0; id < beam.count; ++id) {
        const double sine = 2 * random.uniform() - 1;
        beam.listed.push_back(
            {.position = {1.0001, 0.5 + (slits - 1) * (id + 0.5) / static_cast<double>(beam.count)},
             .velocity = {std::sqrt(1 - sine * sine), sine},
             .radius = 4e-5F,
             .id = id});
      }
      Simulation simulation = lab.start(scene, repeat);
      while (simulation.count() > beam.count / 10'000 && simulation.time() < 1000) simulation.step(64);
      detected += simulation.components().readings()[1].detected;
    }
    const auto sent = static_cast<double>(beams * beam.count);
    const double through = static_cast<double>(detected) / sent;
    const double error = std::sqrt(transmission * (1 - transmission) / sent);
    lab.within(fmt::format("Diffuse slit, length {}: transmission", length), transmission, through,
               std::max(0.002, 4 * error), "Clausing");
  }
}

void thermalWall(const Lab& lab) {
  Scene scene = hardDiscGas(2000, 0.1);
  scene.settings.size = {scene.settings.area() / 8, 8};
  scene.settings.boundary = Boundary::periodicX;
  scene.apparatus.components = {segment({-2, 0}, {scene.settings.size.x + 2, 0}, Thermal{3})};
  Simulation simulation = lab.start(scene);
  Estimate temperature;
  for (int sample = 0; sample < 100; ++sample) {  // each scatters by 1/sqrt(N), which is 2.2%
    simulation.advanceTo(150 + 10 * sample);
    temperature.add(simulation.measure().temperature);
  }
  lab.near("Gas beside a wall at kT = 3: temperature", 3, temperature, 0.015, "zeroth law");
}

// With no heat, dE = -P dA. For discs E = NkT, so d ln T = Z d ln(packing), and in a thin gas
// Z = 1 + 2 p + 3.128 p^2 from the virial series.
void adiabat(const Lab& lab) {
  constexpr double packing = 0.04;
  constexpr double width = 40;
  constexpr double seconds = 400;
  Scene scene = hardDiscGas(1500, packing);
  scene.settings.size = {width + 2, scene.settings.area() / width};
  scene.settings.boundary = Boundary::periodicY;
  // The centres range over one diameter less than the gap, so the piston stands at width + 1.
  scene.groups.front().region = Region{{0, 0}, {width + 1, scene.settings.size.y}};
  Component piston = segment({width + 1, -2}, {width + 1, scene.settings.size.y + 2});
  piston.motion = Oscillation{{-width / 2, 0}, 0.25 / seconds};
  scene.apparatus.components = {piston};
  Simulation simulation = lab.start(scene);
  const double start = simulation.measure().temperature;
  const double logRatio = std::log(2) + 2 * packing + 3.128 * 1.5 * packing * packing;
  lab.near("Slow piston, half the area: temperature ratio", std::exp(logRatio),
           measureOver(simulation, seconds).temperature / start, 0.015, "adiabat");
}

// A free piston under a steady load settles where the gas's pressure carries that load.
void loadedPiston(const Lab& lab) {
  Scene scene = hardDiscGas(600, 0.05);
  const glm::dvec2 size = scene.settings.size;
  scene.groups.front().region = Region{{0, 0}, {size.x / 2, size.y}};
  scene.settings.boundary = Boundary::periodicY;
  Component piston = segment({size.x / 2, -2}, {size.x / 2, size.y + 2});
  piston.motion = Piston{.direction = {1, 0}, .mass = 200, .force = -30, .stroke = {-size.x / 2, size.x / 2}};
  scene.apparatus.components = {piston};
  Simulation simulation = lab.start(scene);
  simulation.advanceTo(100);
  lab.near("Loaded piston: force on the far wall", 30,
           measureOver(simulation, 500).wallForces[layout::WALL_LEFT], 0.02, "statics");
}

// Grains a second through an opening in the floor of a silo, once the flow is steady.
double hopperFlow(const Lab& lab, double opening, double height) {
  constexpr double width = 90;
  constexpr double floor = 4;
  Scene scene = deepPile(static_cast<std::uint64_t>(width), static_cast<std::uint64_t>(height));
  scene.settings.restitution = 0.2;
  scene.settings.friction = 0.4;
  scene.groups.front().region->low.y = floor;
  scene.groups.front().region->high.y += floor;
  const double edge = (width - opening) / 2;
  scene.apparatus.components = {drain({-1, 1}, {width + 1, 1}), segment({-1, floor}, {edge, floor}),
                                segment({width - edge, floor}, {width + 1, floor})};
  Simulation simulation = lab.start(scene);
  simulation.advanceTo(1.3 * std::sqrt(2 * height / scene.settings.gravity));
  const Measurements start = simulation.measure();
  const double seconds = std::min(100 / opening, 8.0);
  return static_cast<double>(measureOver(simulation, seconds).removed - start.removed) / seconds;
}

void hopper(const Lab& lab) {
  constexpr double emptyAnnulus = 1.5;  // Beverloo's k
  Estimate x, y, xx, xy;
  double middleFlow = 0;
  for (const double opening : {6.0, 10.0, 15.0, 22.0, 30.0}) {
    const double flow = hopperFlow(lab, opening, 100);
    const glm::dvec2 point(std::log(opening - emptyAnnulus), std::log(flow));
    x.add(point.x);
    y.add(point.y);
    xx.add(point.x * point.x);
    xy.add(point.x * point.y);
    if (opening == 15) middleFlow = flow;
  }
  const double slope = (xy.mean() - x.mean() * y.mean()) / (xx.mean() - x.mean() * x.mean());
  lab.within("Hopper, openings 6 to 30: exponent of D - 1.5 d", 1.5, slope, 0.15, "Beverloo");
  lab.near("Hopper: flow when filled 150 deep, as when 100", middleFlow, hopperFlow(lab, 15, 150), 0.1,
           consistency);
}

}  // namespace

std::vector<Experiment> apparatusExperiments() {
  return {{"sinai", sinaiBilliard}, {"slit", slit},           {"thermal-wall", thermalWall},
          {"adiabat", adiabat},     {"piston", loadedPiston}, {"hopper", hopper, Experiment::Cost::slow}};
}

}  // namespace balls
