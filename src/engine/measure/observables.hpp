#pragma once

#include "engine/measure/block_averages.hpp"
#include "engine/system.hpp"
#include "model/measurements.hpp"

namespace balls {

/// The balls at one instant.
struct Reading {
  Measurements values;  ///< without the counts and averages
  Activity activity;    ///< their speeds, height and energy
  double stray = 0;     ///< m: the furthest from where it was sorted, in the frame that Broadphase has
  std::array<double, 4> wallImpulses{};  ///< since the epoch began
  std::optional<std::uint32_t> nonFiniteBall;
};

/// What has happened since the averages were last reset.
struct Averages {
  double start = 0;  ///< s: when that was
  double time = 0;
  std::uint64_t steps = 0;
  std::uint64_t hits = 0;
  std::uint64_t wallHits = 0;
  std::uint64_t crowded = 0;
  double virial = 0;
  double thermalIntegral = 0;  ///< of N k T over time
  std::array<double, 4> wallImpulses{};
};

/// The measurements of one system: of the instant, and averaged over its epochs.
class Observables {
 public:
  explicit Observables(Device& device) : sums_(device, 1024) {}

  [[nodiscard]] Reading read(const System& system) const;
  [[nodiscard]] Measurements measure(const System& system) const;
  /// Adds the open epoch to the averages, and reads its end.
  void closeEpoch(const System& system);
  void restartAverages(double time) {
    averages = {.start = time};
    blocks_ = {};
  }
  void transfer(const Archive& archive, const System& system);

  Reading latest;  ///< from between this epoch and the last
  Averages averages;

 private:
  [[nodiscard]] Averages averagesUpTo(const System& system, const Reading& now) const;

  Buffer<layout::Sums> sums_;
  BlockAverages blocks_;
};

}  // namespace balls
