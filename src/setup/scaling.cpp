#include "setup/scaling.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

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
  std::vector<std::uint64_t> counts(scene.groups.size());
  std::ranges::transform(scene.groups, counts.begin(),
                         [](const Group& group) { return isFlexible(group) ? group.count : 0; });
  counts = apportion(counts, count - fixed);
  for (std::size_t k = 0; k < counts.size(); ++k) {
    if (isFlexible(scene.groups[k])) scene.groups[k].count = counts[k];
  }
}

void scaleRadii(Scene& scene, double factor) {
  for (Group& group : scene.groups) {
    if (isFlexible(group)) group.radius = {group.radius.low * factor, group.radius.high * factor};
  }
}

void stretchComponent(Component& component, glm::dvec2 stretch) {
  const double factor = std::min(stretch.x, stretch.y);
  // A frame that is turned, or turns, cannot be stretched more one way than the other.
  const glm::dvec2 inFrame =
      component.angle == 0 && component.motion != Motion::rotate ? stretch : glm::dvec2(factor);
  component.position *= stretch;
  for (glm::dvec2& point : component.points) point *= inFrame;
  component.spacing *= inFrame;
  component.radius *= factor;
  component.thickness *= factor;
  const double alongAxis = glm::length(component.axis * stretch);
  component.stroke = {component.stroke.low * alongAxis, component.stroke.high * alongAxis};
  if (component.motion == Motion::oscillate) component.axis *= stretch;
  if (HistogramSettings& histogram = component.histogram; histogram.quantity <= Quantity::y) {
    const double along = stretch[static_cast<int>(histogram.quantity)];
    histogram.range = {histogram.range.low * along, histogram.range.high * along};
  }
}

// A world grown to hold more of the same balls keeps its speeds, so everything in it takes longer.
void slowDown(Scene& scene, double factor) {
  scene.settings.gravity /= factor;
  scene.view.timeRate *= factor;
  for (Component& component : scene.apparatus.components) {
    component.frequency /= factor;
    component.force *= factor;
    component.mass *= factor * factor;
  }
  for (Emitter& emitter : scene.apparatus.emitters) emitter.rate *= factor;
  for (Group& group : scene.groups) {
    if (group.fixed && group.mass) *group.mass *= factor * factor;
  }
}

// For a scene whose balls all come from emitters: more balls, as much smaller, in the same time.
Scene withEmittedCount(Scene scene, std::uint64_t count) {
  std::uint64_t total = 0;
  for (const Emitter& emitter : scene.apparatus.emitters) total += emitter.count.value_or(0);
  if (total == 0) throw Error("'{}' has a fixed set of balls. Leave out the count", scene.name);
  const double ratio = static_cast<double>(count) / static_cast<double>(total);
  const double shrink = 1 / std::sqrt(std::max(ratio, 1.0));
  for (Emitter& emitter : scene.apparatus.emitters) {
    if (!emitter.count) continue;
    emitter.count = static_cast<std::uint64_t>(std::round(ratio * static_cast<double>(*emitter.count)));
    emitter.rate *= std::max(ratio, 1.0);
    emitter.radius = {emitter.radius.low * shrink, emitter.radius.high * shrink};
  }
  return scene;
}

// Everything but the flexible balls keeps its share of the world.
void resizeWorld(Scene& scene, glm::dvec2 size) {
  const glm::dvec2 stretch = size / scene.settings.size;
  const double factor = std::min(stretch.x, stretch.y);
  scene.settings.size = size;
  for (Component& component : scene.apparatus.components) stretchComponent(component, stretch);
  for (Emitter& emitter : scene.apparatus.emitters)
    emitter.region = {emitter.region.low * stretch, emitter.region.high * stretch};
  for (Source& source : scene.optics.sources) {
    source.position *= stretch;
    source.width *= factor;
  }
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
  if (scaling.count && oldCount == 0 && !scene.apparatus.emitters.empty())
    return withEmittedCount(scene, *scaling.count);
  if (scaling.count && oldCount == 0 && !scene.optics.sources.empty()) {
    scene.optics.setRayCount(*scaling.count);
  } else if (scaling.count) {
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
    const double factor = std::sqrt(flexibleArea(scene) / (packing * scene.settings.area()));
    resizeWorld(scene, scene.settings.size * factor);
    slowDown(scene, std::sqrt(count / oldCount));
  } else if (scene.resize == Resize::balls || (scaling.count && scaling.packing)) {
    // A handful of balls at the scene's own packing would be too large to move.
    if (!askedPacking && count < oldCount) packing *= std::sqrt(count / oldCount);
    scaleRadii(scene, std::sqrt(packing * scene.settings.area() / flexibleArea(scene)));
  }
  return scene;
}

}  // namespace balls
