#pragma once

#include "io/timeline/blend.hpp"
#include "model/scene.hpp"

namespace balls {

/// The gradual part of one entry, apart from the view. It goes in ticks that depend on the entry alone, so a
/// run is the same however it is shown. Through a tick a key has the value of its middle; but a component
/// that is moved or turned has the speed that takes it to the next, so that it pushes balls.
class Easing {
 public:
  /// Of an entry that has fallen due. Takes from its `set` the keys that can change gradually.
  Easing(Cue& cue, const Scene& scene, double now);

  [[nodiscard]] bool isOver() const { return keys_.empty() || tick_ > ticks_; }
  [[nodiscard]] double nextTime() const { return isOver() ? never : timeOf(tick_); }
  Assignments takeTick(Scene scene);
  /// Leaves alone from now on what these keys reach. Returns what stops the motion that it has given them.
  Assignments yield(Scene scene, const Assignments& others);

  /// What puts its keys back.
  [[nodiscard]] const Assignments& undoing() const { return undoing_; }
  /// Adds what is left to do, to an entry with the same times.
  void describeRest(Cue& cue) const;

 private:
  enum class Drive { none, glide, turn };
  struct Key {
    std::string key, parent;
    Blend blend;
    Drive drive;

    [[nodiscard]] std::pair<std::string, std::string> stop() const;
  };

  [[nodiscard]] double timeOf(std::uint32_t tick) const {
    return at_ + over_ * (static_cast<double>(tick) / ticks_);
  }

  double at_, over_;
  Ease ease_;
  std::uint32_t ticks_, tick_ = 0;
  std::vector<Key> keys_;
  Assignments undoing_;
};

}  // namespace balls
