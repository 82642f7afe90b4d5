#pragma once

#include "engine/frame_state.hpp"
#include "engine/measure/block_averages.hpp"
#include "engine/measure/gauge_averages.hpp"
#include "engine/stepping/step_plan.hpp"
#include "geometry/rooms.hpp"
#include "layouts/readings.h"
#include "model/measurements.hpp"

namespace balls {

/// The balls at one instant.
struct Reading {
  Measurements values;      ///< without the counts and averages
  Activity activity;        ///< their speeds, height and energy
  double displacement = 0;  ///< m: the furthest from where it was sorted, in the frame that Broadphase has
  double flux = 0;          ///< see Heat
  double innerEnergy = 0;   ///< J: thermal and potential, without that of falling along a periodic axis
  bool ballsSpin = false;
  std::optional<std::string> nonFinite;  ///< what is, in words
};

/// What has happened since the averages were last reset.
struct Averages {
  double start = 0;  ///< s: when that was
  double time = 0;
  std::uint64_t steps = 0;
  std::uint64_t hits = 0;
  std::uint64_t wallHits = 0;
  std::uint64_t crowded = 0;
  double pressureIntegral = 0;  ///< over time
  std::array<double, 4> wallImpulses{}, wallDrags{};
};

/// The measurements of one system: of the instant, and averaged over its epochs.
class Observables {
 public:
  explicit Observables(Device& device) : sums_(device, 1024), places_(device, 64) {}

  [[nodiscard]] Reading read(const System& system) const;
  [[nodiscard]] Measurements measure(const System& system) const;
  /// With the counts and averages as they were when the open epoch began. It does not ask the device.
  [[nodiscard]] Measurements atLastEpoch() const;
  /// Adds the open epoch to the averages, and reads its end.
  void closeEpoch(const System& system);
  /// After an edit, which may have changed what holds the balls.
  void forgetRim() { rimSteps_ = 0; }
  void restartAverages(double time) {
    averages = {.start = time};
    blocks_ = dragBlocks_ = {};
    gauges.restart();
  }
  void transfer(const Archive& archive, const System& system);

  Reading latest;  ///< from between this epoch and the last
  Averages averages;
  GaugeAverages gauges;

 private:
  [[nodiscard]] Averages averagesUpTo(const System& system, const Reading& now, const Rim& rim) const;
  /// What holds the balls.
  [[nodiscard]] Rim rimOf(const System& system) const;

  Buffer<layout::Sums> sums_;
  Buffer<layout::float2> places_;
  Rim rim_;
  std::uint32_t rimSteps_ = 0;  // for which that still holds
  BlockAverages blocks_, dragBlocks_;
};

}  // namespace balls
