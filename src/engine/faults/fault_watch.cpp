#include "engine/faults/fault_watch.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "layouts/contacts.h"

namespace balls {

std::optional<Fault> FaultWatch::inspect(const Epoch& epoch) {
  constexpr std::uint32_t lastingSteps = 128;
  constexpr std::uint64_t fewBalls = 100;
  // Most touches come too late only where the balls have no room left between them.
  const bool isJammed = 4 * epoch.report.late > epoch.report.hits;
  // Most impacts then follow from another in the same step, as among balls that have no room.
  const bool isRattling = 3 * epoch.report.chained > 2 * epoch.report.hits;
  if (isCrushing(epoch, isJammed || isRattling)) return Fault::crush;
  if (epoch.report.isSquashed) return Fault::squash;
  if (hasGainedEnergy(epoch)) return Fault::energy;
  // A deep pile of lively balls overlaps by a fifth here and there while it lands, and that passes.
  const bool mayBeLanding =
      epoch.pressSpeed == 0 && !epoch.hasFixedStep && epoch.travel > 1e-3 * epoch.diameter;
  const double depth = epoch.report.worst / (mayBeLanding ? 2 * faultyOverlap : faultyOverlap);
  // What a single blow has pressed in comes out again, by this much in about 40 steps.
  const bool isEasing = epoch.report.worst < 0.85 * deepest_;
  const bool isSuspect =
      depth > (isEasing ? 2 : 1) || isJammed || (epoch.hasFixedStep && epoch.travel > epoch.diameter / 2);
  const std::uint32_t weight = depth > 2 || (depth > 1 && epoch.end.balls <= fewBalls) ? 2 : 1;
  // An epoch ends early if a ball speeds up, as it does after a blow, but in every step if it has no room.
  suspectSteps_ = isSuspect ? suspectSteps_ + weight * (isJammed ? EPOCH_STEPS : epoch.steps) : 0;
  deepest_ = isSuspect ? std::max(deepest_, epoch.report.worst) : 0;
  if (!std::exchange(isCheckDue_, false) && suspectSteps_ < lastingSteps * epoch.patience) return {};
  suspectSteps_ = 0;
  return Fault::overlap;
}

bool FaultWatch::isCrushing(const Epoch& epoch, bool isJammed) {
  if (!isJammed || epoch.pressSpeed == 0) {
    speedAtJam_.reset();
    return false;
  }
  const double speed = epoch.end.maxSpeed;
  speedAtJam_ = std::min(speedAtJam_.value_or(speed), speed);
  return speed > 3 * *speedAtJam_ && speed > 300 * epoch.pressSpeed;
}

// Resting contacts are springs, and may give back what they hold: at most half of each force times the worst
// overlap.
bool FaultWatch::hasGainedEnergy(const Epoch& epoch) {
  const Measurements& end = epoch.end;
  if (std::exchange(balls_, end.balls) != end.balls || epoch.isSupplied) minEnergy_.reset();
  maxKinetic_ = minEnergy_ ? std::max(maxKinetic_, end.kineticEnergy) : end.kineticEnergy;
  const double forces = static_cast<double>(end.balls) * end.meanStress * epoch.diameter / 2;
  const double withSprings =
      end.energy() + forces * std::max(epoch.report.worst, NOTED_OVERLAP) * epoch.diameter / 2;
  minEnergy_ = std::min(minEnergy_.value_or(withSprings), withSprings);
  maxStrain_ = std::max(maxStrain_, epoch.strain);
  if (end.energy() - *minEnergy_ <=
      2 * maxStrain_ + 0.05 * maxKinetic_ + 0.01 * std::abs(end.potentialEnergy))
    return false;
  minEnergy_.reset();
  return true;
}

}  // namespace balls
