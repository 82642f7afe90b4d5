#include "engine/faults/diagnosis.hpp"

#include <algorithm>
#include <glm/geometric.hpp>

#include "engine/colliders/obstacles.hpp"
#include "engine/occupancy.hpp"

namespace balls {
namespace {

std::string nameOf(const FaultScene& scene, std::size_t index) {
  const std::string& name = scene.components[index].name;
  return name.empty() ? fmt::format("component {}", index + 1) : fmt::format("component '{}'", name);
}

double largestRadius(const FaultScene& scene) {
  return std::ranges::max(scene.balls, {}, &Ball::radius).radius;
}

double speedOf(const Ball& ball) {
  return glm::length(glm::dvec2(ball.velocity));
}

bool isInWall(const Settings& settings, glm::dvec2 centre, double radius) {
  const auto along = [&](int axis) {
    return !settings.isPeriodic(axis) && std::min(centre[axis], settings.size[axis] - centre[axis]) < radius;
  };
  return along(0) || along(1);
}

// The first ball that still touches something when it is shrunk by nearly the worst overlap. The largest come
// first, since the overlap is in diameters of the smaller.
Ball deepestBall(const FaultScene& scene, double worst) {
  std::vector<Ball> balls = scene.balls;
  std::ranges::stable_sort(balls, std::greater{}, &Ball::radius);
  const Obstacles obstacles(scene.settings, scene.components, largestRadius(scene));
  Occupancy occupancy(scene.settings, balls.size());
  for (const Ball& ball : balls) {
    const double core = ball.radius * std::max(1 - 1.9 * worst, 0.05);
    if (isInWall(scene.settings, ball.position, core) || !occupancy.hasRoom(ball.position, core) ||
        !obstacles.hasRoom(ball.position, core))
      return ball;
    occupancy.add(ball.position, ball.radius);
  }
  return balls.back();
}

// The components that pass a test, and where they are in the scene's list.
struct Selection {
  std::vector<Component> components;
  std::vector<std::size_t> indices;

  template <typename Test>
  Selection(const FaultScene& scene, const Test& test) {
    for (std::size_t index = 0; index < scene.components.size(); ++index) {
      if (!scene.components[index].isBarrier() || !test(scene.components[index])) continue;
      components.push_back(scene.components[index]);
      indices.push_back(index);
    }
  }
};

// The fastest of `balls` that is close to one of the selection, and that component.
std::optional<std::pair<Ball, std::size_t>> fastestBeside(const FaultScene& scene,
                                                          std::span<const Ball> balls,
                                                          const Selection& selection) {
  constexpr double close = 1.5;  // radii
  const Obstacles obstacles(scene.settings, selection.components, close * largestRadius(scene));
  std::optional<std::pair<Ball, std::size_t>> found;
  for (const Ball& ball : balls) {
    if (found && speedOf(ball) <= speedOf(found->first)) continue;
    if (const auto index = obstacles.componentAt(ball.position, close * ball.radius))
      found = {ball, selection.indices[*index]};
  }
  return found;
}

bool isDriven(const Component& component) {
  return component.motion == Motion::rotate || component.motion == Motion::oscillate;
}

std::string stepTooLong(const Settings& settings) {
  return fmt::format("The fixed step of {:g} s is probably too long: try a shorter one, or --dt auto",
                     settings.dt);
}

std::string causeOfOverlap(const FaultScene& scene, const Ball& ball) {
  const Selection driven(scene, isDriven);
  if (const auto press = fastestBeside(scene, {&ball, 1}, driven))
    return fmt::format("It is probably being crushed by {}: leave it more room",
                       nameOf(scene, press->second));
  if (scene.settings.dt > 0) return stepTooLong(scene.settings);
  const Selection light(scene, [&](const Component& piston) {
    return piston.motion == Motion::piston && piston.mass < ball.mass;
  });
  if (!light.indices.empty())
    return fmt::format("The piston, {}, is probably too light for the balls: give it more mass",
                       nameOf(scene, light.indices.front()));
  if (const auto press = fastestBeside(scene, scene.balls, driven)) {
    return fmt::format("The balls are probably being crushed by {}: leave them more room",
                       nameOf(scene, press->second));
  }
  if (const auto beside =
          fastestBeside(scene, {&ball, 1}, Selection(scene, [](const Component&) { return true; })))
    return fmt::format("It probably has no room beside {}: move one of them", nameOf(scene, beside->second));
  return "The balls probably have no room, or bear a far heavier one: use fewer or smaller balls, or masses "
         "that are "
         "more alike";
}

}  // namespace

Warning diagnoseOverlap(const FaultScene& scene, double worst) {
  const Ball ball = deepestBall(scene, worst);
  return {
      Fault::overlap, scene.time, ball.id,
      fmt::format("ball {} at ({:.4g}, {:.4g}) overlaps by {:.0f}% of a diameter at t = {:g} s. {}", ball.id,
                  ball.position.x, ball.position.y, 100 * worst, scene.time, causeOfOverlap(scene, ball))};
}

Warning diagnoseEnergy(const FaultScene& scene) {
  const Ball ball = std::ranges::max(scene.balls, {}, speedOf);
  return {
      Fault::energy, scene.time, ball.id,
      fmt::format(
          "the energy has grown by t = {:g} s with nothing to supply it, and ball {} is the fastest, at "
          "{:.3g} m/s. {}",
          scene.time, ball.id, speedOf(ball),
          scene.settings.dt > 0 ? stepTooLong(scene.settings)
                                : "Balls that overlap are probably springing apart: give them more room")};
}

Warning diagnoseCrush(const FaultScene& scene) {
  const auto press = fastestBeside(scene, scene.balls, Selection(scene, [](const Component& component) {
                                     return component.motion != Motion::none;
                                   }));
  const Ball ball = press ? press->first : std::ranges::max(scene.balls, {}, speedOf);
  return {
      Fault::crush, scene.time, ball.id,
      fmt::format("ball {} is being crushed by {} at t = {:g} s, and has reached {:.3g} m/s. An elastic ball "
                  "speeds up without end: leave it more room, or lower the restitution",
                  ball.id, press ? nameOf(scene, press->second) : "a moving component", scene.time,
                  speedOf(ball))};
}

}  // namespace balls
