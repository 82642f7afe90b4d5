#include "setup/listed_balls.hpp"

#include <glm/common.hpp>

#include "model/matter/group_list.hpp"

namespace balls {
namespace {

Group listing(const Group& old, std::vector<Ball> balls) {
  const std::size_t count = balls.size();
  return {.name = old.name,
          .count = count,
          .takesAdded = old.takesAdded,
          .hasTable = true,
          .listed = std::move(balls),
          .substance = old.substance};
}

// A CSV has no groups, so its balls fill the scene's in order of id.
void shareAmongGroups(Scene& scene, std::vector<Ball> balls) {
  if (scene.groups.size() == 1) scene.groups.front().count = balls.size();
  if (scene.count() != balls.size())
    throw Error(
        "'{}' has {} balls of several kinds, and the CSV does not say which of its {} are which. Give each "
        "group its own `csv`, or load a snapshot",
        scene.name, scene.count(), balls.size());
  std::ranges::stable_sort(balls, {}, &Ball::id);
  for (std::span rest(balls); Group & group : scene.groups) {
    const std::span own = rest.first(group.count);
    rest = rest.subspan(group.count);
    group = listing(group, {own.begin(), own.end()});
  }
}

void sortIntoGroups(Scene& scene, const BallFrame& frame) {
  const GroupList own(scene.matter(), scene.apparatus.emitters);
  const auto placeOf = [&](const std::string& name) {
    const auto isMeant = [&](const std::string& known) { return isNameOf(name, known); };
    return static_cast<std::size_t>(std::ranges::find_if(own.names(), isMeant) - own.names().begin());
  };
  const bool goesByName = std::ranges::any_of(
      frame.groups, [&](const std::string& name) { return placeOf(name) < own.names().size(); });
  std::vector<std::vector<Ball>> members(frame.groups.size());
  for (Ball ball : frame.balls) members[std::exchange(ball.group, 0)].push_back(ball);
  for (Group& group : scene.groups) {
    const Group old = std::exchange(group, listing(group, {}));
    if (old.paint == Paint::plain) std::tie(group.paint, group.colour) = std::tie(old.paint, old.colour);
  }
  for (std::size_t index = 0; index < members.size(); ++index) {
    const std::size_t place = goesByName ? placeOf(frame.groups[index]) : index;
    const std::size_t code = place < own.names().size() ? own.groupAt(place) : NO_BALL;
    if (code >= FIRST_EMITTER_GROUP) {
      Group added{.name = frame.groups[index], .takesAdded = frame.groups[index] == "added"};
      if (code != NO_BALL) added.substance = scene.apparatus.emitters[code - FIRST_EMITTER_GROUP].substance;
      scene.groups.push_back(listing(added, {}));
    }
    Group& group = code < FIRST_EMITTER_GROUP ? scene.groups[code] : scene.groups.back();
    group.listed.insert(group.listed.end(), members[index].begin(), members[index].end());
    group.count = group.listed.size();
  }
}

}  // namespace

glm::dvec2 sizeAround(std::span<const Ball> balls) {
  if (balls.empty()) return Settings{}.size;
  glm::dvec2 low(never);
  glm::dvec2 high(0);
  double radius = 0;
  for (const Ball& ball : balls) {
    const double reach = ball.radius > 0 ? ball.radius : Ball{}.radius;
    low = glm::min(low, ball.position - reach);
    high = glm::max(high, ball.position + reach);
    radius = std::max(radius, reach);
  }
  return glm::max(high + glm::max(low, 0.0), 2 * radius);
}

void absorbRounding(std::span<Ball> balls, glm::dvec2 size) {
  for (Ball& ball : balls) {
    const glm::dvec2 within = glm::clamp(ball.position, glm::dvec2(0), size);
    if (glm::distance(within, ball.position) < 1e-6 * glm::length(size)) ball.position = within;
  }
}

void takeBalls(Scene& scene, BallFrame frame) {
  std::vector<Ball>& balls = frame.balls;
  // Without a radius column: the usual ball, or a smaller one where those would crowd the world.
  const glm::dvec2 size = scene.settings.size;
  const double roomy =
      std::sqrt(0.3 * scene.settings.area() / (discArea(1) * static_cast<double>(balls.size())));
  const auto radius = static_cast<float>(std::min({double{Ball{}.radius}, roomy, size.x / 2, size.y / 2}));
  for (Ball& ball : balls) {
    if (ball.radius == 0) ball.radius = radius;
  }
  if (!frame.groups.empty()) return sortIntoGroups(scene, frame);
  const bool groupsMatter =
      !scene.groups.empty() &&
      (!scene.pairs.empty() ||
       std::ranges::any_of(scene.groups, [](const Group& group) { return !group.substance.empty(); }) ||
       std::ranges::any_of(scene.links, [](const Link& link) { return !link.ends.group().empty(); }));
  if (groupsMatter) return shareAmongGroups(scene, std::move(balls));
  scene.groups = {{.count = balls.size()}};
  scene.groups.front().listed = std::move(balls);
}

}  // namespace balls
