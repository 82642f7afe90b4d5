#pragma once

#include <functional>

#include "engine/archive.hpp"
#include "geometry/obstacles.hpp"
#include "model/apparatus.hpp"

namespace balls {

/// Makes the emitters' balls as they fall due. One that finds no free place is counted as blocked instead.
class Emitters {
 public:
  /// The balls that reach into a region; only their positions and radii matter.
  using Search = std::function<std::vector<Ball>(const Region&)>;

  /// Of those that have balls left.
  struct Outlook {
    double topSpeed = 0;
    double nextDue = never;           ///< s
    double shortestInterval = never;  ///< s, between two balls of one emitter
    double slack = never;             ///< s: for which balls may wait, and then still find room all at once
  };

  /// Throws Error if their balls would not be valid.
  Emitters(const Settings& settings, const Apparatus& apparatus);

  /// Carries on at `time` from those at the same places in the list of `old`.
  void inherit(const Emitters& old, double time);
  void setSeed(std::uint64_t seed) { settings_.seed = seed; }
  /// Takes the colours of a list that differs in nothing else, and returns whether it is such a one.
  bool repaint(const std::vector<Emitter>& emitters) {
    const bool isAlike = differOnlyInColour(emitters_, emitters);
    if (isAlike) emitters_ = emitters;
    return isAlike;
  }

  [[nodiscard]] const std::vector<Emitter>& list() const { return emitters_; }
  /// Emitters that would go on from `time` as these will.
  [[nodiscard]] std::vector<Emitter> restarting(double time) const;
  /// The smallest and the largest ball that each can make.
  [[nodiscard]] std::vector<Ball> extremes() const;
  [[nodiscard]] Outlook outlook() const;
  [[nodiscard]] std::uint64_t blocked() const { return blocked_; }

  /// About how many will be made by `time`, even if none leaves its region.
  [[nodiscard]] std::uint64_t expectedBy(double time) const;

  void avoid(std::span<const Component> components);
  /// Where those components are now.
  void follow(std::span<const Component> standing);

  /// The balls due by `time`, without ids. Each has the index of its emitter for a group. One that comes
  /// alone has flown since it was due, as far as it had room, in the gravity that the world has now.
  std::vector<Ball> emit(const Settings& world, double time, double lastStep, const Search& search);

  void transfer(const Archive& archive);

 private:
  struct Progress {
    std::uint64_t due = 0;  // made or blocked
    std::uint64_t made = 0;
  };

  [[nodiscard]] std::uint64_t remaining(std::size_t index) const;

  Settings settings_;
  std::vector<Emitter> emitters_;
  std::vector<Progress> progress_;
  std::vector<std::uint64_t> waiting_;  // for each, the number of the ball whose size has yet to find room
  std::optional<Obstacles> obstacles_;
  std::uint64_t blocked_ = 0;
};

}  // namespace balls
