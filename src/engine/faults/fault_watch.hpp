#pragma once

#include <optional>

#include "engine/faults/fault.hpp"
#include "engine/stepping/epoch_report.hpp"
#include "model/measurements.hpp"

namespace balls {

/// Looks at each epoch for signs that a run has left the model's range. It changes nothing about the run.
class FaultWatch {
 public:
  /// In diameters: an overlap that counts as a fault, if it lasts.
  static constexpr double faultyOverlap = 0.2;

  struct Epoch {
    EpochReport report;
    std::uint32_t steps = 0;
    Measurements end;
    double diameter = 0;      ///< m: the mean
    bool isSupplied = false;  ///< whether anything could have given the balls energy
    double travel = 0;        ///< m, in a step at the rms speed
    double patience = 1;      ///< an overlap may last for so many times the usual steps
    bool hasFixedStep = false;
    double pressSpeed = 0;  ///< m/s: of the fastest component, if any is driven whatever is in its way
    double strain = 0;      ///< J: the most that rods, ropes and liquids could give back
  };

  /// Fault::overlap is a suspicion, for the caller to confirm.
  std::optional<Fault> inspect(const Epoch& epoch);
  /// After the balls or the settings have been changed from outside, which may add energy.
  void restart() { minEnergy_.reset(); }
  /// After overlapping balls have been moved apart, which fails if they have no room.
  void checkOverlapsNext() { isCheckDue_ = true; }

 private:
  [[nodiscard]] bool isCrushing(const Epoch& epoch, bool isJammed);
  [[nodiscard]] bool hasGainedEnergy(const Epoch& epoch);

  std::uint32_t suspectSteps_ = 0;
  float deepest_ = 0;  // the worst overlap in those
  bool isCheckDue_ = false;
  std::optional<double> speedAtJam_;
  std::optional<double> minEnergy_;
  double maxKinetic_ = 0, maxStrain_ = 0;
  std::uint64_t balls_ = 0;
};

}  // namespace balls
