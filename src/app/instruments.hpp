#pragma once

#include <filesystem>

#include "app/player.hpp"
#include "core/sample.hpp"
#include "core/stopwatch.hpp"
#include "engine/measure/distributions.hpp"

namespace balls {

struct MonitorHistogram {
  std::size_t component = 0;
  bool ofRays = false;
  std::uint64_t detected = 0;
  Histogram counts;
  std::vector<double> errors{};
};

/// The readings behind the panel's plots.
class Instruments {
 public:
  explicit Instruments(Device& device) : meter_(device) {}

  /// Once a frame.
  void record(const Player& player);
  void clear();

  /// The recent past, oldest first.
  [[nodiscard]] const std::vector<Sample>& samples() const { return samples_; }
  /// Counted when asked for, a few times a second at most.
  const Distributions& distributions(const Player& player);

  static std::vector<MonitorHistogram> monitors(const Player& player);

  /// Writes a CSV file for each instrument into a new folder, and returns that.
  std::filesystem::path exportCsv(const Player& player);

 private:
  DistributionMeter meter_;
  std::vector<Sample> samples_;
  std::optional<Distributions> distributions_;
  Stopwatch sinceCounting_;
  double countingSeconds_ = 0;
};

}  // namespace balls
