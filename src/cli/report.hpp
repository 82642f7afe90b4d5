#pragma once

#include <nlohmann/json.hpp>

#include "engine/schedule.hpp"

namespace balls {

using Json = nlohmann::ordered_json;

/// The keys that every command which simulates reports. docs/usage.md lists them.
Json runReport(Simulation& simulation, const Schedule& schedule);

Json componentReport(const Component& component, std::size_t index, std::uint64_t hits,
                     std::uint64_t absorbed, std::uint64_t detected);
Json histogramReport(const HistogramSettings& settings, const Json& counts, const Json& errors,
                     const Json& below, const Json& above);

/// As JSON, or as a line for each key.
void printReport(const Json& report, bool asJson);

}  // namespace balls
