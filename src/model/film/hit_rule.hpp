#pragma once

#include <optional>

#include "model/field.hpp"

namespace balls {

/// What happens when a ball hits a component, or passes one that it does not bounce off.
struct HitRule {
  double grow = 1;
  bool split = false;
  double speedUp = 1;
  std::uint32_t colour = 0;
  bool isRainbow = false;
  std::optional<std::uint32_t> breaksAfter{};
  double minSpeed = 0;
  std::optional<double> largest{}, smallest{}, fastest{};
  std::uint32_t maxBalls = 10'000;

  Fields fields();

  [[nodiscard]] bool resizes() const { return grow != 1 || split; }
  [[nodiscard]] bool paints() const { return colour != 0 || isRainbow; }

  bool operator==(const HitRule&) const = default;
};

}  // namespace balls
