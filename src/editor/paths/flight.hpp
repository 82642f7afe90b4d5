// A ball's way through the air, from where its path begins to where it first comes down.
#pragma once

#include "editor/paths/path_point.hpp"
#include "engine/frame_state.hpp"

namespace balls {

/// All but the angle that decides a range, rounded so that two shots can be alike.
struct ShotConditions {
  double speed = 0;    ///< m/s
  double gravity = 0;  ///< m/s²
  double height = 0;   ///< m: of the ball's lowest point
  double drag = 0;     ///< m/s²: at that speed through still air
  double wind = 0;     ///< m/s

  bool operator==(const ShotConditions&) const = default;
};

struct Shot {
  ShotConditions conditions{};
  double angle = 0;    ///< degrees above the level
  double range = 0;    ///< m, along the level
  double seconds = 0;  ///< in the air
  PathPoint launch{}, landing{};
};

class Flight {
 public:
  /// One that is over before it has begun.
  Flight() = default;
  /// So is this, with no gravity or for a ball that is tied.
  Flight(const FrameState& frame, const Ball& ball, const PathPoint& launch);

  /// For each stretch of the path in turn. Returns whether the ball has landed in it.
  bool follow(const FrameState& frame, double radius, const PathPoint& from, const PathPoint& to);
  void forgetAfter(double time);

  [[nodiscard]] bool isInAir() const { return end_ == never; }
  /// Null until it has landed on the floor or on a component, and if it has struck anything else first.
  [[nodiscard]] const Shot* shot() const { return hasLanded_ ? &shot_ : nullptr; }

 private:
  Shot shot_;
  double end_ = -never;  // s: when it was first seen to be over
  bool hasLanded_ = false;
};

}  // namespace balls
