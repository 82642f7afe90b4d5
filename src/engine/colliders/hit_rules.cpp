#include "engine/colliders/hit_rules.hpp"

namespace balls {
namespace {

std::uint32_t paintOf(const HitRule& rule) {
  return rule.isRainbow ? RAINBOW : rule.colour;
}

// Without limits of its own, a ball could become so small or fast that time all but
// stopped.
layout::HitRule ruleRow(const Settings& settings, const Component& component) {
  const HitRule rule = component.onHit.value_or(HitRule());
  const double side = std::min(settings.size.x, settings.size.y);
  const double finest = 1e-6 * std::max(settings.size.x, settings.size.y);
  return {.isActive = component.onHit || !component.tune.empty() ? 1U : 0U,
          .playsNotes = component.tune.empty() ? 0U : 1U,
          .minSpeed = static_cast<float>(rule.minSpeed),
          .grow = static_cast<float>(rule.grow),
          .largest = static_cast<float>(rule.largest.value_or(side)),
          .smallest = static_cast<float>(std::max(rule.smallest.value_or(side / 500), finest)),
          .splits = rule.split ? 1U : 0U,
          .speedUp = static_cast<float>(rule.speedUp),
          .fastest = static_cast<float>(rule.fastest.value_or(20 * side)),
          .colour = paintOf(rule),
          .breaksAfter = rule.breaksAfter.value_or(0)};
}

}  // namespace

HitRules::HitRules(Device& device, const Settings& settings, std::span<const Component> components)
    : components_(components.size()) {
  if (std::ranges::all_of(components, [](const Component& own) { return !own.onHit && own.tune.empty(); }))
    return;
  std::vector<layout::HitRule> rows;
  for (const Component& component : components) {
    rows.push_back(ruleRow(settings, component));
    const HitRule rule = component.onHit.value_or(HitRule());
    resizeBalls_ |= rule.resizes();
    changeBalls_ |= rule.resizes() || rule.paints();
    mayBreak_ |= rule.breaksAfter.has_value();
    if (rule.split) maxBalls_ = std::min(maxBalls_, rule.maxBalls);
  }
  rows_ = Buffer(device, rows);
}

std::vector<std::uint32_t> HitRules::hits() const {
  std::vector<std::uint32_t> all(components_);
  std::ranges::transform(rows_.read(), all.begin(), &layout::HitRule::hits);
  return all;
}

void HitRules::setHits(std::span<const std::uint32_t> hits) const {
  std::vector<layout::HitRule> rows = rows_.read();
  for (std::size_t index = 0; index < rows.size(); ++index) rows[index].hits = hits[index];
  rows_.write(rows);
}

void HitRules::windBack(std::span<const Component> components) const {
  constexpr std::uint32_t kept = 1 << 30;
  std::vector<std::uint32_t> all = hits();
  for (std::size_t index = 0; index < all.size(); ++index) {
    const Tune& tune = components[index].tune;
    if (all[index] > kept)
      all[index] = kept + (tune.empty() ? 0 : (all[index] - kept) % tune.pitches().size());
  }
  setHits(all);
}

void HitRules::repaint(std::span<const Component> components) const {
  std::vector<layout::HitRule> rows = rows_.read();
  for (std::size_t index = 0; index < rows.size(); ++index)
    rows[index].colour = paintOf(components[index].onHit.value_or(HitRule()));
  rows_.write(rows);
}

std::vector<std::size_t> HitRules::broken() const {
  std::vector<std::size_t> indices;
  for (std::size_t index = 0; const layout::HitRule& row : rows_.read(mayBreak_ ? rows_.size() : 0)) {
    if (row.breaksAfter > 0 && row.hits >= row.breaksAfter) indices.push_back(index);
    ++index;
  }
  return indices;
}

// The name here is part of the snapshot format.
void HitRules::transfer(const Archive& archive) const {
  if (empty()) return;
  std::vector<std::uint32_t> all = hits();
  archive.fixedRows<std::uint32_t>("rule_hits", all);
  if (archive.isRestoring()) setHits(all);
}

}  // namespace balls
