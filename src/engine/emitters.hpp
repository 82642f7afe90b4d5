#pragma once

#include <functional>

#include "engine/archive.hpp"
#include "engine/colliders/obstacles.hpp"

namespace balls {

/// Makes the emitters' balls as they fall due. One that finds no free place is not made, and is counted as
/// blocked.
class Emitters {
 public:
  /// The balls that reach into a region; only their positions and radii matter.
  using Search = std::function<std::vector<Ball>(const Region&)>;

  Emitters(const Settings& settings, const Apparatus& apparatus);

  [[nodiscard]] const std::vector<Emitter>& list() const { return emitters_; }
  /// The smallest and the largest ball that each can make.
  [[nodiscard]] std::vector<Ball> extremes() const;
  [[nodiscard]] double topSpeed() const;
  /// When the next ball is due; infinite if none is.
  [[nodiscard]] double nextDue() const;
  [[nodiscard]] std::uint64_t blocked() const { return blocked_; }

  /// The shortest time between two of any one's balls; infinite if none has any left.
  [[nodiscard]] double shortestInterval() const;

  void avoid(std::span<const Component> components);
  /// Where those components are now.
  void follow(std::span<const Component> standing);

  /// The balls due by `time`, without ids.
  std::vector<Ball> emit(double time, const Search& search);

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
  std::optional<Obstacles> obstacles_;
  std::uint64_t blocked_ = 0;
};

}  // namespace balls
