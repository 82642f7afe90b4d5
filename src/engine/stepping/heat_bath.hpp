#pragma once

#include "engine/broadphase/bins.hpp"
#include "layouts/readings.h"
#include "model/measurements.hpp"

namespace balls {

/// The thermostat. It rescales the velocities by the rule of Bussi, Donadio and Parrinello (J. Chem. Phys.
/// 126, 014101), which samples the canonical distribution. It also makes up for whatever else has taken
/// energy away or brought it.
class HeatBath {
 public:
  explicit HeatBath(Device& device) : device_(&device) {}

  /// For an epoch with this start.
  void plan(const std::optional<Thermostat>& thermostat, const Measurements& start);
  [[nodiscard]] bool isOn() const { return thermostat_.has_value(); }
  void enqueue(const BallStore& store, const layout::Step& step, const StatusBuffer& status);
  /// From the end of an epoch of so many steps and seconds. See Reading::innerEnergy.
  void learn(double innerEnergy, std::uint64_t balls, std::uint32_t steps, double seconds);
  /// After an edit, whose energy is the user's to give.
  void startFrom(double innerEnergy, std::uint64_t balls) {
    lastEnergy_ = balls > 0 ? std::optional(innerEnergy / static_cast<double>(balls)) : std::nullopt;
  }

  void transfer(const Archive& archive);

 private:
  [[nodiscard]] layout::HeatDose doseFor(const layout::Step& step, double seconds) const;

  Device* device_;
  Kernel kick_{*device_, "edits/thermostat.cl", "kickAndSum"};
  Kernel rescale_{*device_, "edits/thermostat.cl", "rescale"};
  Buffer<layout::HeatSums> parts_;
  Buffer<float> work_{*device_, 1};  // J, in this epoch
  std::optional<Thermostat> thermostat_;
  double temperature_ = 0, freedoms_ = 0;  // at the start of the epoch
  double losses_ = 0;                      // W
  std::optional<double> lastEnergy_;       // of a ball, on average
};

}  // namespace balls
