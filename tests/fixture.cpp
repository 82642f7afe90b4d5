#include "fixture.hpp"

#include <algorithm>
#include <cmath>

#include "io/scene_file.hpp"
#include "setup/start.hpp"

namespace balls::test {

Device& device() {
  // Never destroyed: drivers may unload before static objects do.
  static auto* shared = new Device(chooseDevice());
  return *shared;
}

std::unique_ptr<Simulation> start(const std::string& toml) {
  return startScene(device(), parseScene(toml, "test"));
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

std::pair<Settings, std::vector<Ball>> randomCrowd(std::uint64_t seed) {
  Random random(seed, 0);
  Settings settings{.size = 4.0 + 100.0 * random.uniformPair() * random.uniformPair(),
                    .boundary = static_cast<Boundary>(seed % 4)};
  const double largest = std::min(settings.size.x, settings.size.y) / 4.1;
  const double smallest = std::pow(0.1, random.uniform()) * 0.5;
  std::vector<Ball> balls;
  for (double area = 0; area < 0.6 * settings.area() && balls.size() < 1200;) {
    const double kind = seed % 3 == 0 ? 1 : random.uniform();
    const double radius = std::min(
        largest, smallest * (1 + random.uniform()) * (kind < 0.005 ? 30 : 1) * (kind < 0.04 ? 5 : 1));
    balls.push_back({.position = settings.size * random.uniformPair(), .radius = static_cast<float>(radius)});
    area += discArea(radius);
  }
  return {settings, numbered(balls)};
}

std::vector<Ball> numbered(std::vector<Ball> balls) {
  std::uint32_t id = 0;
  for (Ball& ball : balls) ball.id = id++;
  return balls;
}

}  // namespace balls::test
