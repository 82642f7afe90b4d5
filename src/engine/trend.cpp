#include "engine/trend.hpp"

#include "geometry/primitives.hpp"
#include "geometry/ticks.hpp"
#include "model/scene.hpp"

namespace balls {
namespace {

double radiusOf(const Group& group) {
  return group.listed.empty() ? std::sqrt(group.sizes.radius.low * group.sizes.radius.high)
                              : group.listed.front().radius;
}

std::vector<std::array<double, 5>> growthBetween(std::span<const Component> now,
                                                 std::span<const Component> next, double seconds) {
  if (std::ranges::equal(now, next, {}, &Component::outline, &Component::outline)) return {};
  const std::vector<layout::Primitive> from = primitivesOf(now), to = primitivesOf(next);
  std::vector<std::array<double, 5>> rates;
  for (std::size_t k = 0; k < from.size() && from.size() == to.size(); ++k) {
    const glm::dvec2 a = (toDvec2(to[k].a) - toDvec2(from[k].a)) / seconds,
                     b = (toDvec2(to[k].b) - toDvec2(from[k].b)) / seconds;
    rates.push_back({a.x, a.y, b.x, b.y, (double{to[k].size} - from[k].size) / seconds});
  }
  return rates;
}

}  // namespace

Trend::Trend(const Scene& now, const Scene& next, double time, double duration)
    : start(time),
      seconds(duration),
      wallSpeed((next.settings.size - now.settings.size) / duration *
                glm::dvec2(!now.settings.isPeriodic(0), !now.settings.isPeriodic(1))),
      growth(growthBetween(now.apparatus.components, next.apparatus.components, duration)) {
  const auto add = [&](std::vector<Rate>& rates, std::size_t index, glm::dvec2 place, glm::dvec2 size) {
    if (place != glm::dvec2(0) || size != glm::dvec2(0))
      rates.push_back({static_cast<double>(index), place / duration, size / duration});
  };
  for (std::size_t k = 0; k < now.apparatus.components.size(); ++k) {
    const Component &a = now.apparatus.components[k], &b = next.apparatus.components[k];
    const bool swings = std::holds_alternative<Oscillation>(a.motion);
    add(components, k, swings ? b.position - a.position : b.origin() - a.origin(),
        swings ? b.axis() - a.axis() : glm::dvec2(0));
  }
  for (std::size_t k = 0; k < now.links.size(); ++k) {
    const LinkEnds &a = now.links[k].ends, &b = next.links[k].ends;
    add(links, k, a.anchor && b.anchor ? *b.anchor - *a.anchor : glm::dvec2(0),
        {a.length && b.length ? *b.length - *a.length : 0, 0});
  }
  for (std::size_t k = 0; k < now.groups.size(); ++k)
    swelling.push_back((radiusOf(next.groups[k]) - radiusOf(now.groups[k])) / duration);
  if (std::ranges::count(swelling, 0) == std::ssize(swelling)) swelling.clear();
}

const Trend::Rate* Trend::rateOf(const std::vector<Rate>& rates, std::size_t index) {
  const auto found = std::ranges::lower_bound(rates, static_cast<double>(index), {}, &Rate::index);
  return found != rates.end() && found->index == static_cast<double>(index) ? &*found : nullptr;
}

// The names here are part of the snapshot format.
void Trend::transfer(const Archive& archive) {
  if (archive.isRestoring() ? !archive.has("trend") : empty()) return;
  std::vector<double> numbers{start, seconds, wallSpeed.x, wallSpeed.y};
  archive.fixedRows<double>("trend", numbers);
  std::tie(start, seconds, wallSpeed.x, wallSpeed.y) =
      std::tie(numbers[0], numbers[1], numbers[2], numbers[3]);
  Archive::require(seconds > 0 && std::isfinite(start + seconds + wallSpeed.x + wallSpeed.y), "trend");
  archive.rows<double>("trend_components", components);
  archive.rows<double>("trend_links", links);
  archive.rows<double>("trend_growth", growth);
  archive.rows<double>("trend_swelling", swelling);
}

}  // namespace balls
