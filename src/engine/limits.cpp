#include "engine/limits.hpp"

#include <algorithm>
#include <cmath>

#include "core/parse.hpp"
#include "platform/host.hpp"

namespace balls {
namespace {

// Squares and products of these must stay within single precision.
constexpr float maxSpeed = 1e12F;
constexpr float minMass = 1e-15F;
constexpr float maxMass = 1e15F;
constexpr double minTicksPerRadius = 64;

void requireValidBall(const Settings& settings, const Ball& ball) {
  const double minRadius =
      std::max(settings.size.x, settings.size.y) * minTicksPerRadius / (2.0 * WALL_TICKS);
  const double maxRadius = std::min(settings.size.x, settings.size.y) * 0.500001;
  if (!(ball.radius >= minRadius && ball.radius <= maxRadius)) {
    throw Error(
        "ball {} has radius {}, but a world of {}x{} m takes radii from {:.3g} to {:.3g}. Change it, or "
        "--size",
        ball.id, ball.radius, settings.size.x, settings.size.y, minRadius, maxRadius);
  }
  if (!(ball.mass >= minMass && ball.mass <= maxMass)) {
    throw Error("ball {} has mass {}. Give it one from {} to {}", ball.id, ball.mass, minMass, maxMass);
  }
  for (const float speed : {ball.velocity.x, ball.velocity.y, ball.spin * ball.radius}) {
    if (!(std::abs(speed) <= maxSpeed)) {
      throw Error("ball {} moves or spins at {} m/s. The limit is {}", ball.id, speed, maxSpeed);
    }
  }
  for (int axis = 0; axis < 2; ++axis) {
    const double at = ball.position[axis];
    if (!std::isfinite(at) || (!settings.isPeriodic(axis) && (at < 0 || at > settings.size[axis]))) {
      throw Error("ball {} at ({}, {}) is outside the world, which runs from (0, 0) to ({}, {}). {}", ball.id,
                  ball.position.x, ball.position.y, settings.size.x, settings.size.y,
                  at < 0 ? "Shift the balls so that no x or y is negative" : "Move it, or set --size");
    }
  }
  if (ball.id >= FIRST_OBSTACLE_ID) {
    throw Error("ball id {} is too large. Ids go up to {}", ball.id, FIRST_OBSTACLE_ID - 1);
  }
}

}  // namespace

void requireRoom(const DeviceInfo& device, std::uint64_t count, BallFeatures features) {
  constexpr std::uint64_t contactBytes = CONTACT_SLOTS * sizeof(layout::Contact);
  constexpr std::uint64_t sortBytes = 12 + 16 + 20;  // tickets, bins and tallies, in the sparsest grid
  std::uint64_t copy = sizeof(layout::int2) + sizeof(layout::float2) + sizeof(std::uint32_t);
  if (features.mixed) copy += sizeof(layout::BallProperties);
  if (features.anchored) copy += sizeof(layout::int2);
  if (features.coloured) copy += sizeof(std::uint32_t);
  if (features.contacts)
    copy += sizeof(layout::ContactState) + CONTACT_SLOTS * sizeof(layout::ContactKey) + contactBytes;
  const std::uint64_t onDevice = 2 * copy + sortBytes;
  const std::uint64_t onHost = sizeof(Ball) + sizeof(glm::dvec2) + (device.isGpu ? 0 : onDevice);
  const std::uint64_t largestArray = features.contacts ? contactBytes : sizeof(layout::int2);

  const std::uint64_t most = std::min({device.memoryBytes / onDevice, hostMemory() / onHost,
                                       device.maxBufferBytes / largestArray, maxBalls}) /
                             10 * 9;
  if (count > most) {
    throw Error(
        "{} balls do not fit in memory on {}. At most {} would; ask for fewer, or try another --device",
        withCommas(count), device.name, most);
  }
}

void requireValid(const Settings& settings, std::span<const Ball> balls) {
  double area = 0;
  for (const Ball& ball : balls) {
    requireValidBall(settings, ball);
    area += discArea(ball.radius);
  }
  if (area > settings.area()) {
    throw Error(
        "the balls cover {:.3g} times the world's area, so they cannot all fit. Use smaller radii, or a "
        "larger --size",
        area / settings.area());
  }
}

}  // namespace balls
