// The way that one ball or body has gone, and what can be measured on it.
#pragma once

#include <deque>

#include "editor/paths/flight.hpp"
#include "model/component.hpp"

namespace balls {

/// The last whole turn of a path that has closed.
struct Lap {
  double period = 0;     ///< s
  double semiMajor = 0;  ///< m: the greatest distance from its middle
  bool isCircle = false;
  glm::dvec2 top{0};
};

/// Where it stopped rising.
struct Peak {
  double time = 0;
  glm::dvec2 position{0};
  double height = 0;  ///< m: above where the path began
};

/// One image of a strobe.
struct Flash {
  double time = 0;
  glm::dvec2 position{0};
  double angle = 0;  ///< degrees, of a body
};

/// A ball, or a body as a ball at its centre of mass, whose id is the index of its component.
struct Traveller : Ball {
  glm::dvec2 acceleration{0};
  std::optional<Component> body{};
};

class Path {
 public:
  using Point = PathPoint;

  /// Forgets all that lies after the frame's time, and the oldest points beyond `maxPoints`. An edit begins
  /// it anew.
  void extend(const FrameState& frame, const Traveller& traveller, std::size_t maxPoints);
  void addFlash(const Flash& flash, std::size_t maxFlashes);
  void clearFlashes() { flashes_.clear(); }
  /// As it was at its landing or at the first wall, since what came after would only be clutter.
  [[nodiscard]] Path firstFlight() const;

  [[nodiscard]] const Traveller& ball() const { return ball_; }
  [[nodiscard]] const std::deque<Point>& points() const { return points_; }
  [[nodiscard]] const std::deque<Flash>& flashes() const { return flashes_; }
  [[nodiscard]] const Flight& flight() const { return flight_; }
  /// The highest, or null.
  [[nodiscard]] const Peak* peak() const { return peaks_.empty() ? nullptr : &peaks_.back(); }
  [[nodiscard]] std::optional<Lap> lap() const;
  /// The last point before it met a wall of the world. Its `turn` is the deflection. Null if the ball had
  /// hardly moved by then.
  [[nodiscard]] const Point* flightEnd() const;

 private:
  void forgetAfter(double time);
  void begin(const FrameState& frame, const Point& point);
  void goOn(const FrameState& frame, Point next);
  void append(Point point);
  void notePeak(const Settings& world, const Point& from, const Point& to);

  Traveller ball_;
  glm::dvec2 start_{0};
  std::deque<Point> points_;
  std::deque<Flash> flashes_;
  std::vector<Peak> peaks_;  // each higher than the last
  Flight flight_;
  // The points and the flashes at the landing. A ball that bounces on for long pushes them out of the others.
  std::pair<std::deque<Point>, std::deque<Flash>> flown_;
};

}  // namespace balls
