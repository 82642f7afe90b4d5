#include "core/random.hpp"

#include <Random123/philox.h>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace balls {

glm::dvec2 Random::uniformPair() {
  const auto bits = r123::Philox2x64()({{counter_++, stream_}}, {{seed_}});
  const auto unit = [](std::uint64_t word) { return (static_cast<double>(word >> 12) + 0.5) * 0x1p-52; };
  return {unit(bits[0]), unit(bits[1])};
}

glm::dvec2 Random::normalPair() {
  const glm::dvec2 u = uniformPair();
  const double angle = 2 * std::numbers::pi * u.y;
  return std::sqrt(-2 * std::log(u.x)) * glm::dvec2(std::cos(angle), std::sin(angle));
}

double drawInLogarithm(double low, double high, Random& random) {
  return low == high ? low : std::min(high, low * std::pow(high / low, random.uniform()));
}

}  // namespace balls
