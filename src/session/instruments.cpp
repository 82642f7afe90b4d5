#include "session/instruments.hpp"

#include "io/files.hpp"
#include "io/series.hpp"

namespace balls {

void Instruments::record(const Playback& playback) {
  constexpr std::size_t mostSamples = 300;
  const Simulation& simulation = playback.session.simulation();
  const double time = simulation.time();
  while (!samples_.empty() && samples_.back().time > time) samples_.pop_back();  // after an undo or a reset
  if (time == 0) samples_.clear();  // edits before the start are part of it
  // Ten to a real second, as time is going now.
  const double interval = playback.paused ? 0 : 0.1 * std::min(playback.timeRate(), playback.achievedRate());
  if (!samples_.empty() && time <= samples_.back().time + interval) return;
  const Measurements& now = playback.measurements();
  samples_.push_back(
      sampleBetween(samples_.empty() ? now : samples_.back().now, now, simulation.settings(), time));
  if (samples_.size() > mostSamples) samples_.erase(samples_.begin());
}

const Distributions& Instruments::distributions(const Playback& playback) {
  if (!distributions_ || sinceCounting_.seconds() > std::max(0.08, 30 * countingSeconds_)) {
    const bool isFirst = !distributions_;
    sinceCounting_ = {};
    distributions_ = meter_.read(playback.session.system(), playback.measurements());
    if (!isFirst) countingSeconds_ = sinceCounting_.seconds();
  }
  return *distributions_;
}

std::filesystem::path Instruments::exportCsv(const Playback& playback) {
  std::filesystem::path folder = unusedFileName("balls", "-data");
  std::error_code failure;
  if (!create_directory(folder, failure))
    throw Error("cannot make the folder {}: {}", folder.string(), failure.message());

  std::string series = sampleCsvHeader();
  for (const Sample& sample : samples_) series += sampleCsvRow(sample);
  writeFile(folder / "time.csv", series);

  const Distributions now = meter_.read(playback.session.system(), playback.measurements());
  std::string speeds = "speed,balls,maxwell\n";
  std::string density = "height,balls_per_square_metre\n";
  for (std::size_t bin = 0; bin < now.speeds.values.size(); ++bin) {
    speeds +=
        fmt::format("{},{},{}\n", now.speeds.centre(bin), now.speeds.values[bin], now.maxwell.values[bin]);
    density += fmt::format("{},{}\n", now.density.centre(bin), now.density.values[bin]);
  }
  writeFile(folder / "speeds.csv", speeds);
  writeFile(folder / "density.csv", density);

  for (const MonitorHistogram& monitor : monitors(playback)) {
    const auto quantity = static_cast<std::size_t>(monitor.component->histogram->quantity);
    std::string text = fmt::format("{},count,error\n", quantityNames.at(quantity));
    const auto& [counts, errors] = std::tie(monitor.counts, monitor.reading.errors);
    for (std::size_t bin = 0; bin < errors.size(); ++bin)
      text += fmt::format("{},{},{}\n", counts.centre(bin), counts.values[bin], errors[bin]);
    writeFile(folder / fmt::format("component-{}{}.csv", monitor.index + 1, monitor.ofRays ? "-rays" : ""),
              text);
  }
  std::string histories = "particles,history,count\n";
  for (const LiveEvents::Layer& layer : playback.session.events().layers()) {
    constexpr std::array kinds{"rays from sources", "rays from balls", "balls"};
    for (const HistoryRow& row : layer.table) {
      histories += fmt::format("{},{},{}\n", kinds.at(static_cast<std::size_t>(layer.kind)),
                               historyLabel(row.code), row.count);
    }
  }
  if (!playback.session.events().layers().empty()) writeFile(folder / "histories.csv", histories);
  return folder;
}

std::vector<MonitorHistogram> Instruments::monitors(const Playback& playback) {
  const Components& components = playback.session.simulation().components();
  const std::vector<ComponentReading> balls = components.readings();
  const std::vector<ComponentReading>& rays = playback.session.events().readings();
  std::vector<MonitorHistogram> all;
  for (std::size_t index = 0; index < balls.size(); ++index) {
    const Component& component = components.list()[index];
    if (component.bins() == 0) continue;
    if (index < rays.size() && rays[index].histogram.size() == component.bins())
      all.push_back({index, &component, true, rays[index]});
    if (!playback.session.showsBeamsAlone()) all.push_back({index, &component, false, balls[index]});
  }
  return all;
}

}  // namespace balls
