#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>

namespace balls {

/// Sorts a vector, and drops its repeats.
void sortUnique(auto& items) {
  std::ranges::sort(items);
  items.erase(std::unique(items.begin(), items.end()), items.end());
}

/// Takes the elements with the `sorted` indices out of a vector, in one pass.
void eraseAt(auto& items, const auto& sorted) {
  std::size_t kept = 0;
  for (std::size_t index = 0; index < items.size(); ++index) {
    if (std::ranges::binary_search(sorted, index)) continue;
    if (kept != index) items[kept] = std::move(items[index]);
    ++kept;
  }
  items.resize(kept);
}

/// How many of the `sorted` are less than `value`. That is its index, if it is among them.
std::uint32_t rankAmong(const auto& sorted, auto value) {
  return static_cast<std::uint32_t>(std::ranges::lower_bound(sorted, value) - sorted.begin());
}

/// The same, among distinct ids. Those rise by at least one at a time, which leaves nothing to search where
/// none is missing.
template <typename IdOf = std::identity>
std::uint32_t rankOfId(const auto& sorted, std::uint32_t id, IdOf idOf = {}) {
  if (sorted.empty()) return 0;
  const auto size = std::ssize(sorted);
  const std::int64_t first = std::invoke(idOf, sorted.front()), last = std::invoke(idOf, sorted.back());
  const auto at = [&](std::int64_t rank) { return sorted.begin() + std::clamp<std::int64_t>(rank, 0, size); };
  return static_cast<std::uint32_t>(
      std::ranges::lower_bound(at(size - 1 - (last - id)), at(id - first), id, {}, idOf) - sorted.begin());
}

}  // namespace balls
