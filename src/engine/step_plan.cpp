#include "engine/step_plan.hpp"

#include <algorithm>
#include <cmath>

#include "kernels/layout.h"

namespace balls {
namespace {

constexpr double longestStep = 0.05;  // s

// How far a ball may travel in one step.
constexpr double maxTravel = 0.5;           // the fastest, in radii of the smallest: no ball can pass another
constexpr double typicalTravel = 0.08;      // at the rms speed, in mean radii
constexpr double leastTravel = 0.008;       // likewise: however dense the gas, time goes on
constexpr double speedHeadroom = 1.15;      // of the speed limit over the fastest ball
constexpr double collisionsPerStep = 0.11;  // for each ball; two in one step may be taken in the wrong order

constexpr double dampingRatio = 100;
constexpr double phasePerStep = std::numbers::pi / 4;  // stiffness times h
constexpr double restingOverlap = 0.015;               // in diameters, at the bottom of a pile

// In N/m: what the lowest balls will bear once everything has settled.
double restingPressure(const Settings& settings, const SizeStatistics& sizes, const Activity& activity) {
  constexpr double pilePacking = 0.85;
  const double height = settings.gravity > 0 ? activity.meanHeight : settings.size.y - activity.meanHeight;
  const double column = 2 * height * pilePacking * sizes.massSum / sizes.areaSum + sizes.maxMassPerDiameter;
  return std::abs(settings.gravity) * std::min(column, sizes.massSum / (2 * sizes.minRadius));
}

// Any change of stiffness makes a resting pile breathe, so it rises in jumps and falls only when far too
// high.
double planStiffness(const Settings& settings, const SizeStatistics& sizes, const Activity& activity,
                     double last) {
  // Under a pressure p, balls of mass m overlap by 2 p / (m w^2) diameters.
  const double forLoad =
      std::sqrt(2 * restingPressure(settings, sizes, activity) / (sizes.minMass * restingOverlap));
  // Stiffer springs would only shake a crushed ball harder, and its speed would then call for stiffer ones
  // again.
  const double forSpeed =
      activity.crushed ? 0 : phasePerStep * activity.rmsSpeed / (1.2 * typicalTravel * sizes.meanRadius());
  const double wanted = std::max({forLoad, forSpeed, 10 * activity.handRate, phasePerStep / longestStep});
  if (wanted > last) return last > 0 ? std::max(wanted, 1.1 * last) : wanted;
  return wanted < 0.7 * last ? 0.98 * last : last;
}

double longestSafeStep(const Settings& settings, const SizeStatistics& sizes, const Activity& activity) {
  double h = longestStep;
  if (activity.maxSpeed > 0) {
    h = std::min(h, maxTravel * sizes.minRadius / (speedHeadroom * activity.maxSpeed));
    const double crossing = sizes.meanRadius() / activity.rmsSpeed;
    // Until collisions have been counted, assume a dense gas.
    const double rate = activity.collisionRate.value_or(8 / crossing);
    h = std::min(h, typicalTravel * crossing);
    if (rate > 0) h = std::min(h, std::max(collisionsPerStep / rate, leastTravel * crossing));
  }
  if (activity.apparatusSpeed > 0)
    h = std::min(h, 0.4 * maxTravel * sizes.minRadius / activity.apparatusSpeed);
  if (activity.handRate > 0) h = std::min(h, 0.2 / activity.handRate);
  // Over a whole epoch, gravity may add only a tenth of the greatest travel.
  const double gravity = std::abs(settings.gravity);
  if (gravity > 0) h = std::min(h, std::sqrt(0.1 * maxTravel * sizes.minRadius / (EPOCH_STEPS * gravity)));
  return h;
}

}  // namespace

double StepPlan::rigidity(double step) const {
  const double a = stiffness * step * (2 * dampingRatio + stiffness * step);
  return a / (1 + a);
}

double StepPlan::pushRate(double step) const {
  return stiffness / (2 * dampingRatio + stiffness * step);
}

StepPlan planStep(const Settings& settings, const SizeStatistics& sizes, const Activity& activity,
                  const StepPlan& last) {
  StepPlan plan{.h = settings.dt > 0 ? settings.dt : longestStep};
  if (sizes.count == 0) return plan;

  if (activity.contacts) plan.stiffness = planStiffness(settings, sizes, activity, last.stiffness);
  if (settings.dt > 0) {
    plan.stiffness = std::min(plan.stiffness, phasePerStep / plan.h);
  } else {
    plan.h = longestSafeStep(settings, sizes, activity);
    if (activity.contacts) plan.h = std::min(plan.h, phasePerStep / plan.stiffness);
    if (last.h > 0) plan.h = std::min(plan.h, 2 * last.h);
  }

  // A tight limit lets the bins last longer; a loose one ends fewer epochs early.
  const double radiusPerStep = sizes.minRadius / plan.h;
  const double headroom = std::clamp(4 * activity.rmsSpeed, 0.002 * radiusPerStep, maxTravel * radiusPerStep);
  plan.speedLimit = std::max(speedHeadroom * std::max(activity.maxSpeed, activity.apparatusSpeed), headroom) +
                    std::abs(settings.gravity) * plan.h * EPOCH_STEPS;

  // A pair that grazed and parted within a step is now at most (u h)^2 / (2 d) apart. A support that springs
  // open must be seen once more, to take back its warm start.
  const double travel = plan.speedLimit / radiusPerStep;
  plan.reach = sizes.minRadius * (activity.contacts ? 0.25 : std::min(travel * travel, 0.31));
  return plan;
}

}  // namespace balls
