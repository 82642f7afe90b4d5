#pragma once

#include <map>

#include "core/stopwatch.hpp"
#include "editor/liquid/buoyancy.hpp"
#include "editor/profiles.hpp"
#include "engine/measure/distributions.hpp"
#include "readings/energy_ledger.hpp"
#include "readings/quantities.hpp"
#include "session/playback.hpp"

namespace balls {

struct MonitorHistogram {
  std::size_t index = 0;
  const Component* component = nullptr;
  bool ofRays = false;
  ComponentReading reading;
  Histogram counts{component->histogram->range, reading.histogram};
};

/// One that has never been read has its key for a label, and no unit.
Column columnOf(const Series& series, const std::string& key);

/// Reads the instruments into the session's series, as often as costs little.
class Recorder {
 public:
  explicit Recorder(Playback& played) : playback(played) {}

  /// Once a frame. The quantities of the `chosen` balls are read too, as are those of any that the scene
  /// shows.
  void record(const std::vector<std::uint32_t>& chosen = {}, bool atOnce = false);

  /// The latest value of a quantity, or NaN.
  [[nodiscard]] double value(std::string_view key) const {
    return valueIn(latest_.values, session.series.find(key));
  }
  /// The quantities that are being read.
  [[nodiscard]] std::vector<Column> columns() const;
  /// By the index of the component.
  [[nodiscard]] const std::vector<ComponentReading>& counts() const { return quantities_.counts(); }
  /// Those of the tables, and the chosen ones.
  [[nodiscard]] const std::vector<PickedBall>& balls() const { return quantities_.balls(); }
  /// Counts them now.
  const Distributions& distributions();
  /// As they were last counted. record() does that a few times a second while a plot shows them.
  [[nodiscard]] const std::optional<Distributions>& lastDistributions() const { return distributions_; }
  [[nodiscard]] std::vector<MonitorHistogram> monitors() const;
  [[nodiscard]] const Profiles& profiles() const { return profiles_; }
  [[nodiscard]] const BuoyancyMeter& buoyancy() const { return buoyancy_; }
  /// The series of the scene's last few runs, oldest first.
  [[nodiscard]] const std::deque<Series>& earlier() const { return earlier_; }
  void forgetEarlier() { earlier_.clear(); }
  [[nodiscard]] EnergyShares energies() const;
  /// In J: the least and the greatest that those have been in this run.
  [[nodiscard]] Range energyRange() const { return energyRange_; }
  /// In s.
  [[nodiscard]] double readingOf(const Instrument& stopwatch) const;

  Playback& playback;
  Session& session = playback.session;

 private:
  void put(const Measured& reading);
  void followRestart();
  void followEnergy();

  DistributionMeter meter_;
  QuantityMeter quantities_;
  Profiles profiles_;
  BuoyancyMeter buoyancy_;
  EnergyLedger ledger_;
  Range energyRange_;
  History::Mark accounted_;
  std::pair<std::shared_ptr<Document::Source>, std::uint64_t> run_;
  Series present_;  // a copy, since a restart empties the session's
  std::deque<Series> earlier_;
  Series::Row latest_;
  std::map<std::size_t, Column> live_;  // by their indices in the series
  std::tuple<std::uint64_t, std::uint64_t, std::vector<std::uint32_t>> read_{UINT64_MAX, 0, {}};
  Stopwatch sinceReading_, sinceCounting_;
  double readingSeconds_ = 0, countingSeconds_ = 0;
  std::optional<Distributions> distributions_;
};

}  // namespace balls
