#pragma once

#include <span>

#include "layouts/balls.h"
#include "model/settings.hpp"

namespace balls {

inline layout::float2 toFloat2(glm::dvec2 v) {
  return {static_cast<float>(v.x), static_cast<float>(v.y)};
}

inline glm::dvec2 toDvec2(layout::float2 v) {
  return {v.x, v.y};
}

inline layout::float4 toFloat4(double x, double y, double z, double w) {
  return {static_cast<float>(x), static_cast<float>(y), static_cast<float>(z), static_cast<float>(w)};
}

/// Converts between metres and the device's integer positions (see kernels/layouts/balls.h).
class Ticks {
 public:
  explicit Ticks(const Settings& world)
      : x_(world.size.x, world.isPeriodic(0)), y_(world.size.y, world.isPeriodic(1)) {}

  /// A point outside the world wraps round a periodic axis, and stops at a wall.
  [[nodiscard]] layout::int2 fromMetres(glm::dvec2 at) const {
    return {x_.fromMetres(at.x), y_.fromMetres(at.y)};
  }
  /// Gives a short decimal that fromMetres() turns back into the same ticks, so 0.1 stays 0.1. A centre that
  /// an impact has left beyond a wall, until the next step rewinds it, is put on the wall.
  [[nodiscard]] glm::dvec2 toMetres(layout::int2 at) const { return {x_.toMetres(at.x), y_.toMetres(at.y)}; }
  /// The same for many, several times as fast.
  void toMetres(std::span<const layout::int2> points, std::span<glm::dvec2> metres) const;

  /// As in kernels/balls.h: these two stop at no wall.
  [[nodiscard]] layout::int2 shifted(layout::int2 from, glm::dvec2 metres) const {
    return {static_cast<std::int32_t>(from.x + std::llround(metres.x / x_.tick)),
            static_cast<std::int32_t>(from.y + std::llround(metres.y / y_.tick))};
  }
  [[nodiscard]] glm::dvec2 separation(layout::int2 from, layout::int2 to) const {
    return glm::dvec2(glm::ivec2(glm::uvec2(to.x, to.y) - glm::uvec2(from.x, from.y))) * metresPerTick();
  }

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
