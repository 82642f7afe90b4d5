#include "editor/export.hpp"

#include "io/files.hpp"
#include "io/tables/ball_csv.hpp"
#include "io/tables/series.hpp"
#include "session/live_events.hpp"

namespace balls {
namespace {

std::string curvesCsv(const Session& session, const std::vector<std::string>& keys) {
  const Series& series = session.series;
  std::vector<std::size_t> columns;
  std::vector<std::string> cells;
  for (const std::string& key : keys) {
    columns.push_back(series.find(key));
    cells.push_back(csvHeading(key, columnOf(series, key).unit));
  }
  std::string text = fmt::format("{}\n", fmt::join(cells, ","));
  for (std::size_t row = 0, end = series.upTo(session.simulation().time()); row < end; ++row) {
    for (std::size_t k = 0; k < columns.size(); ++k) {
      const double value = valueIn(series.rows[row]->values, columns[k]);
      cells[k] = std::isfinite(value) ? fmt::format("{:.9g}", value) : "";
    }
    text += fmt::format("{}\n", fmt::join(cells, ","));
  }
  return text;
}

// A row for each bin: its centre, its value, and any value that goes `beside` that.
std::string histogramCsv(std::string_view header, const Histogram& histogram,
                         std::span<const double> beside = {}) {
  std::string text = fmt::format("{}\n", header);
  for (std::size_t bin = 0; bin < histogram.values.size(); ++bin) {
    text += fmt::format("{},{}", histogram.centre(bin), histogram.values[bin]);
    text += beside.empty() ? "\n" : fmt::format(",{}\n", beside[bin]);
  }
  return text;
}

std::string speedsCsv(const Distributions& now) {
  return histogramCsv("speed,balls,maxwell", now.speeds, now.maxwell.values);
}

std::string densityCsv(const Distributions& now) {
  return histogramCsv("height,balls_per_square_metre", now.density);
}

std::string monitorCsv(const MonitorHistogram& monitor) {
  const auto quantity = static_cast<std::size_t>(monitor.component->histogram->quantity);
  return histogramCsv(fmt::format("{},count,error", quantityNames.at(quantity)), monitor.counts,
                      monitor.reading.errors);
}

std::string historiesCsv(const LiveEvents& events) {
  constexpr std::array kinds{"rays from sources", "rays from balls", "balls"};
  std::string text = "particles,history,count\n";
  for (const LiveEvents::Layer& layer : events.layers()) {
    for (const HistoryRow& row : layer.table)
      text += fmt::format("{},{},{}\n", kinds.at(static_cast<std::size_t>(layer.kind)),
                          historyLabel(row.code), row.count);
  }
  return text;
}

std::string profileCsv(const std::optional<ProfileCurve>& curve) {
  if (!curve) throw Error("this plot shows no profile");
  std::string text = fmt::format("{},{}\n", csvHeading(curve->x.key, curve->x.unit),
                                 csvHeading(curve->y.key, curve->y.unit));
  for (const glm::dvec2 point : curve->points)
    text += fmt::format("{:.9g},{}\n", point.x, std::isfinite(point.y) ? fmt::format("{:.9g}", point.y) : "");
  return text;
}

// A row for each path. What has not been measured on it is left empty.
std::string pathsCsv(const Paths& paths) {
  std::string text = "ball,ended,deflection (°),period (s),semi-major axis (m),peak (m),range (m)\n";
  const auto add = [&](const Path& path, int hasEnded) {
    const Path::Point* end = path.flightEnd();
    const std::optional<Lap> lap = path.lap();
    const Shot* shot = path.flight().shot();
    if (path.ball().body) return;
    text += fmt::format("{},{},{},{},{},{}\n", path.ball().id, hasEnded,
                        end != nullptr ? fmt::format("{:.6g}", end->turn) : "",
                        lap ? fmt::format("{:.6g},{:.6g}", lap->period, lap->semiMajor) : ",",
                        path.peak() != nullptr ? fmt::format("{:.6g}", path.peak()->height) : "",
                        shot != nullptr ? fmt::format("{:.6g}", shot->range) : "");
  };
  for (const Path& path : paths.earlier()) add(path, 1);
  for (const auto& [id, path] : paths.present()) add(path, 0);
  return text;
}

std::string shotsCsv(const Paths& paths) {
  std::string text =
      "angle (°),range (m),time (s),speed (m/s),height (m),gravity (m/s²),drag (m/s²),wind (m/s)\n";
  for (const Shot& shot : paths.shots()) {
    const ShotConditions& own = shot.conditions;
    text += fmt::format("{:.6g}\n", fmt::join(std::array{shot.angle, shot.range, shot.seconds, own.speed,
                                                         own.height, own.gravity, own.drag, own.wind},
                                              ","));
  }
  return text;
}

std::string energiesCsv(const Recorder& recorder) {
  std::string text = "kind,energy (J)\n";
  for (const auto& [name, joules] : recorder.energies())
    text += fmt::format("{},{}\n", name, std::isnan(joules) ? "" : fmt::format("{:.6g}", joules));
  return text;
}

}  // namespace

std::string plotCsv(Recorder& recorder, const Paths& paths, const PlotSettings& plot) {
  using enum PlotSettings::Kind;
  const Session& session = recorder.session;
  if (plot.kind == speeds) return speedsCsv(recorder.distributions());
  if (plot.kind == density) return densityCsv(recorder.distributions());
  if (plot.kind == histories) return historiesCsv(session.runner.events());
  if (plot.kind == profile) return profileCsv(recorder.profiles().curveOf(plot.y));
  if (plot.kind == orbits) return pathsCsv(paths);
  if (plot.kind == ranges) return shotsCsv(paths);
  if (plot.kind == energies) return energiesCsv(recorder);
  if (plot.kind == table) {
    const std::vector<PickedBall> balls =
        pickBalls(session.simulation(), {plot.balls.begin(), plot.balls.end()});
    return ballCsvText(std::vector<Ball>(balls.begin(), balls.end()));
  }
  if (plot.kind == monitors) {
    std::string text;
    for (const MonitorHistogram& monitor : recorder.monitors())
      text += (text.empty() ? "" : "\n") + monitorCsv(monitor);
    return text;
  }
  std::vector<std::string> keys = plot.curves();
  keys.insert(keys.begin(), plot.x);
  return curvesCsv(session, keys);
}

std::filesystem::path exportReadings(Recorder& recorder, const Paths& paths) {
  const Session& session = recorder.session;
  std::filesystem::path folder = unusedFileName("balls", "-data");
  std::error_code failure;
  if (!create_directory(folder, failure))
    throw Error("cannot make the folder {}: {}", folder.string(), failure.message());

  std::string samples = sampleCsvHeader();
  for (std::size_t row = 0, end = session.series.upTo(session.simulation().time()); row < end; ++row)
    samples += sampleCsvRow(session.series.rows[row]->sample);
  writeFile(folder / "time.csv", samples);
  writeFile(folder / "speeds.csv", speedsCsv(recorder.distributions()));
  writeFile(folder / "density.csv", densityCsv(recorder.distributions()));
  for (const MonitorHistogram& monitor : recorder.monitors())
    writeFile(folder / fmt::format("component-{}{}.csv", monitor.index + 1, monitor.ofRays ? "-rays" : ""),
              monitorCsv(monitor));
  if (!session.runner.events().layers().empty())
    writeFile(folder / "histories.csv", historiesCsv(session.runner.events()));
  if (!paths.present().empty() || !paths.earlier().empty()) writeFile(folder / "paths.csv", pathsCsv(paths));
  if (!paths.shots().empty()) writeFile(folder / "ranges.csv", shotsCsv(paths));
  std::vector<std::string> keys;
  keys.reserve(session.series.columns.size());
  for (const Column& column : session.series.columns) keys.push_back(column.key);
  writeFile(folder / "quantities.csv", curvesCsv(session, keys));
  return folder;
}

}  // namespace balls
