#include "engine/faults/diagnosis.hpp"

#include <algorithm>
#include <glm/geometric.hpp>

#include "geometry/obstacles.hpp"
#include "geometry/occupancy.hpp"

namespace balls {
namespace {

std::string nameOf(const FaultScene& scene, const Component& own) {
  if (!own.name.empty()) return fmt::format("component '{}'", own.name);
  return own.nameAt(&own - scene.components.data());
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

// The fastest of `balls` that is close to a barrier which passes a test, and the name of that component.
std::optional<std::pair<Ball, std::string>> fastestBeside(const FaultScene& scene,
                                                          std::span<const Ball> balls,
                                                          const std::function<bool(const Component&)>& test) {
  constexpr double close = 1.5;  // radii
  std::vector<Component> chosen;
  for (const Component& own : scene.components) {
    if (own.isBarrier() && test(own)) chosen.emplace_back(own).name = nameOf(scene, own);
  }
  const Obstacles obstacles(scene.settings, chosen, close * largestRadius(scene));
  std::optional<std::pair<Ball, std::string>> found;
  for (const Ball& ball : balls) {
    if (found && speedOf(ball) <= speedOf(found->first)) continue;
    if (const auto index = obstacles.componentAt(ball.position, close * ball.radius))
      found = {ball, chosen[*index].name};
  }
  return found;
}

std::string stepTooLong(const Settings& settings) {
  return fmt::format("The fixed step of {:g} s is probably too long: try a shorter one, or --dt auto",
                     *settings.dt);
}

bool isDriven(const Component& own) {
  return own.moves() && own.piston() == nullptr && own.body() == nullptr;
}

std::string causeOfOverlap(const FaultScene& scene, const Ball& ball) {
  if (scene.settings.dt > 0) return stepTooLong(scene.settings);
  if (const std::optional<double> stiffness = scene.settings.stiffness)
    return fmt::format("A stiffness of {:g} N/m is probably too low for the load: raise it", *stiffness);
  if (const auto press = fastestBeside(scene, scene.balls, isDriven))
    return fmt::format("The balls are probably being crushed by {}: leave them more room", press->second);
  if (const auto beside = fastestBeside(scene, {&ball, 1}, &Component::isBarrier))
    return fmt::format("It probably has no room beside {}: move one of them", beside->second);
  return "The balls probably have no room, or bear a far heavier one: use fewer or smaller balls, or masses "
         "that are more alike";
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
  if (scene.balls.empty())
    return {Fault::energy, scene.time, 0,
            fmt::format("the energy has grown by t = {:g} s with nothing to supply it. {}", scene.time,
                        scene.settings.dt > 0 ? stepTooLong(scene.settings)
                                              : "Bodies probably overlap, or differ too much in mass")};
  const Ball ball = std::ranges::max(scene.balls, {}, speedOf);
  const std::string cause = scene.settings.dt > 0 ? stepTooLong(scene.settings)
                            : scene.hasForces
                                ? "The step may be too long for its forces, such as attraction or links: try "
                                  "a fraction of it for --dt"
                                : "Balls that overlap are probably springing apart: give them more room";
  return {Fault::energy, scene.time, ball.id,
          fmt::format("the energy has grown by t = {:g} s with nothing to supply it, and ball {} is the "
                      "fastest, at {:.3g} m/s. {}",
                      scene.time, ball.id, speedOf(ball), cause)};
}

std::optional<std::string> diagnoseSquash(const FaultScene& scene, double worst, bool isPassing) {
  const Ball ball = deepestBall(scene, worst);
  auto press = fastestBeside(scene, {&ball, 1},
                             [&](const Component& own) { return isPassing ? own.moves() : isDriven(own); });
  if (!press && isPassing) press = fastestBeside(scene, scene.balls, &Component::moves);
  if (!press) return {};
  return fmt::format(
      "ball {} is being crushed by {} at t = {:g} s, and overlaps by {:.0f}% of a diameter. Nothing can give "
      "way: leave it more room",
      ball.id, press->second, scene.time, 100 * worst);
}

std::string diagnoseCrush(const FaultScene& scene) {
  const auto [ball, press] =
      fastestBeside(scene, scene.balls, &Component::moves)
          .value_or(std::pair(std::ranges::max(scene.balls, {}, speedOf), "a moving component"));
  return fmt::format(
      "ball {} is being crushed by {} at t = {:g} s, and has reached {:.3g} m/s. An elastic ball speeds up "
      "without end: leave it more room, or lower the restitution",
      ball.id, press, scene.time, speedOf(ball));
}

}  // namespace balls
