// Numbers as people write them.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace balls {

/// Such as "175 kJ", "0 m/s" or "12,400 m²". Without a unit, whole numbers keep all their digits.
std::string quantityText(double value, std::string_view unit, int digits = 3);

/// Such as "1 ball" or "2,000 balls".
std::string ballsText(std::uint64_t count);

/// The nearest number with so many significant digits.
double rounded(double value, int digits);

/// The least 1, 2 or 5 times a power of ten that is not below `minimum`.
double roundStep(double minimum);

}  // namespace balls
