#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <numbers>
#include "layouts/balls.h"

namespace balls {

/// The most balls in one simulation, on any device.
inline constexpr std::uint64_t maxBalls = 2'000'000'000;

using layout::uint, layout::ushort;

/// One disc, in metres, kilograms and seconds. The origin is lower left and y is up.
struct Ball {
  glm::dvec2 position{0};
  glm::vec2 velocity{0};
  float radius = 0.5F;
  float mass = 1;
  float spin = 0;        ///< rad/s, anticlockwise
  std::uint32_t id = 0;  ///< permanent, and unique within a simulation
#define AS_MEMBER(Type, name, key, Number, feature) Type key = 0;
  BALL_EXTRAS(AS_MEMBER)
#undef AS_MEMBER

  /// At the same density.
  [[nodiscard]] Ball withRadius(double wanted) const {
    Ball other = *this;
    other.radius = static_cast<float>(wanted);
    other.mass = static_cast<float>(mass * (wanted / radius) * (wanted / radius));
    return other;
  }

  bool operator==(const Ball&) const = default;
};

/// Ball::group, which stops counting at its greatest value.
constexpr std::uint16_t groupIndex(std::size_t index) {
  return index < UINT16_MAX ? static_cast<std::uint16_t>(index) : UINT16_MAX;
}

constexpr double discArea(double radius) {
  return std::numbers::pi * radius * radius;
}

}  // namespace balls
