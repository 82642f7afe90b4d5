#pragma once

#include "engine/simulation.hpp"

namespace balls {

struct Histogram {
  Range range;
  std::vector<double> values;

  [[nodiscard]] double binWidth() const {
    return (range.high - range.low) / static_cast<double>(values.size());
  }
  [[nodiscard]] double centre(std::size_t bin) const {
    return range.low + (static_cast<double>(bin) + 0.5) * binWidth();
  }
};

struct Distributions {
  Histogram speeds;   ///< balls in each bin
  Histogram maxwell;  ///< what those would be in equilibrium, for these masses at the measured temperature
  Histogram density;  ///< balls for each square metre, against height
};

/// Counts histograms on the device.
class DistributionMeter {
 public:
  Distributions read(const FrameState& frame, const Measurements& now);

 private:
  double topSpeed_ = 1;
};

}  // namespace balls
