#include "editor/paths/flight.hpp"

#include "core/quantity_text.hpp"
#include "engine/colliders/components.hpp"
#include "engine/matter/links.hpp"
#include "model/force_field.hpp"

namespace balls {
namespace {

// In m: from a point to the nearest wall or component.
double clearanceAt(glm::dvec2 point, const Settings& world, std::span<const Component> components) {
  double least = never;
  for (const int axis : {0, 1}) {
    if (!world.isPeriodic(axis)) least = std::min({least, point[axis], world.size[axis] - point[axis]});
  }
  for (const Component& own : components) {
    const Outline outline = own.outline();
    least = std::min(least, outline.distanceTo(own.toFrame(point)) - outline.thickness / 2);
  }
  return least;
}

// The flight is carried on from the last point before the impact, until it touches something from above.
std::optional<PathPoint> landingAfter(const FrameState& frame, double radius, const PathPoint& from,
                                      double seconds) {
  const Settings& world = frame.settings();
  const double reach = 2 * radius + glm::length(from.velocity) * seconds;
  std::vector<Component> near = frame.components().standing();
  std::erase_if(near, [&](const Component& own) {
    return !own.isBarrier() || !own.bounds().grown(reach).holds(from.position);
  });
  const auto touches = [&](double later) {
    return clearanceAt(from.after(later).position, world, near) <= radius;
  };
  constexpr int parts = 32;
  for (int part = 1; part <= parts + 1; ++part) {
    if (!touches(seconds * part / parts)) continue;
    const PathPoint touch =
        from.after(firstWhere(seconds * (part - 1) / parts, seconds * part / parts, touches));
    const double lift = 0.01 * radius;
    const double gain = clearanceAt(touch.position + lift * world.upwards(), world, near) -
                        clearanceAt(touch.position, world, near);
    return gain > 0.2 * lift ? std::optional(touch) : std::nullopt;
  }
  return {};
}

}  // namespace

Flight::Flight(const FrameState& frame, const Ball& ball, const PathPoint& launch) {
  const Settings& world = frame.settings();
  const auto holdsIt = [&](const Link& link) {
    return !link.ends.group().empty() || std::ranges::count(link.ends.ids(), ball.id) > 0;
  };
  if (world.gravityMagnitude() == 0 || std::ranges::any_of(frame.links().list(), holdsIt)) return;
  const glm::dvec2 up = world.upwards();
  const double speed = glm::length(launch.velocity);
  double drag = 0, wind = 0;
  for (const ForceField& field : frame.forceFields()) {
    if (!field.enabled || !field.drag) continue;
    drag += 2 * ball.radius * (field.drag->linear + field.drag->quadratic * speed) * speed / ball.mass;
    wind += cross(field.drag->wind, up);
  }
  const double height = glm::dot(launch.position, up) - ball.radius;
  shot_ = {.conditions = {rounded(speed, 4), rounded(world.gravityMagnitude(), 4),
                          std::abs(height) < 0.01 * ball.radius ? 0 : rounded(height, 3), rounded(drag, 3),
                          rounded(wind, 3)},
           .angle = directionOf({std::abs(cross(launch.velocity, up)), glm::dot(launch.velocity, up)}),
           .launch = launch};
  end_ = never;
}

bool Flight::follow(const FrameState& frame, double radius, const PathPoint& from, const PathPoint& to) {
  if (!isInAir()) return false;
  // An impact shows as a change of velocity that the accelerations do not account for.
  const double seconds = to.time - from.time;
  const glm::dvec2 seen = (to.velocity - from.velocity) / seconds;
  const double allowed =
      glm::distance(from.acceleration, to.acceleration) + 0.25 * frame.settings().gravityMagnitude();
  if (to.way != PathPoint::Way::wrapped &&
      glm::distance(seen, (from.acceleration + to.acceleration) / 2.0) < allowed)
    return false;
  end_ = to.time;
  const std::optional<PathPoint> landing = landingAfter(frame, radius, from, seconds);
  if (!landing) return false;
  shot_.landing = *landing;
  shot_.seconds = landing->time - shot_.launch.time;
  shot_.range = std::abs(cross(landing->position - shot_.launch.position, frame.settings().upwards()));
  // A ball that rolls from the start has not flown, and one that is dropped has not been shot.
  const double fall = shot_.conditions.gravity * shot_.seconds * shot_.seconds / 2;
  hasLanded_ = fall > 0.1 * radius && shot_.conditions.speed > 0;
  return hasLanded_;
}

void Flight::forgetAfter(double time) {
  if (time >= end_) return;
  end_ = never;
  hasLanded_ = false;
}

}  // namespace balls
