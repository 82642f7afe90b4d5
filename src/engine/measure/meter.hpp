#pragma once

#include "compute/kernel.hpp"
#include "core/measurements.hpp"
#include "engine/state.hpp"

namespace balls {

/// The kernels' tallies, added up.
struct Totals {
  std::uint64_t hits = 0;
  std::uint64_t wallHits = 0;
  std::uint64_t held = 0;
  std::uint64_t crowded = 0;
  double virial = 0;
  double worst = 0;
  std::array<double, 4> wallImpulses{};

  Totals& operator+=(const Totals& other);
};

/// The balls at one instant.
struct Reading {
  Measurements values;  ///< without the counts and averages
  double meanHeight = 0;
  std::optional<std::uint32_t> nonFiniteBall;
};

/// What has happened since the averages were last reset.
struct Averages {
  Totals totals;
  double time = 0;
  std::uint64_t steps = 0;
  std::uint64_t ballSteps = 0;
  double thermalIntegral = 0;  ///< of N k T over time

  /// Adds a stretch of steps, which began and ended with these readings.
  void add(const Totals& tallied, std::uint32_t stepCount, double seconds, const Reading& before,
           const Reading& after);
  void transfer(const Archive& archive);
  [[nodiscard]] Measurements combinedWith(const Reading& now, const Settings& settings) const;
};

/// Reduces the state on the device to a few numbers.
class Meter {
 public:
  explicit Meter(Device& device);

  Reading read(const Settings& settings, const State& state, const layout::Step& step);
  Totals total(const Buffer<layout::CollisionCounters>& tallies, bool clear);

 private:
  [[nodiscard]] Launch launchFor(std::size_t count) const;

  Device* device_;
  Kernel sumBalls_;
  Kernel sumTallies_;
  Buffer<layout::Sums> sums_;
  Buffer<layout::CollisionCounters> tallySums_;
};

}  // namespace balls
