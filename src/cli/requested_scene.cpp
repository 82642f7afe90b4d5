#include "cli/request.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

#include "io/ball_csv.hpp"
#include "io/scene_file.hpp"
#include "io/snapshot.hpp"
#include "io/timeline/cues.hpp"
#include "setup/scaling.hpp"

namespace balls {
namespace {

// A box from the origin with as much room beyond the balls as before them.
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
    group = {.name = group.name,
             .count = own.size(),
             .takesAdded = group.takesAdded,
             .hasTable = true,
             .listed = {own.begin(), own.end()},
             .substance = group.substance};
  }
}

void takeBalls(Scene& scene, std::vector<Ball> balls) {
  // Without a radius column: the usual ball, or a smaller one where those would crowd the world.
  const glm::dvec2 size = scene.settings.size;
  const double roomy =
      std::sqrt(0.3 * scene.settings.area() / (discArea(1) * static_cast<double>(balls.size())));
  const auto radius = static_cast<float>(std::min({double{Ball{}.radius}, roomy, size.x / 2, size.y / 2}));
  for (Ball& ball : balls) {
    if (ball.radius == 0) ball.radius = radius;
  }
  const bool groupsMatter =
      !scene.groups.empty() &&
      (!scene.pairs.empty() ||
       std::ranges::any_of(scene.groups, [](const Group& group) { return !group.substance.empty(); }) ||
       std::ranges::any_of(scene.links, [](const Link& link) { return !link.ends.group().empty(); }));
  if (groupsMatter) return shareAmongGroups(scene, std::move(balls));
  scene.groups = {{.count = balls.size()}};
  scene.groups.front().listed = std::move(balls);
}

// Keys that the fitting depends on go in before it. All go in after it too, so that none is scaled.
Scene fitted(Scene scene, const Set& changes, std::optional<std::uint64_t> count) {
  Set early = changes.under("world");
  for (const auto& value : changes.under("balls").values) {
    if (value.first.find("region") == std::string::npos) early.values.push_back(value);
  }
  const glm::dvec2 size = scene.settings.size;
  scene = changed(std::move(scene), early);
  Scaling scaling{.count = count,
                  .packing = changes.has("world.packing") ? scene.settings.packing : std::nullopt};
  if (changes.has("world.size") || scene.settings.size != size)
    scaling.size = std::exchange(scene.settings.size, size);
  scene = scaled(std::move(scene), scaling);
  if (!changes.has("balls") || (!count && !scaling.packing)) return scene;
  const std::vector<Group> asked = changed(scene, changes.under("balls")).groups;
  for (std::size_t k = 0; k < asked.size(); ++k) {
    if ((count && asked[k].count != scene.groups[k].count) ||
        (scaling.packing && asked[k].sizes.radius != scene.groups[k].sizes.radius))
      throw Error("COUNT or --packing calls for other balls in group {} than --set does. Give one of them",
                  k);
  }
  return scene;
}

Scene namedScene(const Request& request, const std::string& fallback) {
  Scene scene = loadScene(request.scene.value_or(fallback));
  const std::optional<std::uint64_t> gpuCount = std::exchange(scene.film.gpuCount, {});
  const bool isForGpu = gpuCount && !request.count && !request.changes.has("balls") &&
                        (request.command == "window" || request.command == "record") &&
                        chooseDevice(request.device).isGpu;
  return fitted(std::move(scene), request.changes, isForGpu ? gpuCount : request.count);
}

Scene loadedScene(const Request& request) {
  const bool isSized = request.changes.has("world.size");
  if (request.count || request.changes.has("world.packing"))
    throw Error("--load sets the balls, so leave out the count and --packing");
  std::vector<std::string> warnings;
  std::vector<Ball> balls = readBallCsv(request.load, &warnings);
  Scene scene{.name = request.load.filename().string(), .settings = {.size = sizeAround(balls)}};
  if (request.scene) scene = loadScene(*request.scene);
  if (!request.scene && !isSized) {
    fmt::print(stderr, "The world is {:g}x{:g} m, to fit the balls; --size sets it\n", scene.settings.size.x,
               scene.settings.size.y);
  }
  // The world is the one that this scene gives to so many balls.
  const bool grows = scene.settings.resize != Resize::balls && !isSized;
  scene = fitted(std::move(scene), request.changes.under("world.size"),
                 grows ? std::optional(balls.size()) : std::nullopt);
  takeBalls(scene, std::move(balls));
  scene.warnings = warnings;
  return scene;
}

}  // namespace

Scene requestedScene(const Request& request, const std::string& fallback) {
  const Set& changes = request.changes;
  const bool resumes = isSnapshotPath(request.load);
  if (resumes && (request.scene || request.count || changes.has("world.packing") ||
                  changes.has("world.size") || changes.has("balls")))
    throw Error(
        "a snapshot has its own scene and balls, so leave out the scene, the count, --packing, --size and "
        "--set balls");
  Scene scene = resumes                ? readSnapshot(request.load)
                : request.load.empty() ? namedScene(request, fallback)
                                       : loadedScene(request);
  scene = changed(std::move(scene), changes);
  scene.settings.packing.reset();
  if (!changes.values.empty() || !request.load.empty()) settleTimeline(scene);
  for (const std::string& warning : scene.warnings) fmt::print(stderr, "{}\n", warning);
  return scene;
}

}  // namespace balls
