#include "geometry/ticks.hpp"

#include <algorithm>
#include <cmath>

namespace balls {

Ticks::Axis::Axis(double size, bool isPeriodic)
    : periodic(isPeriodic),
      span(periodic ? 0x1p32 : 2.0 * WALL_TICKS),
      tick(size / span),
      decimalScale(std::pow(10.0, std::floor(-std::log10(tick)))) {}

std::int32_t Ticks::Axis::fromMetres(double position) const {
  double ticks = std::round(position / tick);
  ticks = periodic ? ticks - span * std::floor(ticks / span) : std::clamp(ticks, 0.0, span - 1);
  return static_cast<std::int32_t>(ticks - span / 2);
}

double Ticks::Axis::toMetres(std::int32_t ticks) const {
  if (!periodic) ticks = std::clamp(ticks, -WALL_TICKS, WALL_TICKS - 1);
  const double exact = (ticks + span / 2) * tick;
  for (const double scale : {decimalScale, 10 * decimalScale}) {
    const double rounded = std::round(exact * scale) / scale;
    if (fromMetres(rounded) == ticks) return rounded;
  }
  return exact;
}

}  // namespace balls
