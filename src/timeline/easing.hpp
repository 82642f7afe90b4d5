#pragma once

#include <map>

#include "io/timeline/blend.hpp"
#include "model/scene.hpp"

namespace balls {

/// The gradual part of one entry, apart from the view. It goes in ticks that depend on the entry alone, so a
/// run is the same however it is shown. Through a tick a key has the value of its middle; but whatever has a
/// place or a size has that of its start, and the speed that takes it to the next, so that it does work.
class Easing {
 public:
  /// Of an entry that has fallen due. Takes from its `set` the keys that can change gradually.
  Easing(Cue& cue, const Scene& scene, double now);

  [[nodiscard]] bool isOver() const { return keys_.empty() || tick_ > ticks_; }
  [[nodiscard]] double nextTime() const { return isOver() ? never : timeOf(tick_); }
  [[nodiscard]] bool changesMotion() const { return !std::ranges::all_of(keys_, isOfLook, &Key::key); }
  /// Others may be easing other elements of the same keys.
  Assignments takeTick(Scene scene, const std::map<std::size_t, Easing>& all);
  /// Whether any of its keys changes by a Trend.
  [[nodiscard]] bool hasTrend() const {
    return !isOver() && std::ranges::count(keys_, Drive::trend, &Key::drive) > 0;
  }
  /// The values of those.
  [[nodiscard]] Assignments trendingAt(Scene scene, double time) const;
  /// Leaves alone from now on what these keys reach. Returns what stops the motion that it has given them.
  Assignments yield(Scene scene, const Assignments& others);

  /// What puts back the motions that it gives to components.
  [[nodiscard]] const Assignments& undoing() const { return undoing_; }
  /// Adds what is left to do, to an entry with the same times.
  void describeRest(Cue& cue) const;

 private:
  enum class Drive { none, trend, glide, turn };
  struct Key {
    std::string key, parent;
    Blend blend;
    Drive drive;
    std::vector<std::string> element;

    [[nodiscard]] bool hasMotion() const { return drive >= Drive::glide; }
    [[nodiscard]] std::pair<std::string, std::string> stop() const;
  };

  [[nodiscard]] double timeOf(std::uint32_t tick) const {
    return at_ + over_ * (static_cast<double>(tick) / ticks_);
  }

  [[nodiscard]] double shareAt(double time) const {
    return time >= timeOf(ticks_) ? 1 : eased(ease_, (time - at_) / over_);
  }
  void drive(const Key& own, const std::vector<double>& present, double now,
             const std::map<std::size_t, Easing>& all, Assignments& values) const;

  double at_, over_;
  Ease ease_;
  std::uint32_t ticks_, tick_ = 0;
  std::vector<Key> keys_;
  Assignments undoing_;
};

}  // namespace balls
