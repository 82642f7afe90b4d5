#pragma once

#include "engine/archive.hpp"
#include "engine/frame_state.hpp"

namespace balls {

/// How each ball started, and the balls that rules have spawned and that wait for room to start likewise.
class Nursery {
 public:
  [[nodiscard]] std::size_t waiting() const { return parents_.size(); }

  /// Before steps: notes how the balls start that it has not yet seen.
  void prepare(const FrameState& frame);
  /// Asks for one like the ball with this id.
  void expect(std::uint32_t parent) { parents_.push_back(parent); }
  /// Between two epochs: adds those that there is room for, oldest first. Returns whether there were any.
  bool deliver(System& system);

  void transfer(const Archive& archive);

 private:
  /// Null if it was never seen.
  [[nodiscard]] const Ball* startOf(std::uint32_t id) const;
  void noteNewBalls(const FrameState& frame);
  void forgetGoneBalls(const FrameState& frame);

  std::vector<Ball> starts_;  // in order of id
  std::uint32_t nextId_ = 0;  // all balls below it have been seen
  std::vector<std::uint32_t> parents_;
};

}  // namespace balls
