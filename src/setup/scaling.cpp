#include "setup/scaling.hpp"

#include <algorithm>
#include <cmath>

#include "core/parse.hpp"
#include "setup/population.hpp"

namespace balls {
namespace {

bool isFlexible(const Group& group) {
  return !group.fixed && group.listed.empty();
}

double flexibleArea(const Scene& scene) {
  double area = 0;
  for (std::size_t index = 0; index < scene.groups.size(); ++index) {
    if (isFlexible(scene.groups[index])) area += groupArea(scene, index);
  }
  return area;
}

std::uint64_t flexibleCount(const Scene& scene) {
  std::uint64_t count = 0;
  for (const Group& group : scene.groups) count += isFlexible(group) ? group.count : 0;
  return count;
}

// Shares the count among the flexible groups, in their present proportions.
void setCount(Scene& scene, std::uint64_t count) {
  const std::uint64_t flexible = flexibleCount(scene);
  const std::uint64_t fixed = scene.count() - flexible;
  if (count == scene.count()) return;
  if (flexible == 0) throw Error("'{}' has a fixed set of {} balls. Leave out the count", scene.name, fixed);
  if (count < fixed) throw Error("'{}' needs a count of at least {}", scene.name, fixed);
  std::uint64_t oldSoFar = 0;
  std::uint64_t newSoFar = 0;
  for (Group& group : scene.groups) {
    if (!isFlexible(group)) continue;
    oldSoFar += group.count;
    const long double share = static_cast<long double>(oldSoFar) / static_cast<long double>(flexible);
    group.count =
        static_cast<std::uint64_t>(std::round(share * static_cast<long double>(count - fixed))) - newSoFar;
    newSoFar += group.count;
  }
}

void scaleRadii(Scene& scene, double factor) {
  for (Group& group : scene.groups) {
    if (isFlexible(group)) group.radius = {group.radius.low * factor, group.radius.high * factor};
  }
}

// Everything but the flexible balls keeps its share of the world.
void resizeWorld(Scene& scene, glm::dvec2 size) {
  const glm::dvec2 stretch = size / scene.settings.size;
  const double factor = std::min(stretch.x, stretch.y);
  scene.settings.size = size;
  for (Group& group : scene.groups) {
    if (group.region) group.region = Region{group.region->low * stretch, group.region->high * stretch};
    if (isFlexible(group)) continue;
    group.radius = {group.radius.low * factor, group.radius.high * factor};
    for (Ball& ball : group.listed) {
      ball.position *= stretch;
      ball.radius *= static_cast<float>(factor);
    }
  }
}

}  // namespace

Scene scaled(Scene scene, const Scaling& scaling) {
  const auto oldCount = static_cast<double>(flexibleCount(scene));
  const double meanArea = flexibleArea(scene) / oldCount;
  const std::optional<double> askedPacking = scaling.packing ? scaling.packing : scene.packing;
  double packing = askedPacking.value_or(meanArea * oldCount / scene.settings.area());
  if (scaling.packing && oldCount == 0)
    throw Error("'{}' has no balls that --packing could change", scene.name);

  if (scaling.size) resizeWorld(scene, *scaling.size);
  if (scaling.count) {
    setCount(scene, *scaling.count);
  } else if (scene.resize == Resize::world && scaling.size && oldCount > 0) {
    const double fitting = std::round(packing * scene.settings.area() / meanArea);
    if (fitting > maxBalls)
      throw Error("that --size would take {:g} balls. Give a count, or a smaller size", fitting);
    setCount(scene, scene.count() - flexibleCount(scene) + static_cast<std::uint64_t>(fitting));
  }
  const auto count = static_cast<double>(flexibleCount(scene));
  if (count == 0 || (count == oldCount && !askedPacking && !scaling.size)) return scene;

  if (scene.resize == Resize::world && !scaling.size) {
    resizeWorld(scene,
                scene.settings.size * std::sqrt(flexibleArea(scene) / (packing * scene.settings.area())));
  } else if (scene.resize == Resize::balls || (scaling.count && scaling.packing)) {
    // A handful of balls at the scene's own packing would be too large to move.
    if (!askedPacking && count < oldCount) packing *= std::sqrt(count / oldCount);
    scaleRadii(scene, std::sqrt(packing * scene.settings.area() / flexibleArea(scene)));
  }
  return scene;
}

}  // namespace balls
