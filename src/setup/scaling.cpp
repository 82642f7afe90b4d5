#include "setup/scaling.hpp"

#include "io/timeline/cues.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/geometric.hpp>

#include "model/matter/references.hpp"
#include "setup/population.hpp"

namespace balls {
namespace {

bool isFlexible(const Group& group) {
  return !group.fixed && group.listed.empty() && group.line.empty();
}

double flexibleArea(const Scene& scene) {
  double area = 0;
  for (std::size_t index = 0; index < scene.groups.size(); ++index) {
    if (isFlexible(scene.groups[index])) area += groupArea(scene, index);
  }
  return area;
}

bool isFlexibleLiquid(const Group& group) {
  return isFlexible(group) && group.isFilled();
}

using Choice = bool (*)(const Group&);

std::uint64_t flexibleCount(const Scene& scene, Choice follows = isFlexible) {
  std::uint64_t count = 0;
  for (const Group& group : scene.groups) count += follows(group) ? group.count : 0;
  return count;
}

// Shares the count among the groups that `follow` it, in their present proportions.
void setCount(Scene& scene, std::uint64_t count, Choice follows = isFlexible) {
  const std::uint64_t flexible = flexibleCount(scene, follows);
  const std::uint64_t fixed = scene.count() - flexible;
  if (count == scene.count()) return;
  if (flexible == 0) throw Error("'{}' has a fixed set of {} balls. Leave out the count", scene.name, fixed);
  if (count < fixed) throw Error("'{}' needs a count of at least {}", scene.name, fixed);
  std::vector<std::uint64_t> counts(scene.groups.size());
  std::ranges::transform(scene.groups, counts.begin(),
                         [&](const Group& group) { return follows(group) ? group.count : 0; });
  counts = apportion(counts, count - fixed);
  for (std::size_t k = 0; k < counts.size(); ++k) {
    if (follows(scene.groups[k])) scene.groups[k].count = counts[k];
  }
}

void scaleRadii(Scene& scene, double factor) {
  const auto multiply = [&](Scene& own) {
    resizeWithPairs(own, [&] {
      for (Group& group : own.groups) {
        if (isFlexible(group)) group.sizes.radius = group.sizes.radius * factor;
      }
    });
  };
  rescaleTimeline(scene, multiply);
  multiply(scene);
}

struct Factors {
  glm::dvec2 stretch{1};
  double slowing = 1;  // a world grown to hold more of the same balls keeps its speeds, so all takes longer
  glm::dvec2 inFrame = stretch;
  double alongAxis = 1;
};

// NOLINTNEXTLINE(misc-no-recursion): tables nest
void scaleFields(const Fields& fields, const Factors& by) {
  const double length = std::min(by.stretch.x, by.stretch.y);
  for (const Field& field : fields) {
    if (field.isAbsent) continue;
    // In the order of Scale. A single number in a frame lies along its y axis.
    using Both = glm::dvec2;
    const Both slowing(by.slowing);
    const std::array factors{Both(1),           by.stretch, Both(by.stretch.x), Both(by.stretch.y),
                             Both(length),      by.inFrame, Both(by.alongAxis), slowing,
                             slowing * slowing, slowing};
    const Both factor = factors.at(static_cast<std::size_t>(field.scale));
    if (const auto* table = std::get_if<Table>(&field.member)) scaleFields(table->fields(), by);
    std::visit(Overloaded{[&](double* value) {
                            *value = field.scale == Scale::over ? *value / factor.y : *value * factor.y;
                          },
                          [&](const Gravity& own) {
                            *own.down /= factor.y;
                            *own.across /= factor.y;
                          },
                          [&](std::vector<double>* values) {
                            for (double& value : *values) value *= factor.y;
                          },
                          [&](Range* range) { *range = *range * factor.y; },
                          [&](glm::dvec2* point) { *point *= factor; },
                          [&](Region* region) {
                            *region = {region->low * factor, region->high * factor};
                          },
                          [&](Points* points) {
                            for (glm::dvec2& point : *points) point *= factor;
                          },
                          [](const auto& /*other*/) {}},
               field.member);
  }
}

// Everything but the flexible balls keeps its share of the world.
void resizeParts(Scene& scene, glm::dvec2 size, double slowing) {
  const Factors by{size / scene.settings.size, slowing};
  const double length = std::min(by.stretch.x, by.stretch.y);
  scene.settings.size = size;
  scaleFields(scene.fields(), by);
  for (Emitter& emitter : scene.apparatus.emitters) scaleFields(emitter.fields(), by);
  for (ForceField& field : scene.apparatus.forceFields) scaleFields(field.fields(), by);
  for (Source& source : scene.optics.sources) scaleFields(source.fields(), by);
  for (Link& link : scene.links) scaleFields(link.fields(), by);
  for (Joint& joint : scene.apparatus.joints) scaleFields(joint.fields(), by);
  for (Instrument& instrument : scene.instruments) scaleFields(instrument.fields(), by);
  for (Component& component : scene.apparatus.components) {
    // A frame that is turned, or turns, cannot be stretched more one way than the other.
    const glm::dvec2 inFrame = component.angle == 0 && !component.turns() ? by.stretch : glm::dvec2(length);
    scaleFields(component.fields(),
                {by.stretch, slowing, inFrame, glm::length(component.axis() * by.stretch)});
  }
  for (Group& group : scene.groups) {
    const BallSizes sizes = group.sizes;
    scaleFields(group.fields(), by);
    if (isFlexible(group)) group.sizes = sizes;
    for (Ball& ball : group.listed) {
      ball.position *= by.stretch;
      if (group.material.liquid) {
        // It keeps its density, and its share of the world.
        ball = ball.withRadius(ball.radius * std::sqrt(by.stretch.x * by.stretch.y));
      } else {
        ball.radius *= static_cast<float>(length);
      }
    }
  }
}

void resizeWorld(Scene& scene, glm::dvec2 size, double slowing) {
  const glm::dvec2 old = scene.settings.size;
  rescaleTimeline(scene, [&](Scene& then) {
    resizeWithPairs(then, [&] {
      resizeParts(then, then.settings.size == old ? size : then.settings.size * size / old, slowing);
    });
  });
  for (Cue& cue : scene.timeline.edit()) scaleFields(cue.fields(), {size / old, slowing});
  resizeWithPairs(scene, [&] { resizeParts(scene, size, slowing); });
}

// More balls, as much smaller, in the same time. Fewer stay as they are, but a liquid keeps its amount and
// its density either way.
void multiplyCount(Emitter& emitter, double ratio) {
  if (emitter.count)
    emitter.count = static_cast<std::uint64_t>(std::round(ratio * static_cast<double>(*emitter.count)));
  const double finer = emitter.material.liquid && ratio > 0 ? ratio : std::max(ratio, 1.0);
  if (emitter.material.liquid && emitter.sizes.mass) *emitter.sizes.mass /= finer;
  emitter.rate *= finer;
  emitter.sizes.radius = emitter.sizes.radius * (1 / std::sqrt(finer));
}

// For a scene whose balls all come from emitters.
Scene withEmittedCount(Scene scene, std::uint64_t count) {
  std::uint64_t total = 0;
  for (const Emitter& emitter : scene.apparatus.emitters) total += emitter.count.value_or(0);
  if (total == 0) throw Error("'{}' has a fixed set of balls. Leave out the count", scene.name);
  const double ratio = static_cast<double>(count) / static_cast<double>(total);
  const auto multiplyEmitted = [&](Scene& own) {
    for (Emitter& emitter : own.apparatus.emitters) {
      if (emitter.count) multiplyCount(emitter, ratio);
    }
  };
  const auto multiply = [&](Scene& own) { resizeWithPairs(own, [&] { multiplyEmitted(own); }); };
  rescaleTimeline(scene, multiply);
  multiply(scene);
  return scene;
}

// A liquid keeps its region, and more balls make it finer. So does what emitters add to it.
Scene withFinerLiquid(Scene scene, const Scaling& scaling) {
  if (scaling.packing || scene.settings.packing)
    throw Error("'{}' has a liquid, which fills its region. Leave out the packing", scene.name);
  const auto countsOverArea = [&] {
    return static_cast<double>(flexibleCount(scene, isFlexibleLiquid)) / scene.settings.area();
  };
  const double before = countsOverArea();
  if (scaling.size) resizeWorld(scene, *scaling.size, 1);
  if (scaling.count) setCount(scene, *scaling.count, isFlexibleLiquid);
  const double ratio = countsOverArea() / before;
  if (ratio == 1 || ratio == 0) return scene;
  const auto refine = [&](Scene& own) {
    for (Emitter& emitter : own.apparatus.emitters) {
      if (emitter.material.liquid) multiplyCount(emitter, ratio);
    }
  };
  rescaleTimeline(scene, refine);
  refine(scene);
  return scene;
}

}  // namespace

Scene scaled(Scene scene, const Scaling& scaling) {
  if (flexibleCount(scene, isFlexibleLiquid) > 0) return withFinerLiquid(std::move(scene), scaling);
  const auto oldCount = static_cast<double>(flexibleCount(scene));
  const double meanArea = flexibleArea(scene) / oldCount;
  const std::optional<double> ownPacking = std::exchange(scene.settings.packing, {});
  const std::optional<double> askedPacking = scaling.packing ? scaling.packing : ownPacking;
  double packing = askedPacking.value_or(meanArea * oldCount / scene.settings.area());
  if (scaling.packing && oldCount == 0)
    throw Error("'{}' has no balls that --packing could change", scene.name);

  if (scaling.size) resizeWorld(scene, *scaling.size, 1);
  if (scaling.count && oldCount == 0 && !scene.apparatus.emitters.empty())
    return withEmittedCount(scene, *scaling.count);
  if (scaling.count && oldCount == 0 && !scene.optics.sources.empty()) {
    scene.optics.setRayCount(*scaling.count);
  } else if (scaling.count) {
    setCount(scene, *scaling.count);
  } else if (scene.settings.resize != Resize::balls && scaling.size && oldCount > 0) {
    const double fitting = std::round(packing * scene.settings.area() / meanArea);
    if (fitting > maxBalls)
      throw Error("that --size would take {:g} balls. Give a count, or a smaller size", fitting);
    setCount(scene, scene.count() - flexibleCount(scene) + static_cast<std::uint64_t>(fitting));
  }
  const auto count = static_cast<double>(flexibleCount(scene));
  if (count == 0 || (count == oldCount && !askedPacking && !scaling.size)) return scene;

  if (scene.settings.resize != Resize::balls && !scaling.size) {
    const double factor = std::sqrt(flexibleArea(scene) / (packing * scene.settings.area()));
    resizeWorld(scene, scene.settings.size * factor,
                scene.settings.resize == Resize::world ? std::sqrt(count / oldCount) : 1);
  } else if (scene.settings.resize == Resize::balls || (scaling.count && scaling.packing)) {
    // A handful of balls at the scene's own packing would be too large to move.
    if (!askedPacking && count < oldCount) packing *= std::sqrt(count / oldCount);
    scaleRadii(scene, std::sqrt(packing * scene.settings.area() / flexibleArea(scene)));
  }
  return scene;
}

}  // namespace balls
