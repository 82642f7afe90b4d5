#include "engine/stepping/forces.hpp"
#include "engine/bodies/mechanism.hpp"
#include "engine/stepping/law_kernels.hpp"
#include "layouts/step.h"

namespace balls {
namespace {

// The period of a lone spring is short by (w h)^2 / 24. In a mesh only the slow modes show, and the fastest
// need only be stable: its w^2 is at most that of a constraint, times the constraints that a ball has.
double longestStepForSprings(const LinkLoad& links) {
  // The phase w h of up to 10 springs, and of 500 or more. Verlet's method is stable up to 2, which leaves a
  // margin.
  constexpr double finePhase = 0.05, meshPhase = 0.45, stablePhase = 1.4;
  const double phase =
      std::lerp(finePhase, meshPhase, std::clamp(std::log(links.sums.whole / 10.0) / std::log(50), 0.0, 1.0));
  return std::min(phase, stablePhase / std::sqrt(links.cells)) / std::sqrt(double{links.sums.quickest});
}

// In N. A rod that something relentless is tearing apart would take the step to 0, and its own shaking would
// keep it there. So only as much of its force counts as the scene can account for.
double maxRodForce(const Settings& settings, const SizeStatistics& sizes, const Activity& activity,
                   double length) {
  const Drive& drive = activity.drive;
  double load = sizes.massSum * (settings.gravityMagnitude() + accelerationOf(activity.farLoad));
  for (const Drive::Press& piston : drive.presses) load += piston.load(settings.gravityVector());
  const double driven =
      drive.isRelentless(sizes.massSum) ? sizes.massSum * drive.topSpeed * drive.topSpeed : never;
  // The three terms are the weight with room for a jerk, the force that turns the kinetic energy, and the
  // mouse.
  return 10 * load + 4 * std::min(activity.kineticEnergy, driven) / length +
         100 * activity.mouseRate * activity.mouseRate * sizes.maxMass * length;
}

// A rod under a steady force F stretches by F h^2 ROD_GIVE / (m ROD_RECOVERY sweeps).
double longestStepForRods(const Settings& settings, const SizeStatistics& sizes, const Activity& activity) {
  const layout::ConstraintSums& sums = activity.links.sums;
  const double stretch = std::min(3e-5 * sums.whole, 1e-3);  // a few rods can afford to be better
  if (!(sums.tautness > 0)) return never;
  const double tautness = std::min<double>(
      sums.tautness, maxRodForce(settings, sizes, activity, sums.length) / (sums.mass * sums.length));
  return std::sqrt(stretch * activity.links.sweeps * ROD_RECOVERY / ROD_GIVE / tautness);
}

}  // namespace

ForceKernels::ForceKernels(System& system)
    : frame_(system),
      links_(system.state.links),
      far_(system.state.farForces),
      attraction_(system),
      mostLoad_(mostLoadAt(system.state.controller.plan().h, frame_.settings(),
                           frame_.count() + frame_.mechanism().blueprint().counts.bodies)) {
  if (frame_.hasLiquid()) liquid_.emplace(frame_, system.state.controller.plan().h);
}

bool needsForces(const FrameState& frame) {
  const AttractionSummary& attraction = frame.materials().attraction();
  return attraction.needsNeighbours() || attraction.surfaceCutoff > 0 || !frame.links().empty() ||
         frame.mechanism().hasTiedBalls() || !frame.farForces().empty();
}

// Whichever part comes first replaces a ball's last force, and the others add to it.
void ForceKernels::enqueue(const layout::Step& step, const StatusBuffer& status,
                           std::optional<double> displacement) {
  const BallStore& store = frame_.store();
  if (!store.features().hasForces) return;
  if (liquid_) liquid_->findPressures(step, status, displacement);  // before any force changes a velocity
  if (!far_.empty()) far_.enqueue(frame_, step, status, mostLoad_);
  std::uint32_t isFirst = far_.empty() ? 1 : 0;
  attraction_.enqueue(step, status, displacement, isFirst);
  if (liquid_) liquid_->applyPressures(step, status, displacement, std::exchange(isFirst, 0));
  if (links_.needsSweeps()) links_.enqueue(store, step, status, std::exchange(isFirst, 0) != 0);
  far_.fields.enqueueTurn(store, step, status, false);
}

double squeezeOfLinks(const Settings& settings, const SizeStatistics& sizes, const Activity& activity) {
  const layout::ConstraintSums& sums = activity.links.sums;
  const double diameter = 2 * sizes.minRadius,
               squeeze = std::max(sums.squeeze, activity.mechanism.strain.squeeze);
  // A stiffer contact would only pull harder on a rod that cannot give way. This much bears a chain that
  // yields.
  constexpr double margin = 30;
  const bool hasRods = sums.tautness > 0 || activity.mechanism.strain.squeeze > 0;
  return std::min(squeeze, hasRods ? margin * maxRodForce(settings, sizes, activity, diameter) /
                                         (sizes.minMass * diameter)
                                   : never);
}

void limitForForces(StepLimit& limit, const Settings& settings, const SizeStatistics& sizes,
                    const Activity& activity, double last) {
  // A new step is a little shorter than it may be, and stays until it could be a fifth longer, so that it
  // seldom changes.
  constexpr double margin = 0.95, keptWithin = 1.2;
  // A shorter step makes rods stiffer. One that followed their force up and down would pump them as a child
  // does a swing, so it grows only this much in an epoch.
  constexpr double growthWithRods = 1.005;
  limit.add(longestStepForAttraction(sizes, activity), Bound::attraction);
  if (activity.liquid) limit.add(activity.liquid->step.seconds, activity.liquid->step.bound);
  if (activity.links.sums.whole > 0) {
    limit.add(longestStepForSprings(activity.links), Bound::springs);
    limit.add(longestStepForRods(settings, sizes, activity), Bound::rods);
  }
  limit.seconds = limit.seconds >= last && limit.seconds < keptWithin * last ? last : margin * limit.seconds;
  if (activity.links.sums.tautness > 0 && last > 0) limit.add(growthWithRods * last, Bound::rods);
}

}  // namespace balls
