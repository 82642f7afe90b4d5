#include "editor/paths.hpp"

namespace balls {
namespace {

using Point = Path::Point;

// In degrees: the turn from one point to the next, which makes a circle good to 0.03%.
constexpr double finestTurn = 3;

double turnBetween(glm::dvec2 before, glm::dvec2 after) {
  if (before == glm::dvec2(0) || after == glm::dvec2(0)) return 0;
  return directionOf({glm::dot(before, after), cross(before, after)});
}

// Along an arc of 60°, the mean of the two velocities falls short of the chord by 9%.
Point::Way wayBetween(const Point& from, const Point& to, const Settings& world) {
  const glm::dvec2 chord = to.position - from.position;
  if (world.shortestWay(chord) != chord) return Point::Way::wrapped;
  const glm::dvec2 expected = (from.velocity + to.velocity) * ((to.time - from.time) / 2);
  const bool isSmooth =
      std::abs(to.turn - from.turn) < 60 && glm::distance(chord, expected) <= 0.1 * glm::length(chord);
  return isSmooth ? Point::Way::smooth : Point::Way::abrupt;
}

// Whether it was about to reach a wall, and has since lost its speed towards that.
bool meetsWall(const Point& from, const Point& to, double radius, const Settings& world) {
  const glm::dvec2 ahead = from.position + from.velocity * (1.5 * (to.time - from.time));
  return std::ranges::any_of(std::array{0, 1}, [&](int axis) {
    const double speed = from.velocity[axis];
    const bool reaches = speed < 0 ? ahead[axis] < radius : ahead[axis] > world.size[axis] - radius;
    return !world.isPeriodic(axis) && reaches && to.velocity[axis] * speed < speed * speed / 2;
  });
}

// On Hermite's cubic, which has the positions and the velocities of both.
Point between(const Point& from, const Point& to, double share) {
  const double seconds = to.time - from.time;
  const glm::dvec2 mean = (to.position - from.position) / seconds;
  const glm::dvec2 second = 3.0 * mean - 2.0 * from.velocity - to.velocity,
                   third = from.velocity + to.velocity - 2.0 * mean;
  Point point = from;
  point.way = Point::Way::smooth;
  point.time += share * seconds;
  point.position += share * seconds * (from.velocity + share * (second + share * third));
  point.velocity += share * (2.0 * second + 3 * share * third);
  point.turn += turnBetween(from.velocity, point.velocity);
  return point;
}

}  // namespace

// A straight stretch needs only its ends.
void Path::append(Point point) {
  const std::size_t count = points_.size();
  if (count > 1 && point.way == Point::Way::smooth && points_.back().way == Point::Way::smooth &&
      point.hasMetWall == points_.back().hasMetWall &&
      std::abs(point.turn - points_[count - 2].turn) < finestTurn)
    points_.pop_back();
  points_.push_back(point);
}

void Path::extend(const Ball& ball, double time, const Settings& world, std::size_t maxPoints) {
  ball_ = ball;
  Point next{time, ball.position, ball.velocity};
  while (!points_.empty() && points_.back().time > time) points_.pop_back();
  if (!points_.empty() && points_.back().time == time) {
    if (points_.back().position != next.position || points_.back().velocity != next.velocity)
      points_ = {next};
  } else if (points_.empty()) {
    points_ = {next};
  } else {
    const Point last = points_.back();
    next.turn = last.turn + turnBetween(last.velocity, next.velocity);
    next.hasMetWall = last.hasMetWall || meetsWall(last, next, ball.radius, world);
    next.way = next.hasMetWall != last.hasMetWall ? Point::Way::abrupt : wayBetween(last, next, world);
    const int parts = next.way == Point::Way::smooth
                          ? static_cast<int>(std::abs(next.turn - last.turn) / finestTurn) + 1
                          : 1;
    for (int part = 1; part < parts; ++part) append(between(last, next, 1.0 * part / parts));
    append(next);
  }
  while (points_.size() > maxPoints) points_.pop_front();
  lap_ = findLap();
}

// On an orbit or a circle, the velocity turns once in each period, whatever is at the centre.
std::optional<Lap> Path::findLap() const {
  const Point& last = points_.back();
  Points round;
  for (std::size_t k = points_.size() - 1; k > 0 && points_[k].way == Point::Way::smooth; --k) {
    const Point &from = points_[k - 1], &to = points_[k];
    round.push_back(to.position);
    const double beyond = std::abs(last.turn - from.turn) - 360;
    if (beyond < 0) continue;
    const Point start = between(from, to, beyond / std::abs(to.turn - from.turn));
    const Region bounds = Region::around(round);
    Range reach{never, 0};
    for (const glm::dvec2 point : round) {
      const double distance = glm::distance(point, bounds.centre());
      reach = {std::min(reach.low, distance), std::max(reach.high, distance)};
    }
    // Neither a spiral counts, nor the wobble of a sun.
    if (glm::distance(start.position, last.position) > 0.1 * reach.high || reach.high < ball_.radius / 2)
      return {};
    return Lap{last.time - start.time,
               reach.high,
               reach.low > 0.99 * reach.high,
               {bounds.centre().x, bounds.high.y}};
  }
  return {};
}

const Point* Path::flightEnd() const {
  const auto end = std::ranges::find(points_, true, &Point::hasMetWall);
  const bool hasMoved = std::any_of(points_.begin(), end, [&](const Point& point) {
    return glm::distance(point.position, points_.front().position) > 2 * ball_.radius;
  });
  return hasMoved ? &*std::prev(end) : nullptr;
}

void Paths::follow(const FrameState& frame, std::span<const PickedBall> balls, std::uint64_t run) {
  // All the points are drawn in every frame. One lap takes up to 240.
  constexpr std::size_t maxEarlier = 12, pointsInAll = 8000, mostPoints = 1500, leastPoints = 300;
  const bool isNewRun = std::exchange(run_, run) != run;
  std::erase_if(present_, [&](const auto& own) {
    const auto& [id, path] = own;
    if (!isNewRun && std::ranges::find(balls, id, &Ball::id) != balls.end()) return false;
    const bool liesAhead = !isNewRun && path.points().front().time > frame.time();
    if (!liesAhead && path.flightEnd() != nullptr) earlier_.push_back(path);
    return true;
  });
  while (earlier_.size() > maxEarlier) earlier_.pop_front();
  for (const Ball& ball : balls)
    present_[ball.id].extend(ball, frame.time(), frame.settings(),
                             std::clamp(pointsInAll / balls.size(), leastPoints, mostPoints));
}

}  // namespace balls
