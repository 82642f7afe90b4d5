#include "engine/stepping/step_controller.hpp"

#include <algorithm>
#include <cmath>

namespace balls {

std::vector<StepController::Interval> StepController::stepsTowards(const Goal& goal) const {
  std::vector<Interval> steps;
  const std::uint64_t room = std::min<std::uint64_t>(goal.steps, epochLength_ - epochSteps_);
  for (double time = time_; steps.size() < room && time < std::min(goal.time, goal.past);) {
    const double left = goal.time - time;
    const bool isLast = left < 1.0001 * plan_.h;  // rounding must not leave a sliver of a step
    const double h = isLast && left < 0.9999 * plan_.h ? left : plan_.h;
    time = isLast ? goal.time : time + h;
    if (time > goal.before) break;
    steps.push_back({h, time});
  }
  return steps;
}

void StepController::noteStep(const Interval& step) {
  time_ = step.end;
  lastStep_ = step.h;
  steps_++;
  epochSteps_++;
  epochSeconds_ += step.h;
}

void StepController::closeEpoch(const EpochReport& report, std::uint32_t balls, bool hadContacts) {
  if (epochSteps_ >= EPOCH_STEPS / 4 && balls > 0)
    collisionRate_ = 2 * static_cast<double>(report.hits) / (balls * epochSeconds_);
  boldness_ = nextBoldness(boldness_, report);
  // A passing overlap does not call for supports, and they are not let go while one is always held. In a
  // large gas about one collision in a million leaves two slow balls in an overlap that looks stuck.
  needsSupport_ = hadContacts ? report.held >= epochSteps_ : report.held >= EPOCH_STEPS + report.hits / 5000;
  crushed_ = report.worst > crushingOverlap;
  firmness_.learn(report.worst);
  epochSteps_ = 0;
  epochSeconds_ = 0;
}

void StepController::openEpoch(const Settings& settings, const SizeStatistics& sizes, Activity activity,
                               double nextEvent, const DeviceTuning& tuning) {
  activity.collisionRate = collisionRate_;
  activity.boldness = boldness_;
  activity.crushed = crushed_;
  firmness_.adapt(activity.rmsSpeed * plan_.h / sizes.meanRadius());
  activity.firmness = firmness_.factor;
  plan_ = planStep(settings, sizes, activity, plan_, tuning);
  constexpr double rounding = 1e-4;
  if (activity.isSupplied || !energyBudget_)
    energyBudget_ = activity.energy + rounding * std::abs(activity.energy);
  plan_.shedsEnergy = activity.contacts && isOverBudget(activity.energy);
  const double stepsToEvent = std::ceil((nextEvent - time_) / plan_.h);
  epochLength_ = static_cast<std::uint32_t>(std::clamp<double>(stepsToEvent, EPOCH_STEPS / 4.0, EPOCH_STEPS));
}

// The names here are part of the snapshot format.
void StepController::transfer(const Archive& archive) {
  archive.value("time", time_);
  archive.value("steps", steps_);
  archive.value("collision_rate", collisionRate_);
  archive.value("energy_budget", energyBudget_);
  archive.value("needs_support", needsSupport_);
  archive.value("boldness", boldness_);
  archive.value("firmness", firmness_.factor);
  archive.value("deep_epochs", firmness_.deepEpochs);
  archive.value("last_step", lastStep_);
  archive.value("crushed", crushed_);
  archive.value("plan_step", plan_.h);
  archive.value("plan_speed_limit", plan_.speedLimit);
  archive.value("plan_ordinary_speed", plan_.ordinarySpeed);
  archive.value("plan_likely_speed", plan_.likelySpeed);
  archive.value("plan_rising_speed", plan_.risingSpeed);
  archive.value("plan_rewind_steps", plan_.rewindSteps);
  archive.value("plan_reach", plan_.reach);
  archive.value("plan_skin", plan_.skin);
  archive.value("plan_stiffness", plan_.stiffness);
  archive.value("plan_sheds_energy", plan_.shedsEnergy);
  archive.value("epoch_length", epochLength_);
  archive.value("epoch_steps", epochSteps_);
  archive.value("epoch_seconds", epochSeconds_);
  Archive::require(epochSteps_ < epochLength_ && epochLength_ <= EPOCH_STEPS, "epoch_steps");
  Archive::require(firmness_.factor >= 1 && firmness_.factor <= Firmness::most, "firmness");
  Archive::require(lastStep_ >= 0 && std::isfinite(lastStep_), "last_step");
  Archive::require(plan_.reach >= 0, "plan_reach");
  Archive::require(plan_.h > 0 && boldness_ >= 0 && boldness_ <= 1 && plan_.likelySpeed >= 0 &&
                       plan_.skin >= 0 && plan_.rewindSteps >= 1 &&
                       std::isfinite(plan_.h + plan_.speedLimit + plan_.likelySpeed + plan_.risingSpeed +
                                     plan_.skin + time_),
                   "plan_step");
}

}  // namespace balls
