#include "engine/limits.hpp"

#include <algorithm>
#include <cmath>

#include "core/parse.hpp"
#include "engine/emitters.hpp"
#include "layouts/contacts.h"
#include "platform/host.hpp"

namespace balls {
namespace {

// Squares and products of speeds and masses must stay within single precision.
constexpr float maxSpeed = 1e12F;
constexpr double minTicksPerRadius = 64;

void requireSpeedInRange(float speed, const auto& idOfBall) {
  if (!(std::abs(speed) <= maxSpeed))
    throw Error("ball {} moves or spins at {} m/s. The limit is {}", idOfBall(), speed, maxSpeed);
}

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
  if (!(ball.mass >= massRange.low && ball.mass <= massRange.high)) {
    throw Error("ball {} has mass {}. Give it one from {:g} to {:g}", ball.id, ball.mass, massRange.low,
                massRange.high);
  }
  if (!(std::abs(ball.charge) <= anyNumber.high))
    throw Error("ball {} has charge {}. Give it one within ±{:g}", ball.id, ball.charge, anyNumber.high);
  for (const float speed : {ball.velocity.x, ball.velocity.y, ball.spin * ball.radius})
    requireSpeedInRange(speed, [&] { return ball.id; });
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

constexpr std::uint64_t keptPairs = 4;     // for each ball, the lists have room for so many
constexpr std::uint64_t forceBytes = 160;  // a usual list of neighbours, or a node and three constraints

constexpr std::uint64_t liquidBytes = 130;  // a longer list, and two shores

}  // namespace

bool needsContacts(const Settings& settings) {
  return settings.restitution < 1 || settings.friction > 0 || settings.staticFriction > 0 ||
         settings.rollingResistance > 0 || settings.stiffness;
}

std::uint64_t deviceBytesPerBall(BallFeatures features) {
  constexpr std::uint64_t sortBytes = 4 + 2 * 8;  // an id, and up to two bins
  constexpr std::uint64_t keptBytes =
      sizeof(layout::uint2) + 2 * (sizeof(layout::StoredContact) + sizeof(layout::ContactLink));
  constexpr std::uint64_t gasBytes = 14;  // the places for a third of a touch, and for the leftovers
  std::uint64_t bytes = sortBytes + (features.contacts ? keptPairs * keptBytes : gasBytes) +
                        (features.hasForces ? forceBytes : 0) + (features.hasLiquid ? liquidBytes : 0);
  BallBuffers::forEach(features, [&]<typename T>(Buffer<T> BallBuffers::*, const char*, auto, bool isNeeded) {
    bytes += isNeeded ? 2 * sizeof(T) : 0;
  });
  return bytes;
}

void requireRoomToEmit(const FrameState& frame, const Emitters& sources, double time) {
  if (const std::uint64_t more = sources.expectedBy(time); more > 0)
    inContext("with what the emitters make",
              [&] { requireRoom(frame.device().info(), frame.count() + more, frame.store().features()); });
}

void requireRoom(const DeviceInfo& device, std::uint64_t count, BallFeatures features) {
  const std::uint64_t onDevice = deviceBytesPerBall(features);
  const std::uint64_t onHost = sizeof(Ball) + sizeof(glm::dvec2) + (device.usesHostMemory ? onDevice : 0);
  const std::uint64_t largestArray = features.hasForces  ? forceBytes
                                     : features.contacts ? keptPairs * sizeof(layout::StoredContact)
                                                         : sizeof(layout::int2);

  const std::uint64_t maximum = std::min({device.memoryBytes / onDevice, hostMemory() / onHost,
                                          device.maxBufferBytes / largestArray, maxBalls}) /
                                10 * 9;
  if (count > maximum) {
    throw Error(
        "{} balls do not fit in memory on {}. At most {} would; ask for fewer, or try another --device",
        withCommas(count), device.name, maximum);
  }
}

void requireValid(const FrameState& frame, std::span<const glm::vec2> velocities) {
  for (std::size_t k = 0; k < velocities.size(); ++k) {
    for (const float speed : {velocities[k].x, velocities[k].y})
      requireSpeedInRange(speed, [&] { return frame.balls().at(k).id; });
  }
}

void requireValid(const Settings& settings, std::span<const Ball> balls) {
  double area = 0;
  for (const Ball& ball : balls) {
    requireValidBall(settings, ball);
    area += discArea(ball.radius);
  }
  // A liquid may fill the world, and be a little compressed.
  if (area > 1.02 * settings.area()) {
    throw Error(
        "the balls cover {:.3g} times the world's area, so they cannot all fit. Use smaller radii, or a "
        "larger --size",
        area / settings.area());
  }
}

}  // namespace balls
