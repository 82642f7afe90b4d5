#include "app/race/name_tags.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace balls {
namespace {

constexpr std::size_t spotsInRing = 8, spotCount = 5 * spotsInRing;

// The first ring touches the ball. Each of the others is a line further up or down.
Region boxAt(const NameTags::Tag& tag, std::size_t spot, const Region& stage) {
  static constexpr std::array<glm::dvec2, spotsInRing> ways{
      {{0, -1}, {1, -0.7}, {-1, -0.7}, {1, 0}, {-1, 0}, {0, 1}, {1, 0.7}, {-1, 0.7}}};
  const glm::dvec2 way = ways.at(spot % spotsInRing), half = tag.size / 2.0;
  const std::size_t ring = spot / spotsInRing;
  const double out = 1.15 * tag.size.y * static_cast<double>(ring);
  const glm::dvec2 middle = tag.ball + way * (tag.radius + half + 0.2 * tag.size.y) +
                            (way.y == 0 ? way : glm::dvec2(0, glm::sign(way.y))) * out;
  const glm::dvec2 within = glm::max(glm::min(middle, stage.high - half), stage.low + half);
  return {within - half, within + half};
}

bool boxesMeet(const Region& a, const Region& b) {
  return a.low.x < b.high.x && b.low.x < a.high.x && a.low.y < b.high.y && b.low.y < a.high.y;
}

}  // namespace

std::vector<std::optional<glm::dvec2>> NameTags::arrange(std::span<const Tag> tags, const Region& stage,
                                                         std::vector<Region> taken, double elapsed) {
  constexpr double glide = 0.05;  // s
  for (const Tag& tag : tags) taken.push_back({tag.ball - 0.8 * tag.radius, tag.ball + 0.8 * tag.radius});
  const std::map<std::uint32_t, Kept> before = std::exchange(kept_, {});
  std::vector<std::optional<glm::dvec2>> middles;
  for (const Tag& tag : tags) {
    const auto isFree = [&](std::size_t spot, double margin) {
      const Region box = boxAt(tag, spot, stage).grown(margin);
      return std::ranges::none_of(taken, [&](const Region& other) { return boxesMeet(box, other); });
    };
    const auto last = before.find(tag.id);
    const bool canStay = last != before.end() && isFree(last->second.spot, 0);
    // One that could stay moves only for a better ring, or for the best spot, and only with room to spare.
    const std::size_t end =
        canStay ? std::max<std::size_t>(last->second.spot / spotsInRing * spotsInRing, 1) : spotCount;
    std::size_t spot = 0;
    while (spot < end && !isFree(spot, canStay ? 0.18 * tag.size.y : 0)) ++spot;
    if (spot == end && canStay) spot = last->second.spot;
    if (spot == spotCount) {
      middles.emplace_back();
      continue;
    }
    glm::dvec2 offset = taken.emplace_back(boxAt(tag, spot, stage)).centre() - tag.ball;
    if (last != before.end() && elapsed > 0)
      offset = glm::mix(offset, last->second.offset, std::exp(-elapsed / glide));
    kept_[tag.id] = {spot, offset};
    middles.emplace_back(tag.ball + offset);
  }
  return middles;
}

}  // namespace balls
