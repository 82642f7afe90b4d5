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

// Both axes at once, with one division and no branch that is hard to foresee. What rounding leaves in doubt
// goes the plain way.
void Ticks::toMetres(std::span<const layout::int2> points, std::span<glm::dvec2> metres) const {
  using Pair = double __attribute__((vector_size(16)));
  constexpr double rounder = 0x1p52, doubt = 1e-4;
  const Pair tick{x_.tick, y_.tick}, half{x_.span / 2, y_.span / 2}, coarse{x_.decimalScale, y_.decimalScale};
  const Pair fine = 10 * coarse, coarseTicks = 1 / (coarse * tick), inside = (half - 1) * (half - 1);
  for (std::size_t k = 0; k < points.size(); ++k) {
    const Pair ticks{static_cast<double>(points[k].x), static_cast<double>(points[k].y)},
        exact = (ticks + half) * tick;
    const Pair miss = ((exact * coarse + rounder) - rounder - exact * coarse) * coarseTicks,
               excess = miss * miss - 0.25;
    const Pair scale = excess > 0 ? fine : coarse, digits = (exact * scale + rounder) - rounder;
    const Pair rest = digits - exact * scale, rounded = digits / scale;
    const auto isSure =
        (excess * excess > doubt * doubt) & (rest * rest < 0.25 - doubt) & (ticks * ticks < inside);
    metres[k] = (isSure[0] & isSure[1]) != 0 ? glm::dvec2(rounded[0], rounded[1]) : toMetres(points[k]);
  }
}

}  // namespace balls
