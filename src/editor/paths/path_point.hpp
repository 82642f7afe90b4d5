#pragma once

#include "model/plane.hpp"

namespace balls {

struct PathPoint {
  /// From the point before: along a curve, by a bounce or a leap in time, or across a periodic edge.
  enum class Way { smooth, abrupt, wrapped };

  double time = 0;
  glm::dvec2 position{0}, velocity{0}, acceleration{0};
  double turn = 0;  ///< degrees, anticlockwise: of the velocity, in all since the path began
  Way way = Way::smooth;
  bool hasMetWall = false;  ///< one of the world's, by now

  /// What `turn` would be at this velocity.
  [[nodiscard]] double turnAt(glm::dvec2 later) const {
    if (velocity == glm::dvec2(0) || later == glm::dvec2(0)) return turn;
    return turn + directionOf({glm::dot(velocity, later), cross(velocity, later)});
  }

  /// So many seconds later, if its acceleration stays.
  [[nodiscard]] PathPoint after(double seconds) const { return along(seconds, acceleration / 2.0, {}); }

  /// A share of the way to another, on Hermite's cubic, which has the positions and the velocities of both.
  [[nodiscard]] PathPoint towards(const PathPoint& to, double share) const {
    const double seconds = to.time - time;
    const glm::dvec2 mean = (to.position - position) / seconds;
    return along(share * seconds, (3.0 * mean - 2.0 * velocity - to.velocity) / seconds,
                 (velocity + to.velocity - 2.0 * mean) / (seconds * seconds));
  }

 private:
  [[nodiscard]] PathPoint along(double t, glm::dvec2 second, glm::dvec2 third) const {
    PathPoint point = *this;
    point.way = Way::smooth;
    point.time += t;
    point.position += t * (velocity + t * (second + t * third));
    point.velocity += t * (2.0 * second + 3 * t * third);
    point.turn = turnAt(point.velocity);
    return point;
  }
};

/// The place between `low` and `high` where something begins to hold.
inline double firstWhere(double low, double high, const auto& holds) {
  for (int halving = 0; halving < 40; ++halving) {
    const double middle = (low + high) / 2;
    (holds(middle) ? high : low) = middle;
  }
  return high;
}

}  // namespace balls
