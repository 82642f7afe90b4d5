#pragma once

#include <filesystem>

#include "core/stopwatch.hpp"
#include "engine/measure/distributions.hpp"
#include "model/sample.hpp"
#include "session/playback.hpp"

namespace balls {

struct MonitorHistogram {
  std::size_t index = 0;
  const Component* component = nullptr;
  bool ofRays = false;
  ComponentReading reading;
  Histogram counts{component->histogram->range, reading.histogram};
};

/// The readings behind the panel's plots.
class Instruments {
 public:
  /// Once a frame.
  void record(const Playback& playback);

  /// The recent past, oldest first.
  [[nodiscard]] const std::vector<Sample>& samples() const { return samples_; }
  /// Counted when asked for, a few times a second at most.
  const Distributions& distributions(const Playback& playback);

  static std::vector<MonitorHistogram> monitors(const Playback& playback);

  /// Writes a CSV file for each instrument into a new folder, and returns that.
  std::filesystem::path exportCsv(const Playback& playback);

 private:
  DistributionMeter meter_;
  std::vector<Sample> samples_;
  std::optional<Distributions> distributions_;
  Stopwatch sinceCounting_;
  double countingSeconds_ = 0;
};

}  // namespace balls
