#pragma once

#include <map>

#include "engine/archive.hpp"
#include "engine/rules/hit_list.hpp"

namespace balls {

/// Where a component stood when it broke, for its shards.
struct Wreck {
  double time = never;
  glm::dvec2 origin{0};
  double angle = 0;
};

/// What the host remembers of the rules, by the indices of their components.
struct RuleLog {
  struct Entry {
    std::uint32_t fired = 0;
    double readyAt = 0;    ///< s
    double setAt = never;  ///< s: when it fired, while the session has yet to carry out its `set`
    bool isRemoved = false;
    Wreck wreck{};
  };

  /// The one whose `set` has been due for longest.
  [[nodiscard]] std::optional<std::size_t> dueToSet() const;
  /// For a new list of components. `heirs` has the new index of each old one that goes on, or SIZE_MAX.
  [[nodiscard]] RuleLog passedOn(std::span<const std::size_t> heirs) const;
  void transfer(const Archive& archive, std::size_t components);

  std::map<std::size_t, Entry> entries;
  std::vector<Hit> pending;  ///< until the epoch ends
};

}  // namespace balls
