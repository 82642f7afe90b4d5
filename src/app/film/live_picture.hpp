#pragma once

#include "app/workspace.hpp"
#include "session/rehearsal.hpp"

namespace balls {

/// Rehearses a scene that has a picture, between frames, before the window plays it.
class LivePicture {
 public:
  /// Spends about `budget` seconds on that. Returns whether the scene may play.
  bool prepare(Workspace& space, Buffer<std::uint32_t>& tints, double budget);

 private:
  std::optional<Rehearsal> rehearsal_;
  std::pair<std::uint64_t, std::string> picture_;  // with its document
  std::uint64_t revision_ = 0;
};

}  // namespace balls
