#include "cli/requested_scene.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

#include "io/ball_csv.hpp"
#include "io/scene_file.hpp"
#include "io/snapshot.hpp"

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

void takeBalls(Scene& scene, std::vector<Ball> balls) {
  // Without a radius column: the usual ball, or a smaller one where those would crowd the world.
  const glm::dvec2 size = scene.settings.size;
  const double roomy =
      std::sqrt(0.3 * scene.settings.area() / (discArea(1) * static_cast<double>(balls.size())));
  const auto radius = static_cast<float>(std::min({double{Ball{}.radius}, roomy, size.x / 2, size.y / 2}));
  for (Ball& ball : balls) {
    if (ball.radius == 0) ball.radius = radius;
  }
  Group group;
  group.count = balls.size();
  group.listed = std::move(balls);
  scene.groups = {std::move(group)};
}

Scene resumedScene(const Request& request) {
  if (request.scene || request.scaling.count || request.scaling.packing || request.scaling.size) {
    throw Error("a snapshot has its own scene, so leave out the scene, the count, --packing and --size");
  }
  Scene scene = readSnapshot(request.load);
  Settings settings = scene.settings;
  request.applyTo(settings);
  if (settings != scene.settings) scene.changedSettings = settings;
  return scene;
}

Scene loadedScene(const Request& request) {
  if (request.scaling.count || request.scaling.packing) {
    throw Error("--load sets the balls, so leave out the count and --packing");
  }
  std::vector<std::string> warnings;
  std::vector<Ball> balls = readBallCsv(request.load, &warnings);
  Scene scene;
  if (request.scene) {
    // The world is the one that this scene gives to so many balls.
    scene = loadScene(*request.scene);
    const bool grows = scene.resize == Resize::world && !request.scaling.size;
    scene = scaled(
        scene, {.count = grows ? std::optional(balls.size()) : std::nullopt, .size = request.scaling.size});
  } else {
    scene.name = request.load.filename().string();
    scene.settings.size = request.scaling.size.value_or(sizeAround(balls));
    if (!request.scaling.size) {
      fmt::print(stderr, "The world is {:g}x{:g} m, to fit the balls; --size sets it\n",
                 scene.settings.size.x, scene.settings.size.y);
    }
  }
  takeBalls(scene, std::move(balls));
  scene.warnings = warnings;
  return scene;
}

}  // namespace

Scene requestedScene(const Request& request, const std::string& fallback) {
  Scene scene;
  if (request.load.empty()) {
    scene = loadScene(request.scene.value_or(fallback));
    // The seed draws the radii that the packing depends on. The other flags must not be scaled.
    Settings asked = scene.settings;
    request.applyTo(asked);
    scene.settings.seed = asked.seed;
    scene = scaled(scene, request.scaling);
    request.applyTo(scene.settings);
  } else if (isSnapshotPath(request.load)) {
    scene = resumedScene(request);
  } else {
    scene = loadedScene(request);
    request.applyTo(scene.settings);
  }
  for (const std::string& warning : scene.warnings) fmt::print(stderr, "{}\n", warning);
  scene.optics.bounces = request.bounces.value_or(scene.optics.bounces);
  scene.optics.records = request.records.value_or(scene.optics.records);
  scene.view.colouring = request.colouring.value_or(scene.view.colouring);
  scene.view.timeRate = request.timeRate.value_or(scene.view.timeRate);
  return scene;
}

}  // namespace balls
