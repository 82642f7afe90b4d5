#pragma once

#include <vector>

#include "engine/goal.hpp"
#include "engine/stepping/step_plan.hpp"

namespace balls {

/// The clock, the epochs and the size of the step. It knows no device.
class StepController {
 public:
  /// The next steps towards a goal, as far as the end of the epoch.
  [[nodiscard]] std::vector<Interval> stepsTowards(const Goal& goal) const;
  void noteStep(const Interval& step);

  /// Learns from an epoch that has had steps, in which there were so many balls.
  void closeEpoch(const EpochReport& report, std::uint32_t balls, bool hadContacts);
  /// Plans the next, which ends early if something is due at `nextEvent`. Adds what it has learned itself.
  void openEpoch(const Settings& settings, const SizeStatistics& sizes, Activity activity, double nextEvent,
                 const DeviceTuning& tuning);
  /// After the balls or the settings have been changed from outside. The resting contacts of an elastic pile
  /// lose nothing, yet lift what has sunk. While that has taken the energy above what it was here, they shed
  /// some.
  void restartEnergyBudget() { energyBudget_.reset(); }
  [[nodiscard]] bool isOverBudget(double energy) const { return energy > energyBudget_.value_or(energy); }

  [[nodiscard]] const StepPlan& plan() const { return plan_; }
  [[nodiscard]] double time() const { return time_; }
  [[nodiscard]] std::uint64_t steps() const { return steps_; }
  /// In s; 0 before the first.
  [[nodiscard]] double lastStep() const { return lastStep_; }
  [[nodiscard]] std::uint32_t epochSteps() const { return epochSteps_; }
  [[nodiscard]] double epochSeconds() const { return epochSeconds_; }
  [[nodiscard]] bool isEpochOver() const { return epochSteps_ == epochLength_; }
  /// Whether balls are pressed together, so that even elastic ones need the contact law.
  [[nodiscard]] bool needsRestingContacts() const { return needsRestingContacts_; }
  /// Whether the resting contacts overlap too far, and are about to be made stiffer.
  [[nodiscard]] bool isFirming() const {
    return firmness_.deepSteps > 0 && firmness_.factor < Firmness::maxForLoad;
  }
  /// The factor by which the step just planned is shorter, to stop a heavy ball that is pinching grains.
  [[nodiscard]] double shorteningForPinch() const { return isPinching_ ? firmness_.factor : 1; }

  void transfer(const Archive& archive);

 private:
  StepPlan plan_;
  double time_ = 0;
  std::uint64_t steps_ = 0;
  double lastStep_ = 0;
  std::uint32_t epochLength_ = EPOCH_STEPS;
  std::uint32_t epochSteps_ = 0;
  double epochSeconds_ = 0;
  std::optional<double> collisionRate_;
  std::optional<double> energyBudget_;
  double restingContacts_ = 0;
  double chainRate_ = 0;
  Firmness firmness_;
  // The worst overlap and the steps of the last epoch, until the next one opens.
  std::optional<std::pair<double, std::uint32_t>> closed_;
  bool needsRestingContacts_ = false;
  bool isPinching_ = false;
  bool crushed_ = false;  // in the last epoch
};

}  // namespace balls
