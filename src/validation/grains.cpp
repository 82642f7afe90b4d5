// Experiments on grains under a load that a lid sets.
#include "validation/grains.hpp"

#include "engine/measure/contact_list.hpp"
#include "engine/measure/gauge.hpp"

namespace balls {
namespace {

// Of the bins that are clear of the floor and the lid.
struct Interior {
  double shearRate = 0, pressure = 0, friction = 0;
};

Interior interiorOf(const GaugeProfile& profile) {
  constexpr std::size_t margin = 2;
  const auto bins = std::span(profile.bins).subspan(margin, profile.bins.size() - 2 * margin);
  const double middle = profile.whole.region.centre().y;
  Stress stress(0);
  double moment = 0, spread = 0;
  for (const GaugeReading& bin : bins) {
    const double height = bin.region.centre().y - middle;
    stress += bin.stress() / static_cast<double>(bins.size());
    moment += height * bin.velocity.x;
    spread += height * height;
  }
  return {-moment / spread, stress.y, stress.z / stress.y};
}

double topOf(std::span<const Ball> balls) {
  return std::ranges::max(balls, {}, [](const Ball& ball) { return ball.position.y; }).position.y;
}

// The belt alone would take long to set the whole bed moving.
void startEvenShear(Simulation& simulation, double beltSpeed) {
  const std::vector<Ball> balls = simulation.balls();
  const double top = topOf(balls);
  std::vector<glm::vec2> velocities(balls.size());
  std::ranges::transform(balls, velocities.begin(), [&](const Ball& ball) {
    return glm::vec2(glm::dvec2(beltSpeed * (1 - ball.position.y / top), 0));
  });
  setVelocities(simulation, velocities);
}

// The inertial number I is the shear rate times d sqrt(density / pressure). Both d and the density are 1.
void checkShear(const Lab& lab, double beltSpeed, double strain) {
  constexpr double depth = 25, closingTime = 70;
  Scene scene = loadScene("shear");
  scene.settings.belt = WallBelts{.floor = beltSpeed};
  Simulation simulation = lab.start(scene);
  simulation.advanceTo(closingTime);
  startEvenShear(simulation, beltSpeed);
  advanceBy(simulation, 30 + 2 * depth / beltSpeed);
  averageGauges(simulation, scene.instruments);
  const Measurements end = measureOver(simulation, strain * depth / beltSpeed);
  const Interior bulk = interiorOf(readProfile(simulation, scene.instruments.front()));

  const double inertial = bulk.shearRate / std::sqrt(bulk.pressure);
  const Range band{0.22 + inertial, 0.27 + 1.2 * inertial};
  const std::string name = fmt::format("Sheared discs, belt at {:g} m/s: ", beltSpeed);
  lab.within(name + "friction", (band.low + band.high) / 2, bulk.friction, (band.high - band.low) / 2,
             fmt::format("0.22 + I to 0.27 + 1.2 I, after da Cruz 2005; I = {:.3f}", inertial));
  lab.near(name + "gauge's shear stress over the floor's", 1,
           bulk.friction * bulk.pressure * scene.settings.size.x / -end.wallDrags[layout::WALL_FLOOR], 0.05,
           "momentum balance");
}

void shearedDiscs(const Lab& lab) {
  if (lab.full()) checkShear(lab, 0.7, 15);
  checkShear(lab, 2.5, lab.full() ? 30 : 12);
  checkShear(lab, 5, lab.full() ? 40 : 20);
}

// z - 4. A disc with under three contacts is a rattler, and does not count. Those with the floor and the lid
// do, so that the least number which holds N discs is 2N, as in a periodic box.
double excessContacts(const Simulation& simulation) {
  const ContactList contacts = listContacts(simulation);
  std::vector<bool> isHeld(simulation.nextId(), true);
  for (;;) {
    std::vector<int> counts(isHeld.size());
    double total = 0;
    for (std::size_t k = 0; k < contacts.size(); ++k) {
      const std::int64_t first = contacts.ids[2 * k], second = contacts.ids[2 * k + 1];
      if (!isHeld[first] || (second >= 0 && !isHeld[second])) continue;
      total++;
      counts[first]++;
      if (second >= 0) counts[second]++;
    }
    const std::vector<bool> before = isHeld;
    for (std::size_t id = 0; id < counts.size(); ++id) isHeld[id] = counts[id] >= 3;
    if (isHeld == before) return 2 * total / static_cast<double>(std::ranges::count(isHeld, true)) - 4;
  }
}

Scene smoothDiscsUnderLid() {
  Scene scene{
      .settings = {.size = {36, 62}, .boundary = Boundary::periodicX, .restitution = 0.5, .stiffness = 100}};
  for (const double radius : {0.7, 0.5})
    scene.groups.push_back({.count = 500,
                            .region = Region{{0, 0}, {36, 60}},
                            .layout = Layout::random,
                            .sizes = {{radius, radius}, 4 * radius * radius},
                            .temperature = 0.1});
  scene.apparatus.components = {
      {.position = {18, 61},
       .shape = Segment{{Points{{-18.5, 0}, {18.5, 0}}}},
       .motion = Piston{.direction = {0, -1}, .mass = 200, .force = 36, .stroke = {0, 50}}}};
  return scene;
}

// The pressure falls from a hundredth of the stiffness to a ten-thousandth.
void jammedDiscs(const Lab& lab) {
  Estimate packing, exponent;
  for (std::uint64_t repeat = 0; repeat < (lab.full() ? 4U : 1U); ++repeat) {
    const Scene scene = smoothDiscsUnderLid();
    Simulation simulation = lab.start(scene, repeat);
    advanceBy(simulation, 300);
    const double pressed = excessContacts(simulation);
    std::vector<Component> lid = scene.apparatus.components;
    for (const double seconds : {300, 900}) {
      std::get<Piston>(lid.front().motion).force /= 10;
      setComponents(simulation, lid);
      advanceBy(simulation, seconds);
    }
    packing.add(packingBetween(simulation, {4, topOf(simulation.balls()) - 4}));
    exponent.add(std::log(pressed / excessContacts(simulation)) / std::log(100));
  }
  lab.within("Jammed discs, 1:1.4: packing at a low pressure", 0.842, packing, 0.005, "O'Hern et al. 2003");
  lab.within("Jammed discs, 1:1.4: power of the pressure in z - 4", 0.5, exponent, 0.1, "O'Hern et al. 2003");
}

}  // namespace

double packingBetween(const Simulation& simulation, Range band) {
  double area = 0;
  for (const Ball& ball : simulation.balls()) {
    const auto areaBelow = [&](double y) {
      const double s = std::clamp((y - ball.position.y) / ball.radius, -1.0, 1.0);
      return (std::asin(s) + s * std::sqrt(1 - s * s)) * ball.radius * ball.radius;
    };
    area += areaBelow(band.high) - areaBelow(band.low);
  }
  return area / (simulation.settings().size.x * (band.high - band.low));
}

std::vector<Experiment> grainExperiments() {
  return {{"sheared-discs", shearedDiscs}, {"jammed-discs", jammedDiscs}};
}

}  // namespace balls
