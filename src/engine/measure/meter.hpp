#pragma once

#include "compute/kernel.hpp"
#include "core/measurements.hpp"
#include "engine/epoch_report.hpp"
#include "engine/state.hpp"

namespace balls {

/// What the kernels have counted, over any number of epochs.
struct Totals {
  std::uint64_t hits = 0;
  std::uint64_t wallHits = 0;
  std::uint64_t crowded = 0;
  double virial = 0;
  std::array<double, 4> wallImpulses{};
};

/// The balls at one instant.
struct Reading {
  Measurements values;  ///< without the counts and averages
  double meanHeight = 0;
  double massSpread = 1;         ///< <m> <v^2> / <m v^2>
  double ordinaryMaxSpeed = 0;   ///< the greatest, if a handful of balls are left out
  double middleRisingSpeed = 0;  ///< half way between the least and the greatest vy
  double maxSpeedInRise = 0;     ///< no ball is faster in a frame that rises at that speed
  double stray = 0;  ///< m: the greatest distance of a ball from where it was sorted, in that frame
  std::array<double, 4> wallImpulses{};  ///< since the epoch began
  std::optional<std::uint32_t> nonFiniteBall;
};

/// What has happened since the averages were last reset.
struct Averages {
  Totals totals;
  double time = 0;
  std::uint64_t steps = 0;
  std::uint64_t ballSteps = 0;
  double thermalIntegral = 0;  ///< of N k T over time

  /// Adds an epoch, or its steps so far, which began and ended with these readings.
  void add(const EpochReport& report, double virialScale, std::uint32_t stepCount, double seconds,
           const Reading& before, const Reading& after);
  void transfer(const Archive& archive);
  [[nodiscard]] Measurements combinedWith(const Reading& now, const Settings& settings) const;
};

/// Reduces the state on the device to a few numbers.
class Meter {
 public:
  explicit Meter(Device& device);

  /// `rise` is that of the frame in which balls stray: see Broadphase.
  Reading read(const Settings& settings, const State& state, const layout::Step& step,
               const Buffer<layout::float4>& wallImpulses, double rise);

 private:
  Device* device_;
  Kernel sumBalls_;
  Buffer<layout::Sums> sums_;
};

}  // namespace balls
