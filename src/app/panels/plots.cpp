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

void drawCurves(const Session& session, const PlotSettings& plot) {
  const Series& series = session.series;
  const std::vector<std::string> keys = plot.curves();
  std::vector<std::size_t> columns{series.find(plot.x)};
  for (const std::string& key : keys) columns.push_back(series.find(key));
  const auto missing =
      static_cast<std::size_t>(std::ranges::find(columns, series.columns.size()) - columns.begin());
  if (keys.empty()) return remark("Pick a quantity above.");
  if (missing < columns.size())
    return remark(fmt::format("Nothing here measures '{}'. Pick a quantity above.",
                              missing == 0 ? plot.x : keys[missing - 1]));

  const Column& x = series.columns[columns[0]];
  const Column& first = series.columns[columns[1]];
  const bool shareUnit = std::ranges::all_of(
      std::span(columns).subspan(1), [&](std::size_t own) { return series.columns[own].unit == first.unit; });
  Chart chart{.x = {x.label, x.unit},
              .y = {keys.size() == 1 ? first.label : plot.name, shareUnit ? first.unit : ""},
              .isAgainstTime = x.key == "time"};
  const std::size_t rows = series.upTo(session.simulation().time());
  for (const std::size_t column : std::span(columns).subspan(1)) {
    const Column& own = series.columns[column];
    Curve& curve = chart.curves.emplace_back(Curve{keys.size() == 1 ? ""
                                                   : shareUnit || own.unit.empty()
                                                       ? own.label
                                                       : fmt::format("{} ({})", own.label, own.unit)});
    curve.points.reserve(rows);
    for (std::size_t row = 0; row < rows; ++row)
      curve.points.emplace_back(valueIn(series.rows[row]->values, columns[0]),
                                valueIn(series.rows[row]->values, column));
  }
  if (plot.fit) chart.curves.push_back(fitOf(chart.curves.front(), !chart.isAgainstTime));
  drawChart(chart);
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
void drawOrbits(const Workspace& space) {
  Curve laps{.areDots = true};
  for (const auto& [id, path] : space.tools.paths.present()) {
    if (const std::optional<Lap>& lap = path.lap())
      laps.points.emplace_back(std::pow(lap->semiMajor, 3), lap->period * lap->period);
  }
  if (laps.points.empty())
    return remark(space.session.scene().view.paths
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
void drawTable(Workspace& space, const PlotSettings& plot) {
  if (plot.balls.empty()) return remark("Select some balls, and press Add to the table.");
  const std::vector<TableRow> rows = rowsOf(space.recorder, plot);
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

void drawPlot(Workspace& space, const PlotSettings& plot) {
  using enum PlotSettings::Kind;
  if (plot.kind == curves) return drawCurves(space.session, plot);
  if (plot.kind == monitors) return drawMonitors(space.recorder);
  if (plot.kind == orbits) return drawOrbits(space);
  if (plot.kind == profile) return drawProfile(space.recorder, plot);
  if (plot.kind == table) return drawTable(space, plot);
  if (plot.kind == histories) return drawHistories(space);
  if (!space.recorder.lastDistributions()) return;
  const Distributions& counted = *space.recorder.lastDistributions();
  if (plot.kind == density)
    return drawChart({{"Height", "m"}, {"Density", "balls/m²"}, {}, &counted.density});
  Curve maxwell{fmt::format("Maxwell, at the measured kT = {}",
                            quantityText(space.playback.measurements().temperature, "J"))};
  for (const double value : counted.maxwell.values)
    maxwell.points.emplace_back(counted.maxwell.centre(maxwell.points.size()), value);
  drawChart({{"Speed", "m/s"}, {"Balls"}, {maxwell}, &counted.speeds});
}

}  // namespace balls
