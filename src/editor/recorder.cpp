#include "editor/recorder.hpp"
#include "engine/colliders/components.hpp"
#include "session/live_events.hpp"

namespace balls {

Column columnOf(const Series& series, const std::string& key) {
  const std::size_t index = series.find(key);
  return index < series.columns.size() ? series.columns[index] : Column{key, key, ""};
}

void Recorder::put(const Measured& reading) {
  Series& series = session.series;
  const std::size_t column = series.indexOf(reading.column);
  live_.insert_or_assign(column, reading.column);
  const double value = reading.value;
  std::size_t smoothing = reading.smoothing;
  latest_.values.resize(series.columns.size(), NAN);
  latest_.unsmoothed.resize(series.columns.size(), NAN);
  latest_.values[column] = latest_.unsmoothed[column] = value;
  double seconds = std::isfinite(value) ? latest_.sample.seconds : 0;
  double sum = seconds > 0 ? value * seconds : 0;
  for (std::size_t row = series.upTo(std::nextafter(latest_.sample.time, -1)); row > 0 && smoothing > 1;
       --smoothing) {
    const Series::Row& earlier = *series.rows[--row];
    if (!std::isfinite(valueIn(earlier.unsmoothed, column))) break;
    sum += earlier.unsmoothed[column] * earlier.sample.seconds;
    seconds += earlier.sample.seconds;
    if (seconds > 0) latest_.values[column] = sum / seconds;
  }
}

void Recorder::followRestart() {
  // A slider that is dragged starts many runs, which are over after a reading or two.
  constexpr std::size_t maxEarlier = 6, fewestRows = 4;
  const std::pair run(session.document.source, session.runner.starts());
  if (run == run_) return;
  if (present_.rows.size() >= fewestRows) earlier_.push_back(present_);
  if (earlier_.size() > maxEarlier) earlier_.pop_front();
  if (run.first != run_.first) earlier_.clear();
  run_ = run;
  present_ = {};
  ledger_ = {};
  energyRange_ = {};
  // The first frame has been played by now.
  const History& history = session.runner.history();
  accounted_ = history.now();
  if (history.empty()) return;
  const History::Keyframe& first = history.keyframeBefore(0, 0);
  if (first.checkpoint.simulation)
    ledger_.note(first.mark.entry, first.checkpoint.simulation->measuredAtLastEpoch().energy());
}

void Recorder::followEnergy() {
  const History& history = session.runner.history();
  const History::Mark now = history.now(), last = std::exchange(accounted_, now);
  if (now.line != last.line) ledger_.forgetAfter(std::min(now.entry, last.entry));
  // A History that has begun anew counts its edits from 0 again.
  if (now.line != last.line && history.first().line == now.line) ledger_ = {};
  if (!history.empty()) ledger_.forgetAfter(history.last().entry);
  // A film has no History, and nor has a very large scene. Neither can go back.
  const std::uint64_t edits = history.empty() ? session.runner.changes() : now.entry;
  // A hand does work between edits too.
  if (session.simulation().mouse() && edits > 0) ledger_.forgetAfter(edits - 1);
  ledger_.note(edits, playback.measurements().energy());
  if (session.simulation().steps() == 0) energyRange_ = {};
  for (const EnergyShare& share : energies())
    energyRange_ = {std::fmin(energyRange_.low, share.joules), std::fmax(energyRange_.high, share.joules)};
}

EnergyShares Recorder::energies() const {
  const FrameState& frame = session.simulation();
  const Scene& scene = session.scene();
  const bool isClosed = (!frame.isSupplied() || frame.mouse()) && scene.apparatus.emitters.empty() &&
                        !frame.components().mayRemove() && scene.timeline.empty();
  return ledger_.sharesOf(frame, playback.measurements(), isClosed);
}

void Recorder::record(const std::vector<std::uint32_t>& chosen, bool atOnce) {
  constexpr std::size_t maxRows = 4000;
  Simulation& simulation = session.simulation();
  followRestart();
  followEnergy();
  const auto isCounted = [](const PlotSettings& plot) {
    return plot.kind == PlotSettings::Kind::speeds || plot.kind == PlotSettings::Kind::density;
  };
  if (std::ranges::any_of(session.scene().plots, isCounted) &&
      (!distributions_ || sinceCounting_.seconds() > std::max(0.08, 60 * countingSeconds_)))
    distributions();
  const std::tuple state(session.runner.changes(), simulation.steps(), chosen);
  const bool isDue =
      atOnce || playback.paused || sinceReading_.seconds() > std::max(0.045, 60 * readingSeconds_);
  if (state == read_ || !isDue || playback.isSeeking()) return;
  read_ = state;
  sinceReading_ = {};

  Series& series = session.series;
  const double time = simulation.time();
  const std::size_t earlier = series.upTo(std::nextafter(time, -1));
  const Measurements now = simulation.measure();
  latest_ = {sampleBetween(earlier == 0 ? now : series.rows[earlier - 1]->sample.now, now, time)};
  live_.clear();
  std::vector<std::uint32_t> ids = chosen;
  std::vector<std::string> keys;
  for (const Instrument& instrument : session.scene().instruments) {
    keys.push_back(instrument.quantity);
    // A gauge with a profile offers the same of its whole, for curves and readouts.
    for (const Column& column : profileColumns(instrument)) keys.push_back(column.key);
  }
  for (const PlotSettings& plot : session.scene().plots) {
    keys.push_back(plot.x);
    std::ranges::copy(plot.curves(), std::back_inserter(keys));
    ids.insert(ids.end(), plot.balls.begin(), plot.balls.end());
  }
  for (const Measured& reading :
       quantities_.read(simulation, session.scene().instruments, latest_.sample, keys, ids))
    put(reading);
  profiles_.read(session);
  buoyancy_.note(simulation, counts(), session.opened().view.timeRate);
  // Rows that lie ahead are from the first time through, and still hold.
  if (series.upTo(time) == series.rows.size()) {
    series.rows.resize(earlier);
    series.rows.push_back(std::make_shared<Series::Row>(latest_));
    if (series.rows.size() > maxRows) series.rows.pop_front();
  }
  present_ = series;
  // One slow reading, which has built a kernel, says nothing of the next.
  readingSeconds_ = std::min(sinceReading_.seconds(), 0.001 + 2 * readingSeconds_);
}

std::vector<Column> Recorder::columns() const {
  std::vector<Column> live;
  live.reserve(live_.size());
  for (const auto& [index, column] : live_) live.push_back(column);
  return live;
}

const Distributions& Recorder::distributions() {
  const bool isFirst = !distributions_;
  sinceCounting_ = {};
  distributions_ = meter_.read(session.simulation(), session.simulation().measure());
  if (!isFirst) countingSeconds_ = std::min(sinceCounting_.seconds(), 0.05);
  return *distributions_;
}

double Recorder::readingOf(const Instrument& stopwatch) const {
  return quantities_.readingOf(stopwatch, session.scene().apparatus.components,
                               session.simulation().time() - playback.lag());
}

std::vector<MonitorHistogram> Recorder::monitors() const {
  const auto& components = session.simulation().components().list();
  const std::vector<ComponentReading>& balls = counts();
  const std::vector<ComponentReading>& rays = session.runner.events().readings();
  std::vector<MonitorHistogram> all;
  for (std::size_t index = 0; index < std::min(balls.size(), components.size()); ++index) {
    const Component& component = components[index];
    if (component.bins() == 0) continue;
    if (index < rays.size() && rays[index].histogram.size() == component.bins())
      all.push_back({index, &component, true, rays[index]});
    if (!session.showsBeamsAlone() && balls[index].histogram.size() == component.bins())
      all.push_back({index, &component, false, balls[index]});
  }
  return all;
}

}  // namespace balls
