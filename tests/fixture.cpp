#include "fixture.hpp"

#include <algorithm>
#include <cmath>

namespace balls::test {

Device& device() {
  // Never destroyed: drivers may unload before static objects do.
  static auto* shared = new Device(chooseDevice());
  return *shared;
}

std::string errorOf(const std::function<void()>& action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

Overlaps bruteForceOverlaps(const Settings& settings, const std::vector<Ball>& balls, double margin) {
  Overlaps overlaps;
  const auto note = [&](std::uint64_t& count, double depth, double radius) {
    if (depth <= margin) return;
    count++;
    overlaps.worst = std::max(overlaps.worst, depth / (2 * radius));
  };
  const auto gap = [&](double apart, double size, bool periodic) {
    return periodic ? std::remainder(apart, size) : apart;
  };
  const bool wrapsX = settings.isPeriodic(0);
  const bool wrapsY = settings.isPeriodic(1);
  for (const Ball* a = balls.data(); a != balls.data() + balls.size(); ++a) {
    for (int axis = 0; axis < 2; ++axis) {
      if (settings.isPeriodic(axis)) continue;
      note(overlaps.withWalls, a->radius - a->position[axis], a->radius);
      note(overlaps.withWalls, a->radius + a->position[axis] - settings.size[axis], a->radius);
    }
    for (const Ball* b = balls.data(); b != a; ++b) {
      const double touching = double{a->radius} + b->radius;
      const double y = gap(a->position.y - b->position.y, settings.size.y, wrapsY);
      if (std::abs(y) > touching - margin) continue;
      const double x = gap(a->position.x - b->position.x, settings.size.x, wrapsX);
      note(overlaps.pairs, touching - std::hypot(x, y), std::min(a->radius, b->radius));
    }
  }
  return overlaps;
}

std::vector<Ball> numbered(std::vector<Ball> balls) {
  std::uint32_t id = 0;
  for (Ball& ball : balls) ball.id = id++;
  return balls;
}

}  // namespace balls::test
