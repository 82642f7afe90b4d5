#pragma once

#include <algorithm>
#include <cstdint>

namespace balls {

/// Sorts a vector, and drops its repeats.
void sortUnique(auto& items) {
  std::ranges::sort(items);
  items.erase(std::unique(items.begin(), items.end()), items.end());
}

/// How many of the `sorted` are less than `value`. That is its index, if it is among them.
std::uint32_t rankAmong(const auto& sorted, auto value) {
  return static_cast<std::uint32_t>(std::ranges::lower_bound(sorted, value) - sorted.begin());
}

}  // namespace balls
