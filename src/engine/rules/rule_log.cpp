#include "engine/rules/rule_log.hpp"

#include <array>

namespace balls {

std::optional<std::size_t> RuleLog::dueToSet() const {
  const auto first = std::ranges::min_element(entries, {}, [](const auto& own) { return own.second.setAt; });
  return first == entries.end() || first->second.setAt == never ? std::nullopt : std::optional(first->first);
}

RuleLog RuleLog::passedOn(std::span<const std::size_t> heirs) const {
  RuleLog next;
  for (const auto& [index, entry] : entries) {
    if (heirs[index] != SIZE_MAX) next.entries[heirs[index]] = entry;
  }
  for (const Hit& hit : pending) {
    if (heirs[hit.component] != SIZE_MAX)
      next.pending.emplace_back(hit).component = static_cast<std::uint32_t>(heirs[hit.component]);
  }
  return next;
}

// The names here are part of the snapshot format. A snapshot has them only where they hold something.
void RuleLog::transfer(const Archive& archive, std::size_t components) {
  std::vector<std::array<double, 9>> entryRows;
  std::vector<std::array<double, 4>> hitRows;
  entryRows.reserve(entries.size());
  hitRows.reserve(pending.size());
  for (const auto& [index, own] : entries)
    entryRows.push_back({static_cast<double>(index), static_cast<double>(own.fired), own.readyAt, own.setAt,
                         own.isRemoved ? 1.0 : 0.0, own.wreck.time, own.wreck.origin.x, own.wreck.origin.y,
                         own.wreck.angle});
  for (const Hit& own : pending)
    hitRows.push_back(
        {static_cast<double>(own.component), static_cast<double>(own.id), own.time, own.normal});
  archive.rowsIfAny<double>("rule_log", entryRows);
  archive.rowsIfAny<double>("rule_pending", hitRows);
  if (!archive.isRestoring()) return;

  *this = {};
  for (const auto& [index, fired, readyAt, setAt, isRemoved, time, x, y, angle] : entryRows) {
    Archive::require(std::isfinite(readyAt + x + y + angle) && !std::isnan(setAt + time), "rule_log");
    entries[Archive::indexBelow(index, components, "rule_log")] = {
        Archive::indexBelow(fired, UINT32_MAX, "rule_log"),
        readyAt,
        setAt,
        isRemoved != 0,
        {time, {x, y}, angle}};
  }
  for (const auto& [component, id, time, normal] : hitRows) {
    Archive::require(std::isfinite(time) && std::abs(normal) < 4, "rule_pending");
    pending.push_back({time, Archive::indexBelow(id, UINT32_MAX, "rule_pending"),
                       Archive::indexBelow(component, components, "rule_pending"), FOR_RULE,
                       static_cast<float>(normal)});
  }
}

}  // namespace balls
