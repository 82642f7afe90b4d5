#include "engine/stepping/step_controller.hpp"

#include <algorithm>
#include <cmath>
#include "layouts/step.h"

namespace balls {

std::vector<Interval> StepController::stepsTowards(const Goal& goal) const {
  std::vector<Interval> steps;
  const std::uint64_t room = std::min<std::uint64_t>(goal.steps, epochLength_ - epochSteps_);
  const double whole = plan_.h * plan_.stride;
  for (double time = time_; steps.size() < room && time < std::min(goal.time, goal.past);) {
    const double left = goal.time - time;
    const bool isLast = left < 1.0001 * whole;  // rounding must not leave a sliver of a step
    const double h = isLast && left < 0.9999 * whole ? left : whole;
    time = isLast ? goal.time : time + h;
    if (time > goal.before) break;
    steps.push_back({h, time});
  }
  return steps;
}

void StepController::noteStep(const Interval& step) {
  time_ = step.end;
  lastStep_ = plan_.solved(step.h);
  steps_++;
  epochSteps_++;
  epochSeconds_ += step.h;
}

void StepController::closeEpoch(const EpochReport& report, std::uint32_t balls, bool hadContacts) {
  const auto hits = static_cast<double>(report.hits);
  if (epochSteps_ >= EPOCH_STEPS / 4 && balls > 0) {
    collisionRate_ = 2 * hits / (balls * epochSeconds_);
    // A few impacts, as in a cradle, say nothing of a crowd.
    chainRate_ = static_cast<double>(report.chained) / (hits + 1000) * epochSteps_ / epochSeconds_;
  }
  // Elastic balls get resting contacts once their impacts cannot be finished, or only at far more than the
  // cost of those. They are not let go while one is always held.
  const bool isPressed = report.late + report.held >= EPOCH_STEPS + report.hits / 5000 ||
                         hits > std::max(epochSteps_, EPOCH_STEPS / 4) * (4.0 * balls + 10'000);
  needsRestingContacts_ = hadContacts ? report.held >= epochSteps_ : isPressed;
  restingContacts_ = static_cast<double>(report.held) / epochSteps_;
  crushed_ = report.worst > crushingOverlap;
  closed_ = {report.worst, epochSteps_};
  epochSteps_ = 0;
  epochSeconds_ = 0;
}

void StepController::openEpoch(const Settings& settings, const SizeStatistics& sizes, Activity activity,
                               double nextEvent, const DeviceTuning& tuning) {
  activity.collisionRate = collisionRate_;
  activity.chainRate = chainRate_;
  activity.crushed = crushed_;
  activity.restingContacts = restingContacts_;
  activity.time = time_;
  const bool mayPinch =
      activity.drive.drivenSpeed > 0 && sizes.maxMass * static_cast<double>(sizes.count) > 10 * sizes.massSum;
  const auto closed = std::exchange(closed_, {});
  isPinching_ = closed && mayPinch && firmness_.meetPinch(closed->first);
  if (closed && !isPinching_) {
    firmness_.adapt(closed->first, closed->second, activity.rmsSpeed * plan_.h / sizes.meanRadius(),
                    settings.gravityMagnitude() > 0 || activity.hasForces || activity.drive.bodies > 0);
  }
  activity.firmness = firmness_.factor;
  plan_ = planStep(settings, sizes, activity, plan_, tuning);
  constexpr double rounding = 1e-4;
  if (activity.isSupplied || !energyBudget_)
    energyBudget_ = activity.energy + rounding * std::abs(activity.energy);
  plan_.shedsEnergy = activity.contacts && isOverBudget(activity.energy);
  const double stepsToEvent = std::ceil((nextEvent - time_) / plan_.h);
  // New balls cost as much as several steps. Among many grains, whose steps are short, they come in batches.
  constexpr std::uint32_t many = 256;
  const double slack =
      (activity.contacts || activity.liquid) && activity.count >= many ? activity.emitterSlack / plan_.h : 0;
  const double fewest = std::clamp<double>(slack, EPOCH_STEPS / 4.0, EPOCH_STEPS);
  epochLength_ = static_cast<std::uint32_t>(std::clamp<double>(stepsToEvent, fewest, EPOCH_STEPS));
}

// The names here are part of the snapshot format.
void StepController::transfer(const Archive& archive) {
  archive.value("time", time_);
  archive.value("steps", steps_);
  archive.value("collision_rate", collisionRate_);
  archive.value("energy_budget", energyBudget_);
  archive.value("needs_support", needsRestingContacts_);
  archive.value("chain_rate", chainRate_);
  archive.value("firmness", firmness_.factor);
  archive.value("deep_steps", firmness_.deepSteps);
  archive.value("raised_at", firmness_.raisedAt);
  archive.value("last_step", lastStep_);
  archive.value("crushed", crushed_);
  archive.valueIfStored("resting_contacts", restingContacts_);
  archive.value("plan_step", plan_.h);
  std::vector<Bound> bound{archive.isRestoring() ? Bound::unknown : plan_.bound};
  archive.rowsIfStored<std::uint8_t>("plan_bound", bound);
  plan_.bound = bound.front() <= Bound::floating ? bound.front() : Bound::unknown;
  archive.value("plan_speed_limit", plan_.speedLimit);
  archive.value("plan_ordinary_speed", plan_.ordinarySpeed);
  archive.value("plan_likely_speed", plan_.likelySpeed);
  archive.value("plan_rising_speed", plan_.risingSpeed);
  archive.value("plan_stillness", plan_.stillness);
  archive.value("plan_reach", plan_.maxGap);
  archive.value("plan_skin", plan_.skin);
  archive.value("plan_stiffness", plan_.stiffness);
  archive.valueIfStored("plan_stride", plan_.stride);
  archive.valueIfStored("plan_orbit_step", plan_.orbit.seconds);
  archive.valueIfStored("plan_orbit_time", plan_.orbit.neededAt);
  archive.valueIfStored("plan_orbit_period", plan_.orbit.longestPeriod);
  archive.value("plan_sheds_energy", plan_.shedsEnergy);
  archive.value("epoch_length", epochLength_);
  archive.value("epoch_steps", epochSteps_);
  archive.value("epoch_seconds", epochSeconds_);
  Archive::require(epochSteps_ < epochLength_ && epochLength_ <= EPOCH_STEPS, "epoch_steps");
  Archive::require(firmness_.factor >= 1 && firmness_.factor <= Firmness::maximum, "firmness");
  Archive::require(lastStep_ >= 0 && std::isfinite(lastStep_), "last_step");
  Archive::require(plan_.stride >= 1 && plan_.stride <= longestStride, "plan_stride");
  Archive::require(plan_.orbit.seconds >= 0, "plan_orbit_step");
  Archive::require(plan_.maxGap >= 0, "plan_reach");
  Archive::require(plan_.h > 0 && chainRate_ >= 0 && plan_.likelySpeed >= 0 && plan_.skin >= 0 &&
                       plan_.stillness >= 0 &&
                       std::isfinite(plan_.h + plan_.speedLimit + plan_.likelySpeed + plan_.risingSpeed +
                                     plan_.skin + time_),
                   "plan_step");
}

}  // namespace balls
