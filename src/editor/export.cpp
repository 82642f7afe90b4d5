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
    cells.push_back(
        csvHeading(key, columns.back() < series.columns.size() ? series.columns[columns.back()].unit : ""));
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

std::string speedsCsv(const Distributions& now) {
  std::string text = "speed,balls,maxwell\n";
  for (std::size_t bin = 0; bin < now.speeds.values.size(); ++bin)
    text +=
        fmt::format("{},{},{}\n", now.speeds.centre(bin), now.speeds.values[bin], now.maxwell.values[bin]);
  return text;
}

std::string densityCsv(const Distributions& now) {
  std::string text = "height,balls_per_square_metre\n";
  for (std::size_t bin = 0; bin < now.density.values.size(); ++bin)
    text += fmt::format("{},{}\n", now.density.centre(bin), now.density.values[bin]);
  return text;
}

std::string monitorCsv(const MonitorHistogram& monitor) {
  const auto quantity = static_cast<std::size_t>(monitor.component->histogram->quantity);
  std::string text = fmt::format("{},count,error\n", quantityNames.at(quantity));
  const auto& [counts, errors] = std::tie(monitor.counts, monitor.reading.errors);
  for (std::size_t bin = 0; bin < errors.size(); ++bin)
    text += fmt::format("{},{},{}\n", counts.centre(bin), counts.values[bin], errors[bin]);
  return text;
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

}  // namespace

std::string plotCsv(Recorder& recorder, const PlotSettings& plot) {
  using Kind = PlotSettings::Kind;
  const Session& session = recorder.playback.session;
  if (plot.kind == Kind::speeds) return speedsCsv(recorder.distributions());
  if (plot.kind == Kind::density) return densityCsv(recorder.distributions());
  if (plot.kind == Kind::histories) return historiesCsv(session.runner.events());
  if (plot.kind == Kind::table) {
    const std::vector<PickedBall> balls =
        pickBalls(session.simulation(), {plot.balls.begin(), plot.balls.end()});
    return ballCsvText(std::vector<Ball>(balls.begin(), balls.end()));
  }
  if (plot.kind == Kind::monitors) {
    std::string text;
    for (const MonitorHistogram& monitor : recorder.monitors())
      text += (text.empty() ? "" : "\n") + monitorCsv(monitor);
    return text;
  }
  std::vector<std::string> keys = plot.curves();
  keys.insert(keys.begin(), plot.x);
  return curvesCsv(session, keys);
}

std::filesystem::path exportReadings(Recorder& recorder) {
  const Session& session = recorder.playback.session;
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
  std::vector<std::string> keys;
  for (const Column& column : session.series.columns) keys.push_back(column.key);
  writeFile(folder / "quantities.csv", curvesCsv(session, keys));
  return folder;
}

}  // namespace balls
