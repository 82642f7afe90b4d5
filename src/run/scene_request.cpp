#include "run/scene_request.hpp"

#include "io/scene_file.hpp"
#include "io/snapshot.hpp"
#include "io/timeline/cues.hpp"
#include "setup/idle_keys.hpp"
#include "setup/ids/named_balls.hpp"
#include "setup/listed_balls.hpp"
#include "setup/scaling.hpp"

namespace balls {
namespace {

// Keys that the fitting depends on go in before it. All go in after it too, so that none is scaled.
Scene fitted(Scene scene, const Set& changes, std::optional<std::uint64_t> count) {
  Set early = changes.under("balls");
  std::erase_if(early.values,
                [](const auto& value) { return value.first.find("region") != std::string::npos; });
  const glm::dvec2 size = scene.settings.size;
  scene = changed(std::move(scene), changes.under("world"));
  // A group's places are still those of the old world, but any that are set are of the new.
  const glm::dvec2 wanted = std::exchange(scene.settings.size, glm::max(size, scene.settings.size));
  scene = changed(std::move(scene), early);
  scene.settings.size = size;
  Scaling scaling{.count = count,
                  .packing = changes.has("world.packing") ? scene.settings.packing : std::nullopt};
  if (changes.has("world.size") || wanted != size) scaling.size = wanted;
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

Scene finished(Scene scene, const Set& changes, bool isLoaded) {
  // What Balls has saved opens as it is.
  const IdleKeys idle = scene.isAsSaved ? idleKeysOf(scene) : IdleKeys();
  const NamedBalls named = scene.isAsSaved ? namedBallsOf(scene) : NamedBalls();
  scene = changed(std::move(scene), changes);
  scene.settings.packing.reset();
  if (!changes.values.empty() || isLoaded) settleTimeline(scene);
  requireNoNewIdleKeys(idle, scene);
  requireNamedBalls(scene, named);
  return scene;
}

void noteShift(glm::dvec2 shift, Warnings& warnings) {
  if (shift != glm::dvec2(0))
    warnings.push_back(
        fmt::format("The balls are shifted by ({:g}, {:g}), into the world", shift.x, shift.y));
}

// The world is the one that this scene gives to so many balls, unless the user or the file says otherwise.
Scene withBalls(const Scene& scene, BallFrame frame, const Set& changes) {
  if (changes.has("world.packing")) throw Error("the balls are given one by one, so leave out --packing");
  const bool isSized = changes.has("world.size"), grows = scene.settings.resize != Resize::balls && !isSized;
  Scene sized =
      fitted(scene, changes.under("world.size"), grows ? std::optional(frame.balls.size()) : std::nullopt);
  if (frame.size && !isSized && !frame.hasSize(sized.settings.size))
    sized = fitted(scene, Set("world.size", fmt::format("[{}, {}]", frame.size->x, frame.size->y)), {});
  // A larger world would have had larger balls, but the scene's own are meant.
  const Scene own = scaled(scene, {});
  for (std::size_t index = 0; index < own.groups.size(); ++index)
    sized.groups[index].sizes = own.groups[index].sizes;
  if (frame.size) absorbRounding(frame.balls, sized.settings.size);
  if (frame.isFree) {
    const Settings world = changed({.settings = sized.settings}, changes.under("world.boundary")).settings;
    noteShift(shiftIntoWorld(frame, 0, &world), sized.warnings);
  }
  const std::optional<double> usualRadius = frame.usualRadius;
  const double unit = frame.unit;
  // Ids that count from 0 through the groups are those of the same scene at another COUNT. Any others stand.
  const bool isRecounted = !frame.groups.empty() && frame.groups.size() == scene.groups.size() &&
                           !frame.balls.empty() &&
                           frame.balls.back().id + std::size_t{1} == frame.balls.size() &&
                           std::ranges::is_sorted(frame.balls, {}, &Ball::group);
  takeBalls(sized, std::move(frame));
  if (isRecounted && sized.groups.size() == scene.groups.size()) followCounts(scene.groups, sized, changes);
  sized = changed(std::move(sized), changes);
  fillGaps(sized, usualRadius, unit);
  return finished(std::move(sized), {}, true);
}

Scene plainScene(const BallFrame& frame, const std::string& name, double usualRadius) {
  return {.name = name,
          .settings = {.size = frame.size ? *frame.size : sizeAround(frame.balls, usualRadius),
                       .boundary = frame.boundary}};
}

// In a plain world that just holds the balls, at the largest radius that those without one will get.
Scene fittedAround(BallFrame frame, const std::string& name, const Set& changes) {
  double radius = Ball{}.radius * frame.unit;
  for (const auto& [key, text] : changes.under("balls").values) {
    if (key.ends_with(".radius"))
      radius = std::max(radius,
                        changed({.groups = {{}}}, Set("balls.0.radius", text)).groups[0].sizes.radius.high);
  }
  const glm::dvec2 shift = shiftIntoWorld(frame, radius, nullptr);
  Scene plain = plainScene(frame, name, radius);
  noteShift(shift, plain.warnings);
  Scene scene = withBalls(plain, std::move(frame), changes);
  scene.warnings.push_back(fmt::format("The world is {:g}x{:g} m, to fit the balls; --size sets it",
                                       scene.settings.size.x, scene.settings.size.y));
  return scene;
}

// What was said of the files of its own balls no longer matters.
Scene withoutWarnings(Scene scene) {
  scene.warnings.clear();
  return scene;
}

Scene loadedScene(const SceneRequest& request) {
  const Set& changes = request.changes;
  if (request.count || changes.has("world.packing"))
    throw Error("--load sets the balls, so leave out the count and --packing");
  Warnings warnings;
  BallFrame frame = readFrame(request.load, request.loadFrame.value_or(-1), warnings);
  const bool isOfRun = frame.size.has_value();
  const Boundary boundary = frame.boundary;
  const std::string name = request.load.filename().string();
  Scene scene = request.scene
                    ? withBalls(withoutWarnings(loadScene(*request.scene)), std::move(frame), changes)
                : isOfRun || changes.has("world.size") ? sceneAround(std::move(frame), name, changes)
                                                       : fittedAround(std::move(frame), name, changes);
  scene.warnings.insert(scene.warnings.begin(), warnings.begin(), warnings.end());
  if (isOfRun && scene.settings.boundary != boundary && !changes.has("world.boundary"))
    scene.warnings.emplace_back("Ignoring the file's boundary, which is not the scene's; --boundary sets it");
  if (!scene.links.empty())
    scene.warnings.emplace_back(
        "The scene's links are made anew between these balls, even any that had broken. A snapshot keeps "
        "them as they were");
  return scene;
}

}  // namespace

bool SceneRequest::isToLoad(const std::string& word) {
  return isSnapshotPath(word) || holdsBalls(word);
}

void SceneRequest::takeSceneWord(const std::string& word) {
  if (load.empty() && isToLoad(word)) {
    load = word;
  } else {
    scene = word;
  }
}

std::vector<std::filesystem::path> inputsOf(const SceneRequest& request, const Scene& scene) {
  std::vector<std::filesystem::path> inputs = scene.files;
  inputs.push_back(request.load);
  std::error_code ignored;
  if (std::filesystem::exists(scene.film.picture, ignored)) inputs.emplace_back(scene.film.picture);
  return inputs;
}

Scene sceneFrom(Scene scene, const Set& changes, std::optional<std::uint64_t> count) {
  scene.film.gpuCount.reset();
  std::vector<Group> groups = scene.groups;
  scene = fitted(std::move(scene), changes, count);
  followCounts(std::move(groups), scene, changes);
  return finished(std::move(scene), changes, false);
}

Scene sceneAround(BallFrame frame, const std::string& name, const Set& changes) {
  const Scene plain = plainScene(frame, name, Ball{}.radius);
  return withBalls(plain, std::move(frame), changes);
}

Scene sceneFor(const SceneRequest& request, const std::string& fallback,
               const std::function<std::uint64_t()>& shownOnGpu) {
  const Set& changes = request.changes;
  const bool resumes = isSnapshotPath(request.load);
  if (request.loadFrame && (resumes || request.load.empty()))
    throw Error("--load-frame needs --load with a trajectory or a dump");
  if (resumes && (request.scene || request.count || changes.has("world.packing") ||
                  changes.has("world.size") || changes.has("balls")))
    throw Error(
        "a snapshot has its own scene and balls, so leave out the scene, the count, --packing, --size and "
        "--set balls");
  if (resumes) return finished(readSnapshot(request.load), changes, true);
  if (!request.load.empty()) return loadedScene(request);
  Scene scene = loadScene(request.scene.value_or(fallback));
  const std::optional<std::uint64_t> gpuCount = scene.film.gpuCount;
  const bool mayGrow = gpuCount && !request.count && !changes.has("balls") && shownOnGpu;
  const std::uint64_t more = mayGrow ? std::min(*gpuCount, shownOnGpu()) : 0;
  return sceneFrom(std::move(scene), changes, more > 0 ? more : request.count);
}

}  // namespace balls
