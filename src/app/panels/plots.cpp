#include <numeric>

#include "app/gui/chart.hpp"
#include "app/panels/dock.hpp"

namespace balls {
namespace {

// The straight line of least squares, from x = 0 or the first point to the last.
Curve fitOf(const Curve& curve, bool startsAtZero) {
  Points points;
  std::ranges::copy_if(curve.points, std::back_inserter(points),
                       [](glm::dvec2 point) { return std::isfinite(point.x + point.y); });
  const glm::dvec2 mean =
      std::accumulate(points.begin(), points.end(), glm::dvec2(0)) / static_cast<double>(points.size());
  glm::dvec2 moments(0);
  for (const glm::dvec2 point : points) moments += (point.x - mean.x) * (point - mean);
  if (!(moments.x > 0)) return {};
  const double slope = moments.y / moments.x, start = mean.y - slope * mean.x;
  const Region span = Region::around(points).with(startsAtZero ? glm::dvec2(0) : mean);
  return {fmt::format("slope {}, intercept {}", quantityText(rounded(slope, 4), "", 4),
                      quantityText(rounded(start, 3), "")),
          {{span.low.x, start + slope * span.low.x}, {span.high.x, start + slope * span.high.x}}};
}

Points pointsOf(const Series& series, const std::string& x, const std::string& y, double until) {
  const std::size_t across = series.find(x), up = series.find(y);
  Points points(series.upTo(until));
  for (std::size_t row = 0; row < points.size(); ++row)
    points[row] = {valueIn(series.rows[row]->values, across), valueIn(series.rows[row]->values, up)};
  return points;
}

// Of those of a plot's quantities that have one unit.
Chart chartOf(const Recorder& recorder, const PlotSettings& plot, std::string_view unit) {
  const Series& series = recorder.session.series;
  const std::vector<std::string> all = plot.curves();
  std::vector<std::string> keys = all;
  std::erase_if(keys, [&](const std::string& key) { return columnOf(series, key).unit != unit; });
  const Column x = columnOf(series, plot.x);
  const bool isNamed = keys.size() > 1 && keys.size() == all.size() && !plot.name.empty();
  Chart chart{.x = {x.label, x.unit},
              .y = {isNamed ? plot.name : nameOfQuantities(series, keys), unit},
              .isAgainstTime = x.key == "time"};
  const auto colourOf = [&](const std::string& key) {
    return static_cast<std::size_t>(std::ranges::find(all, key) - all.begin());
  };
  for (const Series& earlier : recorder.earlier()) {
    for (const std::string& key : keys)
      chart.curves.push_back(
          {.points = pointsOf(earlier, plot.x, key, never), .colour = colourOf(key), .isFaint = true});
  }
  const std::size_t first = chart.curves.size();
  for (const std::string& key : keys)
    chart.curves.push_back({.label = keys.size() == 1 ? "" : columnOf(series, key).label,
                            .points = pointsOf(series, plot.x, key, recorder.session.simulation().time()),
                            .colour = colourOf(key)});
  if (plot.fit && keys.front() == all.front())
    chart.curves.emplace_back(fitOf(chart.curves[first], !chart.isAgainstTime)).colour = all.size();
  return chart;
}

// Each unit has a chart of its own.
void drawCurves(const Recorder& recorder, const PlotSettings& plot) {
  const Series& series = recorder.session.series;
  std::vector<std::string> keys = plot.curves();
  if (keys.empty()) return remark("Pick a quantity above.");
  std::vector<std::string_view> units;
  for (const std::string& key : keys) {
    if (const std::string_view unit = columnOf(series, key).unit; std::ranges::count(units, unit) == 0)
      units.push_back(unit);
  }
  keys.push_back(plot.x);
  for (const std::string& key : keys) {
    if (series.find(key) == series.columns.size())
      return remark(fmt::format("Nothing here measures '{}'. Pick a quantity above.", key));
  }
  const ImVec2 room = ImGui::GetContentRegionAvail();
  const auto count = static_cast<float>(units.size());
  const bool areStacked = room.x < 2 * room.y;
  for (const std::string_view unit : units) {
    Chart chart = chartOf(recorder, plot, unit);
    if (areStacked && unit != units.back()) chart.x.label.clear();
    drawChart(chart,
              areStacked ? ImVec2{room.x, (room.y + px(4)) / count - px(4)} : ImVec2{room.x / count, room.y});
    if (!areStacked) ImGui::SameLine(0, 0);
  }
}

// Only what tells these conditions from the others.
std::string nameOfShots(const ShotConditions& own, std::span<const ShotConditions> all) {
  const auto differs = [&](double ShotConditions::*what) {
    return std::ranges::any_of(all, [&](const ShotConditions& other) { return other.*what != own.*what; });
  };
  const bool hasOtherDrag = std::ranges::any_of(all, [&](const ShotConditions& other) {
    return other.drag > 0 && other.drag != own.drag && other.speed == own.speed;
  });
  std::string name = quantityText(own.speed, "m/s");
  if (own.drag == 0 && differs(&ShotConditions::drag)) name += ", no drag";
  if (own.drag > 0) name += hasOtherDrag ? ", drag " + quantityText(own.drag, "m/s²") : ", with drag";
  if (own.wind != 0) name += ", wind " + quantityText(own.wind, "m/s");
  if (differs(&ShotConditions::gravity)) name += ", g = " + quantityText(own.gravity, "m/s²");
  if (differs(&ShotConditions::height)) name += ", from " + quantityText(own.height, "m");
  return name;
}

// The shots that differ only in their angle make one curve.
void drawRanges(const Paths& paths) {
  std::vector<Shot> shots = paths.shots();
  if (shots.empty()) return remark("Each shot gets a point here when it lands: its range against its angle.");
  const std::vector<ShotConditions> all = conditionsOf(shots);
  std::ranges::sort(shots, {}, &Shot::angle);
  Chart chart{{"Launch angle", "°"}, {"Range", "m"}};
  for (std::size_t k = 0; k < all.size(); ++k) {
    Points points;
    for (const Shot& shot : shots) {
      if (shot.conditions == all[k]) points.emplace_back(shot.angle, shot.range);
    }
    chart.curves.push_back({.points = points, .colour = k, .isFaint = true});
    chart.curves.push_back({nameOfShots(all[k], all), points, true, k});
  }
  drawChart(chart);
}

void drawEnergies(const Recorder& recorder) {
  std::vector<NamedValue> bars;
  for (const auto& [name, joules] : recorder.energies()) bars.push_back({name, joules});
  drawBarRows(bars, recorder.energyRange(), "J");
}

void drawMonitors(const Recorder& recorder) {
  const std::array<Axis, 6> axes{{{"x", "m"},
                                  {"y", "m"},
                                  {"Speed", "m/s"},
                                  {"Direction", "°"},
                                  {"Time", "s"},
                                  {"Wavelength", "nm, or Å for neutrons"}}};
  const std::vector<MonitorHistogram> monitors = recorder.monitors();
  if (monitors.empty())
    return remark(
        "Nothing here has a histogram. Select a counter or a drain, and tick Histogram under Surface.");
  const ImVec2 room = ImGui::GetContentRegionAvail();
  for (const MonitorHistogram& monitor : monitors) {
    const Component& component = *monitor.component;
    drawChart({.x = axes.at(static_cast<std::size_t>(component.histogram->quantity)),
               .y = {fmt::format("{}: {} {}", component.name.empty() ? "Counted" : component.name,
                                 withCommas(monitor.reading.detected), monitor.ofRays ? "rays" : "balls")},
               .bars = &monitor.counts,
               .errors = monitor.reading.errors},
              {std::max(px(160), room.x / static_cast<float>(monitors.size())), room.y});
    ImGui::SameLine(0, 0);
  }
}

// Kepler's third law makes a straight line of these, with the slope 4π² / (G M).
void drawOrbits(const Stage& stage) {
  Curve laps{.areDots = true};
  for (const auto& [id, path] : stage.tools.paths.present()) {
    if (const std::optional<Lap> lap = path.lap())
      laps.points.emplace_back(std::pow(lap->semiMajor, 3), lap->period * lap->period);
  }
  if (laps.points.empty())
    return remark(followsPaths(stage.session.scene())
                      ? "Each ball with a path gets a point here, once it has gone all the way round."
                      : "This measures the balls' paths. Tick Paths in the Look tab.");
  drawChart({{"Semi-major axis, cubed", "m³"}, {"Period, squared", "s²"}, {laps, fitOf(laps, true)}});
}

void drawProfile(const Recorder& recorder, const PlotSettings& plot) {
  const std::optional<ProfileCurve> curve = recorder.profiles().curveOf(plot.y);
  if (!curve) return remark("Select a gauge, and press Plot its profile. Or pick one above.");
  drawChart({{curve->x.label, curve->x.unit}, {curve->y.label, curve->y.unit}, {{"", curve->points}}});
}

using TableRow = std::array<std::string, 7>;

// The titles, the totals, and then each ball.
std::vector<TableRow> rowsOf(const Recorder& recorder, const PlotSettings& plot) {
  using Values = std::array<double, 6>;
  std::vector<std::pair<std::string, Values>> all{{"Total", {0, NAN, NAN}}};
  for (const Ball& ball : recorder.balls()) {
    if (std::ranges::count(plot.balls, ball.id) == 0) continue;
    // A ball that an impact has stopped keeps a trace of the other's speed, from rounding.
    glm::dvec2 v = ball.velocity;
    v *= glm::step(1e-6 * recorder.playback.measurements().maxSpeed, glm::abs(v));
    const double energy = ball.mass * (glm::dot(v, v) + std::pow(ball.spin * ball.radius, 2) / 2) / 2;
    const Values own{ball.mass, v.x, v.y, ball.mass * v.x, ball.mass * v.y, energy};
    std::ranges::transform(all.front().second, own, all.front().second.begin(), std::plus{});
    all.emplace_back(std::to_string(ball.id), own);
  }
  // A momentum below the rounding of the largest would only be noise.
  const double noise = 2e-6 * std::sqrt(2 * all.front().second[0] * all.front().second[5]);
  std::vector<TableRow> rows{
      {"Ball", "m (kg)", "vx (m/s)", "vy (m/s)", "px (kg m/s)", "py (kg m/s)", "E (J)"}};
  for (const auto& [name, values] : all) {
    TableRow& cells = rows.emplace_back(TableRow{name});
    for (std::size_t k = 0; k < values.size(); ++k) {
      if (!std::isnan(values[k]))
        cells[k + 1] = quantityText((k == 3 || k == 4) && std::abs(values[k]) < noise ? 0 : values[k], "", 4);
    }
  }
  return rows;
}

// No number is ever cut short: a table that is too wide scrolls.
void drawTable(const Recorder& recorder, const PlotSettings& plot) {
  if (plot.balls.empty()) return remark("Select some balls, and press Add to the table.");
  const std::vector<TableRow> rows = rowsOf(recorder, plot);
  ImFont* const titleFont = ImGui::GetWindowWidth() < px(520) ? fontOf(Font::caption) : ImGui::GetFont();
  const auto fontFor = [&](const TableRow& cells) {
    return &cells == rows.data() ? titleFont : ImGui::GetFont();
  };
  std::array<float, 7> widths{};
  for (const TableRow& cells : rows) {
    ImGui::PushFont(fontFor(cells));
    for (std::size_t k = 0; k < cells.size(); ++k)
      widths.at(k) = std::max({widths.at(k), textWidth(cells[k]), k > 0 ? px(46) : 0});
    ImGui::PopFont();
  }
  const float spare = widthLeft() - px(52) - std::accumulate(widths.begin(), widths.end(), 0.0F);
  ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, px(3, 1));
  if (ImGui::BeginTable("balls", widths.size(),
                        ImGuiTableFlags_ScrollX | ImGuiTableFlags_ScrollY | ImGuiTableFlags_BordersInnerH)) {
    for (const float width : widths)
      ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthFixed,
                              width + std::max(0.0F, spare) / widths.size());
    ImGui::TableSetupScrollFreeze(1, 2);
    for (const TableRow& cells : rows) {
      ImGui::PushFont(fontFor(cells));
      for (const std::string& text : cells) {
        ImGui::TableNextColumn();
        ImGui::SetCursorPosX(ImGui::GetCursorPosX() + widthLeft() - textWidth(text));
        const bool isDim = &cells == rows.data() || &text == cells.data();
        isDim ? dim(text) : plain(text);
      }
      ImGui::PopFont();
    }
    ImGui::EndTable();
  }
  ImGui::PopStyleVar();
}

}  // namespace

std::string nameOfQuantities(const Series& series, std::span<const std::string> keys) {
  static const std::map<std::string_view, const char*> byUnit{
      {"J", "Energies"},         {"m", "Positions"},    {"m/s", "Velocities"},
      {"m/s²", "Accelerations"}, {"N", "Forces"},       {"N m", "Torques"},
      {"N/m", "Pressures"},      {"kg m/s", "Momenta"}, {"rad/s", "Rates of turn"},
      {"°", "Angles"},           {"s", "Times"},        {"", "Counts"}};
  if (keys.empty()) return "Nothing";
  const Column first = columnOf(series, keys.front());
  if (keys.size() == 1) return first.label;
  if (std::ranges::all_of(keys, [](const std::string& key) { return key.ends_with("temperature"); }))
    return "Temperatures, kT";
  const bool shareUnit = std::ranges::all_of(
      keys, [&](const std::string& key) { return columnOf(series, key).unit == first.unit; });
  return shareUnit && byUnit.contains(first.unit) ? byUnit.at(first.unit) : "Several";
}

void drawPlot(Workspace& space, const PlotSettings& plot) {
  plot.kind == PlotSettings::Kind::histories ? drawHistories(space) : drawPlot(space.stage(), plot);
}

void drawPlot(const Stage& stage, const PlotSettings& plot) {
  using enum PlotSettings::Kind;
  const Recorder& recorder = stage.recorder;
  if (plot.kind == curves) return drawCurves(recorder, plot);
  if (plot.kind == monitors) return drawMonitors(recorder);
  if (plot.kind == orbits) return drawOrbits(stage);
  if (plot.kind == ranges) return drawRanges(stage.tools.paths);
  if (plot.kind == energies) return drawEnergies(recorder);
  if (plot.kind == profile) return drawProfile(recorder, plot);
  if (plot.kind == table) return drawTable(recorder, plot);
  if (plot.kind == histories || !recorder.lastDistributions()) return;
  const Distributions& counted = *recorder.lastDistributions();
  if (plot.kind == density)
    return drawChart({{"Height", "m"}, {"Density", "balls/m²"}, {}, &counted.density});
  Curve maxwell{fmt::format("Maxwell, at the measured kT = {}",
                            quantityText(stage.playback.measurements().temperature, "J"))};
  for (const double value : counted.maxwell.values)
    maxwell.points.emplace_back(counted.maxwell.centre(maxwell.points.size()), value);
  drawChart({{"Speed", "m/s"}, {"Balls"}, {maxwell}, &counted.speeds});
}

}  // namespace balls
