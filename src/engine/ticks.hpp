#pragma once

#include "core/settings.hpp"
#include "kernels/layout.h"

namespace balls {

inline layout::float2 toFloat2(glm::dvec2 v) {
  return {static_cast<float>(v.x), static_cast<float>(v.y)};
}

/// Converts between metres and the device's integer positions (see kernels/layout.h).
class Ticks {
 public:
  explicit Ticks(const Settings& settings);

  /// A point outside the world wraps round a periodic axis, and stops at a wall.
  [[nodiscard]] layout::int2 fromMetres(glm::dvec2 position) const;
  /// Gives a short decimal that fromMetres() turns back into the same ticks, so 0.1 stays 0.1. A centre that
  /// an impact has left beyond a wall, until the next step rewinds it, is put on the wall.
  [[nodiscard]] glm::dvec2 toMetres(layout::int2 position) const;

  [[nodiscard]] glm::dvec2 metresPerTick() const { return {x_.tick, y_.tick}; }
  [[nodiscard]] std::uint32_t walls() const {
    return (x_.periodic ? 0 : WALLS_X) | (y_.periodic ? 0 : WALLS_Y);
  }

 private:
  struct Axis {
    Axis(double size, bool isPeriodic);
    [[nodiscard]] std::int32_t fromMetres(double position) const;
    [[nodiscard]] double toMetres(std::int32_t ticks) const;

    bool periodic;
    double span;  // in ticks
    double tick;
    double decimalScale;  // the power of ten whose inverse is just coarser than a tick
  };

  Axis x_;
  Axis y_;
};

}  // namespace balls
