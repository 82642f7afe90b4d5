#include "engine/colliders/hit_rules.hpp"

#include <map>

namespace balls {
namespace {

std::uint32_t paintOf(const HitRule& rule) {
  return rule.isRainbow ? RAINBOW : rule.colour;
}

// Without limits of its own, a ball could become so small or fast that time all but
// stopped.
layout::HitRule ruleRow(const Settings& settings, const Component& component, const HitRule& rule) {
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

// The part of its rule that the laws carry out.
HitRule ruleAtHit(const Component& component) {
  return isFiredByHost(component) ? HitRule{.minSpeed = component.onHit->minSpeed}
                                  : component.onHit.value_or(HitRule());
}

}  // namespace

bool isFiredByHost(const Component& component) {
  const std::optional<HitRule>& rule = component.onHit;
  return rule && (component.firesOnLeaving() || rule->wait > 0 || rule->spawn || rule->teleport ||
                  rule->reachesOut());
}

layout::HitRule effectsOf(const Settings& settings, const Component& component) {
  return ruleRow(settings, component, component.onHit.value_or(HitRule()));
}

HitRules::HitRules(Device& device, const Settings& settings, std::span<const Component> components)
    : components_(components.size()) {
  if (std::ranges::all_of(components, [](const Component& own) { return !own.onHit && own.tune.empty(); }))
    return;
  std::vector<layout::HitRule> rows;
  std::map<std::array<std::string_view, 3>, std::uint32_t> firstOfTune;
  for (const Component& component : components) {
    const auto index = static_cast<std::uint32_t>(rows.size());
    layout::HitRule& row = rows.emplace_back(ruleRow(settings, component, ruleAtHit(component)));
    // Those of one name play one tune together, unless their hits count towards a break.
    const Tune& tune = component.tune;
    row.counter =
        component.name.empty() || tune.empty() || row.breaksAfter > 0
            ? index
            : firstOfTune.try_emplace({component.name, tune.notes, tune.scale}, index).first->second;
    row.watches = component.enabled && component.firesOnLeaving() ? 1 : 0;
    row.lists = isFiredByHost(component) && !component.firesOnLeaving() ? FOR_RULE : 0;
    anyForHost_ |= isFiredByHost(component);
    const HitRule rule = component.onHit.value_or(HitRule());
    resizeBalls_ |= rule.resizes();
    changeBalls_ |= rule.resizes() || rule.paints();
    mayBreak_ |= row.breaksAfter > 0;
    if (rule.spawn) maxSpawning_ = std::max(maxSpawning_, rule.maxBalls);
    if (rule.split) maxBalls_ = std::min(maxBalls_, rule.maxBalls);
  }
  rows_ = Buffer(device, rows);
}

std::vector<std::uint32_t> HitRules::hits() const {
  std::vector<std::uint32_t> all(components_);
  const std::vector<layout::HitRule> rows = rows_.read();
  std::ranges::transform(rows, all.begin(),
                         [&](const layout::HitRule& row) { return rows[row.counter].hits; });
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
      all[index] = kept + (tune.empty() ? 0 : (all[index] - kept) % tune.chords().size());
  }
  setHits(all);
}

void HitRules::repaint(std::span<const Component> components) const {
  std::vector<layout::HitRule> rows = rows_.read();
  for (std::size_t index = 0; index < rows.size(); ++index)
    rows[index].colour = paintOf(ruleAtHit(components[index]));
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

void HitRules::rest(std::size_t index, double until) const {
  if (empty()) return;
  layout::HitRule row = rows_.get(index);
  row.readyAt = static_cast<float>(until);
  if (until == never) row.watches = 0;
  rows_.set(index, row);
}

void HitRules::rank(Device& device, const std::vector<std::size_t>& finishes) {
  if (finishes == ranked_) return;
  if (empty()) rows_ = Buffer<layout::HitRule>(device, components_);
  std::vector<layout::HitRule> rows = rows_.read();
  for (const std::size_t index : std::exchange(ranked_, finishes)) rows[index].lists &= ~FOR_RANKING;
  for (const std::size_t index : finishes) rows[index].lists |= FOR_RANKING;
  rows_.write(rows);
}

// The name here is part of the snapshot format.
void HitRules::transfer(const Archive& archive) const {
  if (empty()) return;
  std::vector<std::uint32_t> all = hits();
  archive.fixedRows<std::uint32_t>("rule_hits", all);
  if (archive.isRestoring()) setHits(all);
}

}  // namespace balls
