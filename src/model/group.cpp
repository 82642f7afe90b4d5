#include "model/group.hpp"

#include "model/scene.hpp"

namespace balls {

void Group::fillGaps(Random random) {
  if (!isAtRest()) temperature = speed = 0;
  for (Ball& ball : listed) {
    if (ball.radius == 0)
      ball.radius = static_cast<float>(drawInLogarithm(sizes.radius.low, sizes.radius.high, random));
    if (ball.mass == 0) ball.mass = sizes.massAt(ball.radius);
    if (gaps == Gaps::openWithMomenta) ball.velocity /= ball.mass;
  }
  sizes = {.radius = sizes.radius};
  gaps = Gaps::none;
}

Ball Group::usualParticle(const Settings& world) const {
  if (!listed.empty()) return listed.front();
  const glm::dvec2 size = region ? region->size() : world.size;
  const double radius = isFilled() ? std::sqrt(size.x * size.y / (discArea(1) * static_cast<double>(count)))
                                   : sizes.radius.high;
  return {.radius = static_cast<float>(radius), .mass = sizes.massAt(radius)};
}

void Group::checkList(const Keys& keys) {
  if (keys.has("csv") || keys.has("table")) {
    if (!givesMass(keys)) {
      if (gaps == Gaps::openWithMomenta) keys.fail("csv", momentaNeedMasses);
      sizes.mass = Ball{}.mass;
    }
    return fillGaps(gapDraws(keys.scene().settings.seed, keys.scene().groups.size()));
  }
  const auto refuse = [&](std::string_view key, std::string_view property) {
    keys.fail(key,
              fmt::format("these balls are listed, each with its {}. Change it in their list", property));
  };
  if (listed.empty()) return;
  if (keys.has("radius") && !lacks(&Ball::radius)) refuse("radius", "radius");
  for (const std::string_view key : {"mass", "density"}) {
    if (keys.has(key) && !lacks(&Ball::mass)) refuse(key, "mass");
  }
  for (const std::string_view key : {"temperature", "speed"}) {
    if (keys.has(key) && !isAtRest()) refuse(key, "velocity");
  }
}

}  // namespace balls
