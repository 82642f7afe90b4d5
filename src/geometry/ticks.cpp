#include "geometry/ticks.hpp"

#include <algorithm>
#include <array>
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
  // Millions are read at a time, so this has no call and no branch that is hard to foresee.
  const auto nearest = [](double positive) {
    return static_cast<double>(static_cast<std::int64_t>(positive + 0.5));  // NOLINT(*-incorrect-roundings)
  };
  const double index = ticks + span / 2, exact = index * tick, last = periodic ? span : span - 1;
  const auto rounded = [&](double scale) { return nearest(exact * scale) / scale; };
  const auto isSame = [&](double metres) { return std::min(nearest(metres / tick), last) == index; };
  const std::array choices{rounded(10 * decimalScale), rounded(decimalScale)};
  const double shortest = choices[static_cast<std::size_t>(isSame(choices[1]))];
  return isSame(shortest) ? shortest : exact;
}

}  // namespace balls
