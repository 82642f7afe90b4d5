// Rigid bodies and joints.
#include "engine/bodies/readings.hpp"
#include "engine/colliders/components.hpp"
#include "engine/measure/free_body.hpp"
#include "validation/experiments.hpp"
#include "validation/setups.hpp"

namespace balls {
namespace {

Component freeBox(glm::dvec2 position, glm::dvec2 size, double mass, double angle = 0) {
  return {
      .name = "body", .position = position, .angle = angle, .shape = Rectangle{size}, .motion = Body{mass}};
}

Scene sceneWith(const Settings& world, const Component& body, const std::vector<Ball>& balls = {}) {
  Scene scene{.settings = world, .apparatus = {{body}}};
  if (!balls.empty()) scene.groups = {{.count = balls.size(), .listed = balls}};
  return scene;
}

Component firstOf(const Simulation& simulation) {
  return simulation.components().standing().front();
}

void hingedRod(const Lab& lab) {
  const glm::dvec2 pivot(1, 1.5);
  Scene scene =
      sceneWith({.size = {2, 2}, .gravity = g}, freeBox(pivot + rotated({0, -0.5}, 1), {0.001, 1}, 1, 1));
  scene.apparatus.joints = {{.components = {"body"}, .at = pivot}};
  Simulation simulation = lab.start(scene);
  std::vector<double> times;
  for (double angle = 1; times.size() < 4;) {
    const double before = std::exchange(angle, (simulation.step(), firstOf(simulation).angle));
    if (before > 0 && angle <= 0)
      times.push_back(simulation.time() + simulation.lastStep() * angle / (before - angle));
  }
  lab.near("A rod hinged at its end: period", twoPi * std::sqrt(2 / (3 * g)),
           (times.back() - times.front()) / 3, 0.001, "physical pendulum");
}

void ladder(const Lab& lab) {
  constexpr double half = 0.5, radius = 0.005, slope = 70;
  Component rod = freeBox(rotated({half, 0}, slope) + radius, {}, 1, -slope);
  rod.shape = Segment{{{{-half, 0}, {half, 0}}, 2 * radius}};
  Simulation simulation = lab.start(sceneWith({.size = {3, 2}, .gravity = g, .restitution = 0}, rod));
  const auto leans = [&] {
    return std::ranges::any_of(forcesOnBody(simulation, 0),
                               [](const BodyForce& own) { return own.force.x > 1e-3; });
  };
  double height = 0;
  for (; simulation.time() < 0.55; simulation.step()) {
    if (leans()) height = firstOf(simulation).position.y;
  }
  lab.near("A smooth ladder leaves its wall: share of its first height", 2.0 / 3,
           (height - radius) / (rod.position.y - radius), 0.01, "Routh 1897");
}

// The floor is level, and gravity leans.
Simulation blockOnSlope(const Lab& lab, glm::dvec2 size, double degrees, double friction,
                        double staticFriction) {
  const glm::dvec2 fall = rotated({0, -g}, degrees);
  return lab.start(sceneWith({.size = {40, 2},
                              .gravity = -fall.y,
                              .restitution = 0,
                              .friction = friction,
                              .gravityAcross = fall.x,
                              .staticFriction = staticFriction},
                             freeBox({1, size.y / 2}, size, 2)));
}

// The slope, in degrees, from which on `moves`.
double leastSlope(double near, const std::function<bool(double)>& moves) {
  Range between{near - 2.3, near + 1.7};
  for (int halving = 0; halving < 7; ++halving) {
    const double middle = (between.low + between.high) / 2;
    (moves(middle) ? between.high : between.low) = middle;
  }
  return (between.low + between.high) / 2;
}

void block(const Lab& lab) {
  constexpr double degrees = 360 / twoPi, sliding = 0.3, holding = 0.5;
  const auto tips = [&](double slope) {
    Simulation simulation = blockOnSlope(lab, {0.2, 0.5}, slope, 2, 2);
    simulation.advanceTo(1.5);
    return firstOf(simulation).angle < -5;
  };
  const auto slides = [&](double slope) {
    Simulation simulation = blockOnSlope(lab, {0.5, 0.2}, slope, sliding, holding);
    simulation.advanceTo(1.5);
    return firstOf(simulation).position.x > 1.02;
  };
  const double tipping = std::atan(0.4) * degrees, slipping = std::atan(holding) * degrees;
  lab.within("A block tips: slope in degrees", tipping, leastSlope(tipping, tips), 0.2, "statics");
  lab.within("A block starts to slide: slope in degrees", slipping, leastSlope(slipping, slides), 0.2,
             "Coulomb's law");

  Simulation simulation = blockOnSlope(lab, {0.5, 0.2}, 30, sliding, holding);
  simulation.advanceTo(0.5);
  const double speed = firstOf(simulation).body()->velocity.x;
  simulation.advanceTo(2.5);
  lab.near("A block slides: acceleration", g * (0.5 - sliding * std::sqrt(0.75)),
           (firstOf(simulation).body()->velocity.x - speed) / 2, 0.005, "Coulomb's law");
}

void struckRod(const Lab& lab) {
  constexpr double mass = 3, arm = 0.7, inertia = mass * (0.1 * 0.1 + 2 * 2) / 12;
  for (const double restitution : {1.0, 0.4}) {
    Simulation simulation =
        lab.start(sceneWith({.size = {10, 10}, .restitution = restitution}, freeBox({5, 5}, {0.1, 2}, mass),
                            {{.position = {4, 5 + arm}, .velocity = {2, 0}, .radius = 0.1F}}));
    simulation.advanceTo(0.5);
    const double impulse = (1 + restitution) * 2 / (1 + 1 / mass + arm * arm / inertia);
    const std::string name = fmt::format("A ball strikes a free rod off centre, e = {}", restitution);
    lab.near(name + ": impulse", impulse, 2 - simulation.balls().front().velocity.x, 0.001, "Newton's law");
    lab.near(name + ": its spin", -impulse * arm / inertia, firstOf(simulation).body()->spin, 0.001,
             "Newton's law");
  }
}

void atwood(const Lab& lab) {
  Scene scene = sceneWith(
      {.size = {4, 6}, .gravity = g},
      {.name = "pulley", .position = {2, 5}, .shape = Circle{0.5}, .motion = Body{2}},
      {{.position = {1.5, 3}, .radius = 0.1F, .mass = 3}, {.position = {2.5, 2}, .radius = 0.1F, .id = 1}});
  scene.apparatus.joints = {{.components = {"pulley"}}};
  scene.links = {{.ends = {.balls = {0, 1}, .over = {"pulley"}}, .kind = Link::Kind::rope}};
  Simulation simulation = lab.start(scene);
  // A disc's I / R^2 is half its mass.
  const double acceleration = (3 - 1) * g / (3 + 1 + 1);
  lab.near("Atwood's machine: tension at the start", 3 * (g - acceleration),
           simulation.measure().links.tension, 0.002, "Newton's laws");
  simulation.advanceTo(1);
  lab.near("Atwood's machine: acceleration", acceleration, -simulation.balls().front().velocity.y, 0.002,
           "Newton's laws");
}

void bodyInGas(const Lab& lab) {
  Scene scene = sceneWith({.size = {20, 20}}, freeBox({10, 10}, {3, 1}, 4));
  scene.groups = {{.count = 100, .sizes = {{0.3, 0.3}, 1}, .temperature = 1}};
  Simulation simulation = lab.start(scene);
  const double energy = simulation.measure().energy(), temperature = energy / (100 + 1.5);
  Estimate travel, turning;
  double drift = 0;
  for (int sample = 0; sample < 1000; ++sample) {
    const Measurements now = measureOver(simulation, 2);
    const BodySums body = sumBodies(simulation);
    travel.add((body.kinetic - body.rotational) / temperature);
    turning.add(body.rotational / temperature);
    drift = std::max(drift, std::abs(now.energy() / energy - 1));
  }
  lab.near("A free body in a gas: energy of travel over kT", 1, travel, 0.06, "equipartition");
  lab.near("A free body in a gas: energy of turning over kT", 0.5, turning, 0.06, "equipartition");
  lab.atMost("A free body in a gas: drift of the energy", drift, 0.001, "conservation of energy");
}

void pyramid(const Lab& lab) {
  constexpr int layers = 45;
  const Scene scene = pyramidOfBoxes(layers);
  Simulation simulation = lab.start(scene);
  simulation.advanceTo(50);
  const Measurements end = measureOver(simulation, 10);
  const std::vector<Component> boxes = simulation.components().standing();
  double furthest = 0;
  for (std::size_t k = 0; k < boxes.size(); ++k)
    furthest = std::max(furthest, glm::distance(boxes[k].position, scene.apparatus.components[k].position));
  lab.atMost("A pyramid of 1,035 boxes after 60 s: furthest shift, in boxes a layer", furthest / layers, 0.01,
             "statics");
  lab.near("A pyramid of 1,035 boxes: force on the floor", g * static_cast<double>(boxes.size()),
           end.wallForces[layout::WALL_FLOOR], 0.005, "statics");
}

}  // namespace

std::vector<Experiment> bodyExperiments() {
  return {{"hinged-rod", hingedRod}, {"ladder", ladder}, {"block", block},
          {"struck-rod", struckRod}, {"atwood", atwood}, {"body-in-gas", bodyInGas},
          {"pyramid", pyramid}};
}

}  // namespace balls
