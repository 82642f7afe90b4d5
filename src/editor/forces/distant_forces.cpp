#include "editor/forces/distant_forces.hpp"

#include "engine/forces/fields.hpp"
#include "model/force_field.hpp"

namespace balls {
namespace {

void addFields(const FrameState& frame, const Ball& ball, ForcesApart& forces) {
  for (const ForceField& field : frame.forceFields()) {
    if (!field.enabled || !field.regionIn(frame.settings()).holds(ball.position)) continue;
    forces.acceleration += field.acceleration * double{ball.mass};
    forces.electric += field.electric * double{ball.charge};
    if (!field.drag) continue;
    const glm::dvec2 through = glm::dvec2(ball.velocity) - field.drag->wind;
    forces.drag -=
        2 * ball.radius * (field.drag->linear + field.drag->quadratic * glm::length(through)) * through;
  }
  forces.magnetic = magneticForceOn(frame, ball);
}

// The engine softens the pull of balls that overlap, so that is left among the other forces.
void addPulls(const Settings& world, const Ball& ball, std::span<const Ball> sources, ForcesApart& forces) {
  for (const Ball& source : sources) {
    const glm::dvec2 way = source.position - ball.position;
    const double distance = glm::length(way);
    if (distance < 0.9 * (ball.radius + source.radius)) continue;
    const glm::dvec2 pull = way / (distance * distance * distance);
    forces.gravitation += pull * (world.gravitation * ball.mass * source.mass);
    forces.electric -= pull * (world.coulomb * ball.charge * source.charge);
  }
}

void takeFromOthers(const ForcesApart& apart, const PickedBall& ball, std::vector<BodyForce>& forces) {
  const auto isOther = [](const BodyForce& own) { return own.kind == BodyForce::Kind::other; };
  // A magnetic field only turns a ball in free flight, and is then no force to the engine.
  const bool isHeld =
      ball.pressed > 0 || std::ranges::count(forces, BodyForce::Kind::tension, &BodyForce::kind) > 0;
  glm::dvec2 rest = isHeld ? glm::dvec2(0) : apart.magnetic;
  double total = 0;
  for (const glm::dvec2 force : apart.all()) {
    rest -= force;
    total += glm::length(force);
  }
  if (total == 0 || std::ranges::none_of(forces, isOther)) return;
  for (const BodyForce& own : forces) rest += isOther(own) ? own.force : glm::dvec2(0);
  std::erase_if(forces, isOther);
  // The engine has them for a whole step, or through a tree, so a trace of them is always left.
  if (glm::length(rest) > 0.03 * total) forces.push_back({BodyForce::Kind::other, ball.position, rest});
}

}  // namespace

std::vector<ForcesApart> takeDistantForces(const FrameState& frame, std::span<const PickedBall> balls,
                                           std::span<std::vector<BodyForce>> forces) {
  constexpr std::size_t maxPairs = 1'000'000, maxSources = 20'000;
  const Settings& world = frame.settings();
  const bool sums = (world.gravitation != 0 || world.coulomb != 0) && world.boundary == Boundary::walls &&
                    !balls.empty() && frame.count() <= std::min(maxSources, maxPairs / balls.size());
  const std::vector<Ball> sources = sums ? frame.balls() : std::vector<Ball>();
  std::vector<ForcesApart> all;
  for (const PickedBall& ball : balls) {
    ForcesApart& own = all.emplace_back();
    addFields(frame, ball, own);
    addPulls(world, ball, sources, own);
    takeFromOthers(own, ball, forces[all.size() - 1]);
  }
  return all;
}

}  // namespace balls
