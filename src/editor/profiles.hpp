// The gauges' profiles, as plots show them.
#pragma once

#include <deque>

#include "engine/measure/gauge_reading.hpp"
#include "readings/series.hpp"
#include "session/session.hpp"

namespace balls {

/// What can be plotted of a gauge's profile. The keys are as in `bed.vx`.
std::vector<Column> profileColumns(const Instrument& gauge);

struct ProfileCurve {
  Column x, y;
  Points points{};  ///< one for each bin. An empty one has NaN for a velocity or a temperature
};

class Profiles {
 public:
  /// Those that a plot names.
  void read(Session& session);
  /// The mean of the last few readings, since one is noisy. None if no gauge's profile has this key.
  [[nodiscard]] std::optional<ProfileCurve> curveOf(std::string_view key) const;

 private:
  struct Readings {
    Instrument gauge;
    double time = 0;  // of the last
    std::deque<std::vector<GaugeReading>> bins{};
  };

  std::vector<Readings> gauges_;
};

}  // namespace balls
