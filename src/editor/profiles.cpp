#include "editor/profiles.hpp"

#include "engine/measure/gauge.hpp"

namespace balls {
namespace {

struct BinQuantity {
  const char *key, *label, *unit;
  double (*of)(const GaugeReading&);
  bool isOfBalls = false;  // and not of the area, so each reading counts by its mass
};

using Bin = const GaugeReading&;
constexpr auto binQuantities = std::to_array<BinQuantity>(
    {{"density", "Density", "kg/m²", [](Bin bin) { return bin.density; }},
     {"packing", "Packing", "", [](Bin bin) { return bin.packing; }},
     {"vx", "vx", "m/s", [](Bin bin) { return bin.velocity.x; }, true},
     {"vy", "vy", "m/s", [](Bin bin) { return bin.velocity.y; }, true},
     {"temperature", "Temperature", "J", [](Bin bin) { return bin.temperature; }, true},
     {"pressure", "Pressure", "N/m", [](Bin bin) { return bin.pressure(); }},
     {"stress-xx", "Stress xx", "N/m", [](Bin bin) { return bin.stress().x; }},
     {"stress-yy", "Stress yy", "N/m", [](Bin bin) { return bin.stress().y; }},
     {"stress-xy", "Stress xy", "N/m", [](Bin bin) { return bin.stress().z; }}});

}  // namespace

std::vector<Column> profileColumns(const Instrument& gauge) {
  std::vector<Column> columns;
  if (gauge.kind != Instrument::Kind::gauge || gauge.profile == Instrument::Profile::none) return columns;
  columns.reserve(binQuantities.size());
  for (const BinQuantity& own : binQuantities)
    columns.push_back({fmt::format("{}.{}", gauge.name, own.key),
                       fmt::format("{} of {}", own.label, gauge.name), own.unit});
  return columns;
}

void Profiles::read(Session& session) {
  constexpr std::size_t smoothing = 20;
  const Scene& scene = session.scene();
  const double time = session.simulation().time();
  std::vector<Readings> before = std::exchange(gauges_, {});
  for (const Instrument& gauge : scene.instruments) {
    const auto isPlotted = [&](const Column& column) {
      return std::ranges::any_of(scene.plots, [&](const PlotSettings& plot) {
        return plot.kind == PlotSettings::Kind::profile && plot.y == column.key;
      });
    };
    if (std::ranges::none_of(profileColumns(gauge), isPlotted)) continue;
    const auto old = std::ranges::find(before, gauge, &Readings::gauge);
    Readings& own = gauges_.emplace_back(Readings{gauge, time});
    if (old != before.end() && old->time <= time) own.bins = std::move(old->bins);
    if (!own.bins.empty() && old->time == time) own.bins.pop_back();
    own.bins.push_back(readProfile(session.simulation(), gauge).bins);
    if (own.bins.size() > smoothing) own.bins.pop_front();
  }
}

std::optional<ProfileCurve> Profiles::curveOf(std::string_view key) const {
  for (const Readings& own : gauges_) {
    const std::vector<Column> columns = profileColumns(own.gauge);
    const auto column = std::ranges::find(columns, key, &Column::key);
    if (column == columns.end()) continue;
    const BinQuantity& quantity = binQuantities.at(static_cast<std::size_t>(column - columns.begin()));
    const int axis = own.gauge.profile == Instrument::Profile::x ? 0 : 1;
    const char* along = axis == 0 ? "x" : "y";
    ProfileCurve curve{{along, along, "m"}, *column};
    for (std::size_t bin = 0; bin < own.bins.back().size(); ++bin) {
      double sum = 0, weights = 0;
      for (const std::vector<GaugeReading>& reading : own.bins) {
        const double weight = quantity.isOfBalls ? reading[bin].density : 1;
        sum += weight > 0 ? weight * quantity.of(reading[bin]) : 0;
        weights += weight;
      }
      curve.points.emplace_back(own.bins.back()[bin].region.centre()[axis],
                                weights > 0 ? sum / weights : NAN);
    }
    return curve;
  }
  return {};
}

}  // namespace balls
