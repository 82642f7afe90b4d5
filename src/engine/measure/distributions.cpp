#include "engine/measure/distributions.hpp"

#include <cmath>
#include "engine/storage/ball_kernel.hpp"
#include "layouts/readings.h"

namespace balls {

Distributions DistributionMeter::read(const FrameState& frame, const Measurements& now) {
  // The axis holds still until the speeds have clearly outgrown it, or shrunk.
  if (now.rmsSpeed > 0 && std::isfinite(now.rmsSpeed) &&
      (topSpeed_ < 2.2 * now.rmsSpeed || topSpeed_ > 4.5 * now.rmsSpeed)) {
    topSpeed_ = 3.1 * now.rmsSpeed;
  }
  const SizeStatistics& sizes = frame.sizes();
  const glm::dvec2 size = frame.settings().size;
  const std::vector<double> zeros(HISTOGRAM_BINS);
  const double lightest = sizes.count > 0 ? std::log(sizes.minMass) : 0;
  const double heaviest = sizes.count > 0 ? std::log(sizes.maxMass) : 0;
  Distributions result{{{0, topSpeed_}, zeros}, {{0, topSpeed_}, zeros}, {{0, size.y}, zeros}};
  const Histogram logMasses{{lightest - 1e-3, heaviest + 1e-3}, zeros};

  const auto perBin = [](const Histogram& histogram) { return static_cast<float>(1 / histogram.binWidth()); };
  const Buffer<std::uint32_t> sums(frame.device(),
                                   std::size_t{layout::HISTOGRAM_COUNT} * (HISTOGRAM_BINS + 1));
  runOnBalls(frame, "measure/histograms.cl", "countHistograms",
             layout::float4{0, 0, static_cast<float>(logMasses.range.low), 0},
             layout::float4{perBin(result.speeds), perBin(result.density), perBin(logMasses), 0}, sums);
  const std::vector<std::uint32_t> counts = sums.read();
  const auto counted = [&](std::size_t histogram, std::size_t bin) {
    return counts[histogram * (HISTOGRAM_BINS + 1) + bin];
  };

  for (std::size_t bin = 0; bin < HISTOGRAM_BINS; ++bin) {
    result.speeds.values[bin] = counted(layout::HISTOGRAM_SPEED, bin);
    result.density.values[bin] =
        counted(layout::HISTOGRAM_HEIGHT, bin) / (size.x * result.density.binWidth());
    // In two dimensions, the fraction of balls faster than v is exp(-m v^2 / 2kT).
    for (std::size_t mass = 0; mass < HISTOGRAM_BINS && now.temperature > 0; ++mass) {
      const auto fasterThan = [&](std::size_t edge) {
        const double speed = static_cast<double>(edge) * result.speeds.binWidth();
        return std::exp(-std::exp(logMasses.centre(mass)) * speed * speed / (2 * now.temperature));
      };
      if (const double balls = counted(layout::HISTOGRAM_MASS, mass); balls > 0) {
        result.maxwell.values[bin] += balls * (fasterThan(bin) - fasterThan(bin + 1));
      }
    }
  }
  return result;
}

}  // namespace balls
