#pragma once

#include <nlohmann/json.hpp>

#include "physics/schedule.hpp"

namespace balls {

using Json = nlohmann::ordered_json;

/// The keys that every command which simulates reports. docs/usage.md lists them.
Json runReport(Simulation& simulation, const Schedule& schedule);

/// As JSON, or as a line for each key.
void printReport(const Json& report, bool asJson);

}  // namespace balls
