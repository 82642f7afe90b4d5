#include "editor/forces/sticking.hpp"

#include "core/quantity_text.hpp"
#include "editor/presets.hpp"
#include "engine/size_statistics.hpp"

namespace balls {

static constexpr std::string_view stickingPair = "sticking";

bool ballsStick(const Scene& scene) {
  return std::ranges::count(scene.pairs, stickingPair, &PairRule::name) > 0;
}

// They do not bounce, and a cohesion presses them together, so that they neither slide nor roll on each
// other. It bears a hundred times the weight of the lightest.
Revise withSticking(const Session& session, bool sticks) {
  Scene next = session.scene();
  std::erase_if(next.pairs, [](const PairRule& own) { return own.name == stickingPair; });
  if (!sticks) return {next};
  const double gravity = next.settings.gravityMagnitude(), speed = usualSpeed(session);
  const double acceleration = gravity > 0 ? gravity : speed * speed / next.settings.size.y;
  PairRule rule{.name = std::string(stickingPair),
                .groups = {std::string(everyBall), std::string(everyBall)}};
  rule.material = {.restitution = 0, .friction = 2, .rollingResistance = 1};
  rule.cohesion = {rounded(100 * session.simulation().sizes().minMass * acceleration, 1), 0.05};
  next.pairs.push_back(rule);
  return {next};
}

}  // namespace balls
