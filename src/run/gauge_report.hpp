#pragma once

#include "run/report.hpp"

namespace balls {

/// Of the gauges among the instruments. docs/measuring.md lists the keys.
Json gaugeReports(Simulation& simulation, std::span<const Instrument> instruments);

}  // namespace balls
