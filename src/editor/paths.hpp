// The ways that a few balls have gone, and what can be measured on them.
#pragma once

#include <deque>
#include <map>

#include "engine/measure/queries.hpp"

namespace balls {

/// The last whole turn of a path that has closed.
struct Lap {
  double period = 0;     ///< s
  double semiMajor = 0;  ///< m: the greatest distance from its middle
  bool isCircle = false;
  glm::dvec2 top{0};
};

class Path {
 public:
  struct Point {
    /// From the point before: along a curve, by a bounce or a leap in time, or across a periodic edge.
    enum class Way { smooth, abrupt, wrapped };

    double time = 0;
    glm::dvec2 position{0}, velocity{0};
    double turn = 0;  ///< degrees, anticlockwise: of the velocity, in all since the path began
    Way way = Way::smooth;
    bool hasMetWall = false;  ///< one of the world's, by now
  };

  /// Forgets any points that lie after `time`, and the oldest beyond `maxPoints`. An edit begins it anew.
  void extend(const Ball& ball, double time, const Settings& world, std::size_t maxPoints);

  [[nodiscard]] const Ball& ball() const { return ball_; }
  [[nodiscard]] const std::deque<Point>& points() const { return points_; }
  [[nodiscard]] const std::optional<Lap>& lap() const { return lap_; }
  /// The last point before it met a wall of the world. Its `turn` is the deflection. Null if the ball had
  /// hardly moved by then.
  [[nodiscard]] const Point* flightEnd() const;

 private:
  void append(Point point);
  [[nodiscard]] std::optional<Lap> findLap() const;

  Ball ball_;
  std::deque<Point> points_;
  std::optional<Lap> lap_;
};

class Paths {
 public:
  static constexpr std::size_t maxBalls = 50;

  /// Extends the paths of these balls, and ends all others. `run` differs once the scene has started again.
  void follow(const FrameState& frame, std::span<const PickedBall> balls, std::uint64_t run);
  void clear() { *this = {}; }
  void forgetEarlier() { earlier_.clear(); }

  /// By the ids of their balls.
  [[nodiscard]] const std::map<std::uint32_t, Path>& present() const { return present_; }
  /// The last few that have ended, oldest first, so that one shot can be compared with the next.
  [[nodiscard]] const std::deque<Path>& earlier() const { return earlier_; }

 private:
  std::map<std::uint32_t, Path> present_;
  std::deque<Path> earlier_;
  std::uint64_t run_ = 0;
};

}  // namespace balls
