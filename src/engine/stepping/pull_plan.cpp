#include "engine/stepping/pull_plan.hpp"

namespace balls {
namespace {

double longestStepForAttraction(const SizeStatistics& sizes, const Activity& activity) {
  const AttractionSummary& attraction = activity.attraction;
  const double sigma = 2 * sizes.minRadius;
  double h = never;
  if (attraction.epsilon > 0) {
    // The well sets a time when all is cold. Faster balls get further up the core, which is steeper there.
    const double speed =
        std::sqrt(std::max(2 * attraction.epsilon, activity.drive.hottest * 2) / sizes.minMass);
    const double lightest =
        std::min(activity.rmsSpeed * std::sqrt(std::clamp(activity.massSpread, 1.0, 4.0)), activity.maxSpeed);
    h = sigma * std::min(0.0105 / std::max(speed, lightest), 0.06 / activity.maxSpeed);
  }
  if (attraction.cohesion > 0) {
    const double range = attraction.cohesionRange * sigma;
    const double crossing =
        std::min(std::sqrt(sizes.minMass * range / attraction.cohesion), 2 * range / activity.rmsSpeed);
    // An impact takes the pull as it was at the start of its step. That costs a little energy, which only a
    // gas shows.
    h = std::min(h, (activity.contacts ? 0.1 : 0.01) * crossing);
  }
  return h;
}

// The period of a lone spring is short by (w h)^2 / 24. In a mesh only the slow modes show, and the fastest
// need only be stable: its w^2 is at most that of a bond, times the bonds that a ball has.
double longestStepForSprings(const LinkLoad& links) {
  const double phase =
      std::lerp(0.05, 0.45, std::clamp(std::log(links.sums.whole / 10.0) / std::log(50), 0.0, 1.0));
  return std::min(phase, 1.4 / std::sqrt(links.cells)) / std::sqrt(double{links.sums.quickest});
}

// In N. A rod that something relentless is tearing apart would take the step to 0, and its own shaking would
// keep it there. So only as much of its force counts as the scene can account for.
double mostRodForce(const Settings& settings, const SizeStatistics& sizes, const Activity& activity) {
  const layout::BondSums& sums = activity.links.sums;
  const Drive& drive = activity.drive;
  double load = sizes.massSum * settings.weight();
  for (const Drive::Press& piston : drive.pistons) load += std::abs(piston.force);
  const double driven =
      drive.isRelentless(sizes.massSum) ? sizes.massSum * drive.topSpeed * drive.topSpeed : never;
  return 10 * load + 4 * std::min(activity.kineticEnergy, driven) / sums.length +
         100 * activity.mouseRate * activity.mouseRate * sums.mass * sums.length;
}

// A rod under a steady force F stretches by F h^2 ROD_GIVE / (m ROD_RECOVERY sweeps).
double longestStepForRods(const Settings& settings, const SizeStatistics& sizes, const Activity& activity) {
  const layout::BondSums& sums = activity.links.sums;
  const double stretch = std::min(3e-5 * sums.whole, 1e-3);  // a few rods can afford to be better
  if (!(sums.tautness > 0)) return never;
  const double tautness =
      std::min<double>(sums.tautness, mostRodForce(settings, sizes, activity) / (sums.mass * sums.length));
  return std::sqrt(stretch * activity.links.sweeps * ROD_RECOVERY / ROD_GIVE / tautness);
}

}  // namespace

double greatestPull(const Settings& settings, const SizeStatistics& sizes, const Activity& activity) {
  const layout::BondSums& sums = activity.links.sums;
  const double most =
      sums.tautness > 0 ? std::max<double>(mostRodForce(settings, sizes, activity), sums.springForce) : never;
  return activity.attraction.cohesion + std::min<double>(std::abs(sums.tension), most) / 2;
}

double stepWithPulls(const Settings& settings, const SizeStatistics& sizes, const Activity& activity,
                     double longest, double last) {
  double wanted = std::min(longest, longestStepForAttraction(sizes, activity));
  if (activity.links.sums.whole > 0)
    wanted = std::min(
        {wanted, longestStepForSprings(activity.links), longestStepForRods(settings, sizes, activity)});
  if (wanted >= last && wanted < 1.2 * last) return last;
  // A shorter step makes rods stiffer. One that followed their force up and down would pump them as a child
  // does a swing.
  const bool hasRods = activity.links.sums.tautness > 0 && last > 0;
  return std::min(0.95 * wanted, hasRods ? 1.005 * last : never);
}

}  // namespace balls
