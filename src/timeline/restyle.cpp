#include "timeline/restyle.hpp"

#include "engine/edits.hpp"
#include "setup/population.hpp"

namespace balls {
namespace {

// Sizes keep their proportions, and a rainbow spans the balls where they are now.
void restyle(Simulation& simulation, std::size_t index, const Group& old, const Group& next) {
  std::vector<Ball> balls = simulation.balls();
  const Range from = old.sizes.radius, to = next.sizes.radius;
  Region spanned = Region::none();
  for (const Ball& ball : balls) spanned = ball.group == index ? spanned.with(ball.position) : spanned;
  for (Ball& ball : balls) {
    if (ball.group != index) continue;
    if (!next.listed.empty() && old.listed != next.listed) {
      ball = ball.withRadius(next.listed.front().radius);
    } else if (old.sizes != next.sizes && next.listed.empty()) {
      ball.radius = static_cast<float>(ball.radius * std::sqrt(to.low * to.high / (from.low * from.high)));
      ball.mass = next.sizes.massAt(ball.radius);
    }
    ball.charge = ball.charge == static_cast<float>(old.charge)
                      ? static_cast<float>(next.charge)
                      : static_cast<float>(ball.charge + next.charge - old.charge);
    if (old.paint != next.paint || old.colour != next.colour)
      ball.colour = paintOf(next, (ball.position - spanned.low) / (spanned.size() + double{ball.radius}));
  }
  const bool isResized = old.sizes != next.sizes || old.listed != next.listed;
  if (isResized) return replaceBalls(simulation, balls);
  old.charge != next.charge ? rewriteBalls(simulation, balls) : paintBalls(simulation, balls);
}

}  // namespace

void changeInPlace(Simulation& simulation, Scene& scene, const Scene& next) {
  const bool isResized = next.settings.size != scene.settings.size;
  setEdges(simulation, next.settings.size, next.settings.boundary);
  std::tie(scene.settings.size, scene.settings.boundary) =
      std::tie(next.settings.size, next.settings.boundary);
  for (std::size_t index = 0; index < scene.groups.size() && index < next.groups.size(); ++index) {
    Group& own = scene.groups[index];
    const Group& wanted = next.groups[index];
    if (isResized)
      std::tie(own.region, own.line, own.orbit, own.listed) =
          std::tie(wanted.region, wanted.line, wanted.orbit, wanted.listed);
    const bool isRegrown =
        own.listed != wanted.listed &&
        std::ranges::equal(own.listed, wanted.listed, {}, &Ball::position, &Ball::position);
    auto style = std::tie(own.sizes, own.paint, own.colour, own.charge);
    const auto wantedStyle = std::tie(wanted.sizes, wanted.paint, wanted.colour, wanted.charge);
    if (!isRegrown && style == wantedStyle) continue;
    restyle(simulation, index, own, wanted);
    if (isRegrown) own.listed = wanted.listed;
    style = wantedStyle;
  }
}

}  // namespace balls
