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
  drawChart(chart, ImGui::GetContentRegionAvail());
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

void drawTable(Workspace& space, const PlotSettings& plot) {
  constexpr std::array titles{"Ball",        "m (kg)",      "vx (m/s)",  "vy (m/s)",
                              "px (kg m/s)", "py (kg m/s)", "Energy (J)"};
  if (plot.balls.empty()) return remark("Select some balls, and press Add to the table.");
  if (!ImGui::BeginTable(
          "balls", titles.size(),
          ImGuiTableFlags_ScrollY | ImGuiTableFlags_BordersInnerH | ImGuiTableFlags_SizingStretchProp))
    return;
  const auto cell = [](const std::string& text, bool isDim = false) {
    ImGui::TableNextColumn();
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(0.0F, ImGui::GetContentRegionAvail().x -
                                                                     ImGui::CalcTextSize(text.c_str()).x));
    ImGui::TextColored(ImGui::GetStyleColorVec4(isDim ? ImGuiCol_TextDisabled : ImGuiCol_Text), "%s",
                       text.c_str());
  };
  for (const char* title : titles) ImGui::TableSetupColumn(title, 0, ImGui::CalcTextSize(title).x + px(10));
  ImGui::TableSetupScrollFreeze(0, 2);
  if (ImGui::GetFontSize() < px(17) && ImGui::GetWindowWidth() < px(520))
    ImGui::PushFont(fontOf(Font::caption));
  else
    ImGui::PushFont(ImGui::GetFont());
  for (const char* title : titles) cell(title, true);
  ImGui::PopFont();

  using Row = std::array<double, titles.size() - 1>;
  std::vector<std::pair<std::string, Row>> rows{{"Total", {0, NAN, NAN}}};
  for (const Ball& ball : space.recorder.balls()) {
    if (std::ranges::count(plot.balls, ball.id) == 0) continue;
    const glm::dvec2 v = ball.velocity;
    const double energy = ball.mass * (glm::dot(v, v) + std::pow(ball.spin * ball.radius, 2) / 2) / 2;
    const Row own{ball.mass, v.x, v.y, ball.mass * v.x, ball.mass * v.y, energy};
    std::ranges::transform(rows.front().second, own, rows.front().second.begin(), std::plus{});
    rows.emplace_back(std::to_string(ball.id), own);
  }
  // What is below the rounding of the largest would only be noise.
  const double noise = 2e-6 * std::sqrt(2 * rows.front().second[0] * rows.front().second[5]);
  for (const auto& [name, values] : rows) {
    cell(name, true);
    for (std::size_t k = 0; k < values.size(); ++k)
      cell(std::isnan(values[k])
               ? ""
               : quantityText((k == 3 || k == 4) && std::abs(values[k]) < noise ? 0 : values[k], "", 4));
  }
  ImGui::EndTable();
}

}  // namespace

void drawPlot(Workspace& space, const PlotSettings& plot) {
  using enum PlotSettings::Kind;
  if (plot.kind == curves) return drawCurves(space.session, plot);
  if (plot.kind == monitors) return drawMonitors(space.recorder);
  if (plot.kind == table) return drawTable(space, plot);
  if (plot.kind == histories) return drawHistories(space);
  const Distributions& counted = space.recorder.distributions();
  if (plot.kind == density)
    return drawChart({{"Height", "m"}, {"Density", "balls/m²"}, {}, &counted.density},
                     ImGui::GetContentRegionAvail());
  Curve maxwell{fmt::format("Maxwell, at the measured kT = {}",
                            quantityText(space.playback.measurements().temperature, "J"))};
  for (const double value : counted.maxwell.values)
    maxwell.points.emplace_back(counted.maxwell.centre(maxwell.points.size()), value);
  drawChart({{"Speed", "m/s"}, {"Balls"}, {maxwell}, &counted.speeds}, ImGui::GetContentRegionAvail());
}

}  // namespace balls
