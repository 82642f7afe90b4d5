// Results as JSON, which `--json` prints and the library hands over.
#pragma once

#include <nlohmann/json.hpp>

#include "model/instrument.hpp"
#include "model/provenance.hpp"
#include "rays/histories.hpp"
#include "session/schedule.hpp"

namespace balls {

class Session;

using Json = nlohmann::ordered_json;

/// Text that is not UTF-8 is mended.
std::string jsonText(const Json& value, int indent = 2);

Json provenanceReport(const Provenance& provenance);

/// The keys that every command which simulates reports. docs/usage.md lists them.
Json runReport(Simulation& simulation, const Schedule& schedule, const std::string& scene,
               std::span<const Instrument> instruments = {});
/// With its gauges and its rankings.
Json runReport(const Session& session);

Json componentReports(std::span<const Component> components, std::span<const ComponentReading> readings);

/// With the thousand most frequent, each compared with its count in `other` if that is given.
Json historyReport(const HistoryCounts& counts, const HistoryCounts* other = nullptr);

}  // namespace balls
