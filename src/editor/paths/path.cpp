#include "editor/paths/path.hpp"

namespace balls {
namespace {

// In degrees: the turn from one point to the next, which makes a circle good to 0.03%.
constexpr double finestTurn = 3;

// Along an arc of 60°, the mean of the two velocities falls short of the chord by 9%.
PathPoint::Way wayBetween(const PathPoint& from, const PathPoint& to, const Settings& world) {
  const glm::dvec2 chord = to.position - from.position;
  if (world.shortestWay(chord) != chord) return PathPoint::Way::wrapped;
  const glm::dvec2 expected = (from.velocity + to.velocity) * ((to.time - from.time) / 2);
  const bool isSmooth =
      std::abs(to.turn - from.turn) < 60 && glm::distance(chord, expected) <= 0.1 * glm::length(chord);
  return isSmooth ? PathPoint::Way::smooth : PathPoint::Way::abrupt;
}

// Whether it was about to reach a wall, and has since lost its speed towards that.
bool meetsWall(const PathPoint& from, const PathPoint& to, double radius, const Settings& world) {
  const glm::dvec2 ahead = from.position + from.velocity * (1.5 * (to.time - from.time));
  return std::ranges::any_of(std::array{0, 1}, [&](int axis) {
    const double speed = from.velocity[axis];
    const bool reaches = speed < 0 ? ahead[axis] < radius : ahead[axis] > world.size[axis] - radius;
    return !world.isPeriodic(axis) && reaches && to.velocity[axis] * speed < speed * speed / 2;
  });
}

}  // namespace

// A straight stretch needs only its ends, and so does a rest.
void Path::append(Point point) {
  if (points_.size() > 1) {
    const Point &last = points_.back(), &before = points_[points_.size() - 2];
    const bool isStraight = point.way == Point::Way::smooth && last.way == Point::Way::smooth &&
                            std::abs(point.turn - before.turn) < finestTurn;
    const bool rests =
        glm::distance(before.position, last.position) + glm::distance(last.position, point.position) <
        1e-3 * ball_.radius;
    if ((isStraight || rests) && point.hasMetWall == last.hasMetWall) points_.pop_back();
  }
  points_.push_back(point);
}

void Path::forgetAfter(double time) {
  const auto cut = [&](auto& list) {
    while (!list.empty() && list.back().time > time) list.pop_back();
  };
  cut(points_);
  cut(flashes_);
  cut(peaks_);
  flight_.forgetAfter(time);
}

void Path::begin(const FrameState& frame, const Point& point) {
  start_ = point.position;
  points_ = {point};
  flashes_.clear();
  peaks_.clear();
  flight_ = ball_.body ? Flight() : Flight(frame, ball_, point);
}

void Path::goOn(const FrameState& frame, Point next) {
  const Settings& world = frame.settings();
  const Point last = points_.back();
  next.turn = last.turnAt(next.velocity);
  next.hasMetWall = last.hasMetWall || meetsWall(last, next, ball_.radius, world);
  next.way = next.hasMetWall != last.hasMetWall ? Point::Way::abrupt : wayBetween(last, next, world);
  if (flight_.follow(frame, ball_.radius, last, next)) {
    const Point& landing = flight_.shot()->landing;
    notePeak(world, last, landing);
    if (landing.time < next.time) append(landing);
    flown_ = {points_, flashes_};
    next.way = Point::Way::abrupt;
  }
  notePeak(world, last, next);
  const int parts =
      next.way == Point::Way::smooth ? static_cast<int>(std::abs(next.turn - last.turn) / finestTurn) + 1 : 1;
  for (int part = 1; part < parts; ++part) append(last.towards(next, 1.0 * part / parts));
  append(next);
}

void Path::notePeak(const Settings& world, const Point& from, const Point& to) {
  const glm::dvec2 up = world.upwards();
  const auto falls = [&](const Point& point) { return glm::dot(point.velocity, up) <= 0; };
  if (world.gravityMagnitude() == 0 || falls(from) || !falls(to) || to.way == Point::Way::wrapped) return;
  const double steepest =
      std::max({world.gravityMagnitude(), glm::length(from.acceleration), glm::length(to.acceleration)});
  if (glm::distance(from.velocity, to.velocity) > 2 * steepest * (to.time - from.time)) return;  // a bounce
  const Point top =
      from.towards(to, firstWhere(0, 1, [&](double share) { return falls(from.towards(to, share)); }));
  const double height = glm::dot(top.position - start_, up);
  // The later swings of a pendulum reach the same height, and must not make the mark jump about.
  if (height > (peaks_.empty() ? 0.05 * ball_.radius : 1.005 * peaks_.back().height))
    peaks_.push_back({top.time, top.position, height});
}

void Path::extend(const FrameState& frame, const Traveller& traveller, std::size_t maxPoints) {
  ball_ = traveller;
  const Point next{frame.time(), ball_.position, ball_.velocity, ball_.acceleration};
  forgetAfter(next.time);
  if (!points_.empty() && points_.back().time < next.time) {
    goOn(frame, next);
  } else if (points_.size() < 2 || points_.back().position != next.position ||
             points_.back().velocity != next.velocity) {
    begin(frame, next);
  }
  while (points_.size() > maxPoints) points_.pop_front();
}

void Path::addFlash(const Flash& flash, std::size_t maxFlashes) {
  if (!flashes_.empty()) {
    const Flash& last = flashes_.back();
    const bool rests = glm::distance(last.position, flash.position) < 1e-3 * ball_.radius &&
                       std::abs(last.angle - flash.angle) < 0.1;
    if (last.time >= flash.time || rests) return;
  }
  flashes_.push_back(flash);
  while (flashes_.size() > maxFlashes) flashes_.pop_front();
}

Path Path::firstFlight() const {
  Path first = *this;
  double until = never;
  if (const Shot* shot = flight_.shot()) {
    std::tie(first.points_, first.flashes_) = flown_;
    until = shot->landing.time;
  } else if (const Point* end = flightEnd()) {
    until = end->time;
  }
  first.forgetAfter(until);
  first.flight_ = flight_;
  first.flown_ = {};
  return first;
}

// On an orbit or a circle, the velocity turns once in each period, whatever is at the centre.
std::optional<Lap> Path::lap() const {
  const Point& last = points_.back();
  Points round;
  for (std::size_t k = points_.size() - 1; k > 0 && points_[k].way == Point::Way::smooth; --k) {
    const Point &from = points_[k - 1], &to = points_[k];
    round.push_back(to.position);
    const double beyond = std::abs(last.turn - from.turn) - 360;
    if (beyond < 0) continue;
    const Point start = from.towards(to, beyond / std::abs(to.turn - from.turn));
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

const PathPoint* Path::flightEnd() const {
  const auto end = std::ranges::find(points_, true, &Point::hasMetWall);
  const bool hasMoved = std::any_of(points_.begin(), end, [&](const Point& point) {
    return glm::distance(point.position, points_.front().position) > 2 * ball_.radius;
  });
  return hasMoved ? &*std::prev(end) : nullptr;
}

}  // namespace balls
