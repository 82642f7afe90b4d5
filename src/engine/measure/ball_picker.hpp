#pragma once

#include "engine/system.hpp"

namespace balls {

struct PickedBall : Ball {
  glm::vec2 support{0};  ///< N: the force of its lasting contacts
};

/// Reads a few balls out of many, in one launch and one transfer.
class BallPicker {
 public:
  /// Those with these ids, and those whose centres lie in the region, in order of id. Nothing if there are
  /// more than `most`.
  std::optional<std::vector<PickedBall>> pick(const System& system, std::vector<std::uint32_t> ids,
                                              const Region& region, std::uint32_t most);
  /// Those of them that are still there.
  std::vector<PickedBall> pick(const System& system, const std::vector<std::uint32_t>& ids) {
    if (ids.empty()) return {};
    return pick(system, ids, {}, static_cast<std::uint32_t>(ids.size())).value_or(std::vector<PickedBall>());
  }

 private:
  Buffer<std::uint32_t> ids_;
  Buffer<layout::PickedBall> picked_;
};

}  // namespace balls
