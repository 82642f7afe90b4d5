// The units that the columns of a table may be in.
#pragma once

#include <optional>
#include <string_view>

namespace balls {

/// How many of the SI unit `own` make one `unit`, as 0.01 for "cm/s" and "m/s". None unless it is a known
/// unit of the same quantity.
std::optional<double> unitFactor(std::string_view unit, std::string_view own);

/// Whether it is a known unit of any quantity.
bool isKnownUnit(std::string_view unit);

}  // namespace balls
