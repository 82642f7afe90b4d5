#include "run/gauge_report.hpp"

#include "engine/measure/gauge.hpp"

namespace balls {
namespace {

Json stressReport(Stress stress) {
  return {{"xx", stress.x}, {"yy", stress.y}, {"xy", stress.z}};
}

Json readingReport(const GaugeReading& own) {
  return {{"count", own.count},
          {"density", own.density},
          {"packing", own.packing},
          {"velocity", {own.velocity.x, own.velocity.y}},
          {"temperature", own.temperature},
          {"pressure", own.pressure()},
          {"stress", stressReport(own.stress())},
          {"kinetic_stress", stressReport(own.kinetic)},
          {"contact_stress", stressReport(own.contacts)},
          {"impact_stress", stressReport(own.impacts)},
          {"attraction_stress", stressReport(own.attraction)}};
}

// The keys of a reading, each with a list of its values in the bins.
Json profileReport(const GaugeProfile& profile, Instrument::Profile along) {
  const int axis = along == Instrument::Profile::x ? 0 : 1;
  Json report = {{"axis", Instrument::profileNames.at(static_cast<std::size_t>(along))},
                 {"edges", Json::array({profile.whole.region.low[axis]})}};
  for (const GaugeReading& bin : profile.bins) {
    report["edges"].push_back(bin.region.high[axis]);
    report["centres"].push_back(bin.region.centre()[axis]);
    const Json values = readingReport(bin);
    for (const auto& [key, value] : values.items()) {
      if (!value.is_object()) {
        report[key].push_back(value);
        continue;
      }
      for (const auto& [part, number] : value.items()) report[key][part].push_back(number);
    }
  }
  return report;
}

}  // namespace

Json gaugeReports(Simulation& simulation, std::span<const Instrument> instruments) {
  Json reports = Json::array();
  for (const Instrument& gauge : instruments) {
    if (gauge.kind != Instrument::Kind::gauge) continue;
    const GaugeProfile profile = readProfile(simulation, gauge);
    const auto [low, high] = profile.whole.region;
    Json report = {{"name", gauge.name},
                   {"region", {{low.x, low.y}, {high.x, high.y}}},
                   {"averaged_time", profile.seconds}};
    report.update(readingReport(profile.whole));
    if (!profile.bins.empty()) report["profile"] = profileReport(profile, gauge.profile);
    reports.push_back(std::move(report));
  }
  return reports;
}

}  // namespace balls
