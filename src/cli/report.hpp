#pragma once

#include <nlohmann/json.hpp>

#include "rays/histories.hpp"
#include "session/schedule.hpp"

namespace balls {

using Json = nlohmann::ordered_json;

/// The keys that every command which simulates reports. docs/usage.md lists them.
Json runReport(Simulation& simulation, const Schedule& schedule);

Json componentReports(std::span<const Component> components, std::span<const ComponentReading> readings);

/// As JSON, or as a line for each key.
void printReport(const Json& report, bool asJson);

/// With the thousand most frequent, each compared with its count in `other` if that is given.
Json historyReport(const HistoryCounts& counts, const HistoryCounts* other = nullptr);

/// The first rows, and a line for the rest of the `distinct`.
void printHistoryTable(const Json& table, std::size_t distinct);

}  // namespace balls
