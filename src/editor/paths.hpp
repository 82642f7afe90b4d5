// Follows a few balls and bodies as the scene plays, and keeps their earlier paths for comparison.
#pragma once

#include <map>

#include "editor/paths/path.hpp"
#include "session/playback.hpp"

namespace balls {

class Paths {
 public:
  static constexpr std::size_t maxBalls = 50, maxBodies = 12;

  Paths() = default;
  Paths(const Paths&) = delete;
  ~Paths() { clear(); }

  /// Once a frame. It follows the `inspected` ball, which it brings up to date, and those that the scene asks
  /// for: all if they are few, and otherwise the selected ones. Until the next call it also looks every few
  /// steps, so that nothing that it measures depends on the frames. The playback must outlive it.
  void follow(Playback& playback, const Items& selection, std::optional<Ball>& inspected);
  void clear();
  void forgetEarlier();

  /// By the ids of their balls.
  [[nodiscard]] const std::map<std::uint32_t, Path>& present() const { return present_; }
  /// By the indices of their components.
  [[nodiscard]] const std::map<std::uint32_t, Path>& ofBodies() const { return ofBodies_; }
  /// The last few that have ended, oldest first, so that one shot can be compared with the next.
  [[nodiscard]] const std::deque<Path>& earlier() const { return earlier_; }
  /// All that have landed, oldest first. One that is repeated counts once.
  [[nodiscard]] std::vector<Shot> shots() const;

 private:
  [[nodiscard]] std::vector<Traveller> travellersIn(const FrameState& frame) const;
  void look();
  void extend(const FrameState& frame, std::span<const Traveller> travellers, std::uint64_t run);
  void keep(const Path& ended);
  /// Takes the strobe's images up to the end of the next step. Returns how many steps may pass unseen.
  std::uint64_t flashAhead();
  void addFlashes(std::span<const Traveller> travellers, double time);

  Playback* playback_ = nullptr;
  Items selection_;
  std::optional<std::uint32_t> inspected_;
  std::optional<double> strobe_;
  std::map<std::uint32_t, Path> present_, ofBodies_;
  std::deque<Path> earlier_;
  std::vector<Shot> earlierShots_;
  std::uint64_t run_ = 0;
};

/// Whether it shows or measures the paths of all that moves.
bool followsPaths(const Scene& scene);

/// Each once, in the order in which they first come.
std::vector<ShotConditions> conditionsOf(std::span<const Shot> shots);

}  // namespace balls
