#include "engine/colliders/fates.hpp"

namespace balls {
namespace {

// In order of id, so that nothing depends on the order of the work-items.
std::vector<layout::Resized> listFates(System& system, bool acts, std::uint32_t splitsBelow) {
  Buffer<layout::Resized>& list = system.resized;
  std::uint32_t found = 15;
  do {
    list.reserve(*system.device, found + 1);
    list.set(0, {});
    system.run("hits/fates.cl", "meetFates", acts ? 1U : 0U, splitsBelow,
               static_cast<std::uint32_t>(list.size() - 1), list);
    found = list.get(0).id;
  } while (found >= list.size());
  std::vector<layout::Resized> balls = list.read(found, 1);
  std::ranges::sort(balls, {}, &layout::Resized::id);
  return balls;
}

bool resizeBalls(System& system) {
  const HitRules& rules = system.components().rules();
  const std::vector<layout::Resized> due = listFates(system, false, NO_BALL);
  if (due.empty()) return false;

  // Where not all may split, the oldest do.
  std::uint32_t splitsBelow = 0;
  for (std::uint32_t count = system.state.count(); const layout::Resized& ball : due) {
    if (ball.splits != 0 && count++ < rules.mostBalls()) splitsBelow = ball.id + 1;
  }

  std::vector<Ball> twins;
  for (const layout::Resized& ball : listFates(system, true, splitsBelow)) {
    system.state.noteResized(ball.before, ball.after);
    system.mayOverlap |= ball.splits != 0 || ball.after.radius > ball.before.radius;
    if (ball.splits == 0) continue;
    twins.push_back({.position = system.state.ticks().toMetres(ball.twinPosition),
                     .velocity = {ball.twinVelocity.x, ball.twinVelocity.y},
                     .radius = ball.after.radius,
                     .mass = ball.after.mass,
                     .colour = ball.colour,
                     .group = groupIndex(ball.group)});
  }
  system.append(std::move(twins), true);
  return true;
}

}  // namespace

bool meetFates(System& system) {
  Components& components = system.stepper.components();
  const bool hasBroken = components.dropBroken();
  if (hasBroken) system.emitters.avoid(components.withoutBroken());
  return (components.rules().resizeBalls() && resizeBalls(system)) || hasBroken;
}

}  // namespace balls
