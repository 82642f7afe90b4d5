#pragma once

#include "compute/buffer.hpp"
#include "engine/frame_state.hpp"

namespace balls {

struct PickedBall : Ball {
  glm::vec2 resultant{0};  ///< N: the force of its lasting contacts
};

/// Reads a few balls out of many, in one launch and one transfer.
class BallPicker {
 public:
  /// Those with these ids, and those whose centres lie in the region, in order of id. Nothing if there are
  /// more than `maximum`.
  std::optional<std::vector<PickedBall>> pick(const FrameState& frame, std::vector<std::uint32_t> ids,
                                              const Region& region, std::uint32_t maximum);
  /// Those of them that are still there.
  std::vector<PickedBall> pick(const FrameState& frame, const std::vector<std::uint32_t>& ids) {
    if (ids.empty()) return {};
    return pick(frame, ids, {}, static_cast<std::uint32_t>(ids.size())).value_or(std::vector<PickedBall>());
  }

 private:
  Buffer<std::uint32_t> ids_;
  Buffer<layout::PickedBall> picked_;
};

}  // namespace balls
