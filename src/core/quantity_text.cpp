#include "core/quantity_text.hpp"

#include <array>
#include <cmath>

#include "core/parse.hpp"

namespace balls {

std::string ballsText(std::uint64_t count) {
  return withCommas(count) + (count == 1 ? " ball" : " balls");
}

double rounded(double value, int digits) {
  return toNumber(fmt::format("{:.{}g}", value, digits)).value_or(value) + 0.0;
}

double roundStep(double minimum) {
  const double power = std::pow(10.0, std::floor(std::log10(minimum)));
  const double ratio = minimum / power;
  return rounded(power * (ratio <= 1 ? 1 : ratio <= 2 ? 2 : ratio <= 5 ? 5 : 10), 1);
}

std::string quantityText(double value, std::string_view unit, int digits) {
  if (!std::isfinite(value)) return "–";
  if (!unit.empty() || value != std::floor(value)) value = rounded(value, digits);
  constexpr std::array prefixes{"p", "n", "µ", "m", "", "k", "M", "G", "T"};
  const bool takesPrefix = unit == "J" || unit == "N" || unit == "N/m" ||
                           ((unit == "m" || unit == "m/s" || unit == "s") && std::abs(value) < 1);
  const double step = value == 0 ? 0 : std::floor(std::log10(std::abs(value)) / 3);
  std::string_view prefix;
  if (takesPrefix && std::abs(step) <= 4 && (step != -1 || std::abs(value) < 0.01)) {
    prefix = prefixes.at(static_cast<std::size_t>(step + 4));
    value = rounded(value / std::pow(1000.0, step), digits);
  }
  const double size = std::abs(value);
  const std::string number = size >= 1000 && size < 1e12 && size == std::floor(size)
                                 ? withCommas(static_cast<std::uint64_t>(size))
                                 : fmt::format("{:.{}g}", size, std::max(digits, 3));
  const bool isJoined = unit.empty() || unit == "°" || unit == "×";
  return fmt::format("{}{}{}{}{}", value < 0 ? "−" : "", number, isJoined ? "" : " ", prefix, unit);
}

}  // namespace balls
