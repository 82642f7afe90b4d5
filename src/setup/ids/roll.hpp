// Which ball an id means. Ids count through the groups, so they shift when a group's count changes.
#pragma once

#include <map>

#include "model/scene.hpp"

namespace balls {

/// Of each group's balls, as a scene starts.
std::vector<std::uint32_t> firstIdsOf(const Scene& scene);

/// The balls of some groups, which must outlive it. Listed ones go by their own ids: see numberListedBalls().
class Roll {
 public:
  Roll(const std::vector<Group>& groups, std::vector<std::uint32_t> firstIds);
  explicit Roll(const Scene& scene) : Roll(scene.groups, firstIdsOf(scene)) {}

  /// A ball's group, and its place there.
  [[nodiscard]] std::optional<std::pair<std::size_t, std::size_t>> find(std::uint32_t id) const;
  /// Its id once the groups have become those of `next`, or NO_BALL. The last of a group stays the last, as
  /// at the end of a chain.
  [[nodiscard]] std::uint32_t idIn(const Roll& next, std::uint32_t id) const;

 private:
  const std::vector<Group>* groups_;
  std::vector<std::uint32_t> firstIds_;
  std::map<std::uint32_t, std::pair<std::size_t, std::size_t>> listed_;
};

}  // namespace balls
