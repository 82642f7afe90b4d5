#include "app/instruments.hpp"

#include <cmath>

#include "io/component_table.hpp"
#include "io/series.hpp"

namespace balls {
namespace {

void writeText(const std::filesystem::path& path, const std::string& text) {
  AtomicFile file(path);
  file.write(text);
  file.commit();
}

}  // namespace

void Instruments::clear() {
  samples_.clear();
  distributions_.reset();
}

void Instruments::record(const Player& player) {
  constexpr std::size_t mostSamples = 300;
  const Simulation& simulation = player.simulation();
  const double time = simulation.time();
  while (!samples_.empty() && samples_.back().time > time) samples_.pop_back();  // after an undo or a reset
  if (time == 0) samples_.clear();  // edits before the start are part of it
  // Ten to a real second, as time is going now.
  const double interval = player.paused() ? 0 : 0.1 * std::min(player.timeRate(), player.achievedRate());
  if (!samples_.empty() && time <= samples_.back().time + interval) return;
  const Measurements& now = player.measurements();
  samples_.push_back(
      sampleBetween(samples_.empty() ? now : samples_.back().now, now, simulation.settings(), time));
  if (samples_.size() > mostSamples) samples_.erase(samples_.begin());
}

const Distributions& Instruments::distributions(const Player& player) {
  if (!distributions_ || sinceCounting_.seconds() > std::max(0.08, 30 * countingSeconds_)) {
    const bool isFirst = !distributions_;
    sinceCounting_ = {};
    distributions_ = meter_.read(player.simulation(), player.measurements());
    if (!isFirst) countingSeconds_ = sinceCounting_.seconds();
  }
  return *distributions_;
}

std::filesystem::path Instruments::exportCsv(const Player& player) {
  std::filesystem::path folder = unusedFileName("balls", "-data");
  std::error_code failure;
  if (!create_directory(folder, failure))
    throw Error("cannot make the folder {}: {}", folder.string(), failure.message());

  std::string series = sampleCsvHeader();
  for (const Sample& sample : samples_) series += sampleCsvRow(sample);
  writeText(folder / "time.csv", series);

  const Distributions now = meter_.read(player.simulation(), player.measurements());
  std::string speeds = "speed,balls,maxwell\n";
  std::string density = "height,balls_per_square_metre\n";
  for (std::size_t bin = 0; bin < now.speeds.values.size(); ++bin) {
    speeds +=
        fmt::format("{},{},{}\n", now.speeds.centre(bin), now.speeds.values[bin], now.maxwell.values[bin]);
    density += fmt::format("{},{}\n", now.density.centre(bin), now.density.values[bin]);
  }
  writeText(folder / "speeds.csv", speeds);
  writeText(folder / "density.csv", density);

  for (const MonitorHistogram& monitor : monitors(player)) {
    const Quantity quantity = player.simulation().components().list()[monitor.component].histogram.quantity;
    std::string text = fmt::format("{},count,error\n", quantityNames.at(static_cast<std::size_t>(quantity)));
    for (std::size_t bin = 0; bin < monitor.errors.size(); ++bin)
      text += fmt::format("{},{},{}\n", monitor.counts.centre(bin), monitor.counts.values[bin],
                          monitor.errors[bin]);
    writeText(
        folder / fmt::format("component-{}{}.csv", monitor.component + 1, monitor.ofRays ? "-rays" : ""),
        text);
  }
  std::string histories = "particles,history,count\n";
  for (const LiveEvents::Layer& layer : player.events().layers()) {
    constexpr std::array kinds{"rays from sources", "rays from balls", "balls"};
    for (const HistoryRow& row : layer.table) {
      histories += fmt::format("{},{},{}\n", kinds.at(static_cast<std::size_t>(layer.kind)),
                               historyLabel(row.code), row.count);
    }
  }
  if (!player.events().layers().empty()) writeText(folder / "histories.csv", histories);
  return folder;
}

std::vector<MonitorHistogram> Instruments::monitors(const Player& player) {
  const Components& components = player.simulation().components();
  const std::vector<ComponentReading> balls = components.readings();
  const std::vector<RayReading>& rays = player.events().readings();
  std::vector<MonitorHistogram> all;
  for (std::size_t index = 0; index < balls.size(); ++index) {
    const HistogramSettings& settings = components.list()[index].histogram;
    if (settings.bins == 0) continue;
    if (index < rays.size() && rays[index].weights.size() == settings.bins + 2) {
      const RayReading& reading = rays[index];
      all.push_back({index,
                     true,
                     reading.detected,
                     {settings.range, {reading.weights.begin() + 1, reading.weights.end() - 1}},
                     {reading.errors.begin() + 1, reading.errors.end() - 1}});
    }
    if (player.showsBeamsAlone()) continue;
    all.push_back({index,
                   false,
                   balls[index].detected,
                   {settings.range, {balls[index].histogram.begin(), balls[index].histogram.end()}}});
    for (const double count : all.back().counts.values) all.back().errors.push_back(std::sqrt(count));
  }
  return all;
}

}  // namespace balls
