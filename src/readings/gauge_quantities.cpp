#include "readings/gauge_quantities.hpp"

#include "engine/measure/gauge.hpp"

namespace balls {
namespace {

// Whether any quantity of a part of a gauge is wanted that needs the whole tensor.
bool wantsStress(const Sheet& sheet, const std::string& part) {
  return sheet.wantsUnder(part + ".", "stress-");
}

void putStress(Sheet& sheet, const std::string& part, std::string_view what, Stress stress) {
  for (int k = 0; const char* axes : {"xx", "yy", "xy"})
    sheet.putIfWanted(part, fmt::format("{}-{}", what, axes), "N/m", stress[k++], 8);
}

void putReading(Sheet& sheet, const std::string& part, const GaugeReading& own, bool isBin) {
  if (isBin && !sheet.wants(part)) return;
  sheet.putOf(part, "count", "", own.count);
  sheet.putOf(part, "temperature", "J", own.temperature);
  sheet.putOf(part, "pressure", "N/m", own.pressure(), 8);
  sheet.putIfWanted(part, "density", "kg/m²", own.density);
  sheet.putIfWanted(part, "packing", "", own.packing);
  sheet.putIfWanted(part, "vx", "m/s", own.velocity.x);
  sheet.putIfWanted(part, "vy", "m/s", own.velocity.y);
  putStress(sheet, part, "stress", own.stress());
  if (isBin) return;
  putStress(sheet, part, "kinetic-stress", own.kinetic);
  putStress(sheet, part, "contact-stress", own.contacts);
  putStress(sheet, part, "impact-stress", own.impacts);
  putStress(sheet, part, "attraction-stress", own.attraction);
}

}  // namespace

void putGauges(Sheet& sheet, Simulation& simulation, std::span<const Instrument> instruments,
               std::span<const Component> standing, std::span<const NamedGroup> groups) {
  const auto binOf = [](const std::string& part, std::size_t bin) {
    return fmt::format("{}.bin {}", part, bin);
  };
  std::vector<Gauge> gauges;
  std::vector<std::string> parts;
  for (const Instrument& instrument : instruments) {
    if (instrument.kind != Instrument::Kind::gauge) continue;
    Gauge gauge = gaugeOf(instrument, standing, simulation.settings().gravityVector());
    gauge.resolvesStress = wantsStress(sheet, instrument.name);
    if (!sheet.wantsUnder(instrument.name + ".bin ")) gauge.profile = Instrument::Profile::none;
    gauges.push_back(gauge);
    parts.push_back(instrument.name);
    for (const NamedGroup& group : groups) {
      std::string part = instrument.name + "." + group.name;
      if (!sheet.wants(part)) continue;
      gauges.push_back({gauge.region, group.members, wantsStress(sheet, part)});
      parts.push_back(std::move(part));
    }
  }
  for (std::size_t index = 0; const GaugeProfile& gauge : readGauges(simulation, gauges)) {
    const std::string& part = parts[index];
    const glm::dvec2 size = gauge.whole.region.size();
    putReading(sheet, part, gauge.whole, false);
    if (gauges[index++].members.empty()) sheet.putOf(part, "volume", "m²", size.x * size.y);
    for (std::size_t bin = 0; bin < gauge.bins.size(); ++bin)
      putReading(sheet, binOf(part, bin), gauge.bins[bin], true);
  }
}

}  // namespace balls
