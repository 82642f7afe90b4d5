// How stiff the resting contacts are made: as the scene says, or else as soft as the load allows, since a
// stiffer one needs a shorter step.
#include <algorithm>
#include <cmath>

#include "core/error.hpp"
#include "engine/forces/step_bounds.hpp"
#include "engine/stepping/forces.hpp"
#include "engine/stepping/solver_tuning.hpp"
#include "layouts/contacts.h"

namespace balls {

namespace {

constexpr double restingOverlap = 0.015;  // in diameters, at the bottom of a pile

// In N/m: what the lowest balls will bear once everything has settled.
double restingPressure(const Settings& settings, const SizeStatistics& sizes, const Activity& activity) {
  constexpr double pilePacking = 0.85;
  const double up = settings.gravity > 0 ? activity.meanHeight : settings.size.y - activity.meanHeight;
  const double across =
      settings.gravityAcross < 0 ? activity.meanAcross : settings.size.x - activity.meanAcross;
  const double tilt = std::atan2(std::abs(settings.gravityAcross), std::abs(settings.gravity));
  const double height = up * std::cos(tilt) + across * std::sin(tilt);
  const double column = 2 * height * pilePacking * sizes.massSum / sizes.areaSum + sizes.maxMassPerDiameter;
  return settings.gravityMagnitude() * std::min(column, sizes.massSum / (2 * sizes.minRadius));
}

// In m: a piston bears on no more than its own width, and seldom on more than a square of all the balls has.
double bearingWidth(const Drive::Press& piston, const SizeStatistics& sizes, const Activity& activity) {
  const double square = 2 * sizes.meanRadius() * std::sqrt(activity.count);
  return std::max(2.0 * sizes.minRadius, std::min(piston.width, square));
}

// The balls are a spring that must stop a heavy body: its M v^2 / 2 goes into count * m w^2 overlap^2 / 2.
double stiffnessToStop(double mass, double speed, const SizeStatistics& sizes, const Activity& activity) {
  return speed *
         std::sqrt(mass / (std::clamp<double>(activity.count, 1, static_cast<double>(sizes.count)) *
                           sizes.minMass)) /
         (restingOverlap * 2 * sizes.meanRadius());
}

// For a ball that outweighs many of the others.
double stiffnessForHeaviest(const SizeStatistics& sizes, const Activity& activity) {
  const double excess = sizes.maxMass - 10 * sizes.massSum / static_cast<double>(sizes.count);
  if (excess <= 0 || activity.massSpread <= 0) return 0;
  const double withAllEnergy =
      activity.rmsSpeed * std::sqrt(sizes.massSum / (activity.massSpread * sizes.maxMass));
  return stiffnessToStop(excess, std::min(activity.maxSpeed, withAllEnergy), sizes, activity);
}

// Of the lightest pair. A longer step would have to make it softer than the scene says, or let it ring.
double frequencyOfStated(const Settings& settings, double stiffness, const SizeStatistics& sizes) {
  const double frequency = std::sqrt(2 * stiffness / sizes.minMass);
  if (settings.dt > phasePerStep / frequency)
    throw Error(
        "a stiffness of {:g} N/m needs a step of under {:.3g} s, for balls of {:g} kg. Lower it, or --dt",
        stiffness, phasePerStep / frequency, sizes.minMass);
  return frequency;
}

}  // namespace

// Any change makes a resting pile breathe, so the stiffness rises in jumps and falls only when far too high.
double planStiffness(const Settings& settings, const SizeStatistics& sizes, const Activity& activity,
                     double last) {
  constexpr double minRise = 1.1, keptDownTo = 0.7, fall = 0.98;
  // The mouse joint must be softer than the resting contacts that it pushes against.
  constexpr double overMouseRate = 10;
  if (settings.stiffness) return frequencyOfStated(settings, *settings.stiffness, sizes);
  double pressure = restingPressure(settings, sizes, activity);
  double forPistons = 0;
  double pistonPressure = 0;
  for (const Drive::Press& piston : activity.drive.presses) {
    pistonPressure = std::max(pistonPressure,
                              piston.load(settings.gravityVector()) / bearingWidth(piston, sizes, activity));
    forPistons = std::max(forPistons, stiffnessToStop(piston.mass, piston.speed, sizes, activity));
  }
  pressure += pistonPressure + pressureOf(activity.farLoad, settings, sizes, activity.restingContacts) +
              activity.attraction.cohesion / (2 * sizes.minRadius) +
              squeezeOfLinks(settings, sizes, activity) * sizes.minMass / 2;
  // Under a pressure p, balls of mass m overlap by 2 p / (m w^2) diameters.
  const double forLoad = activity.firmness * std::sqrt(2 * pressure / (sizes.minMass * restingOverlap));
  // The cap leaves enough for a body that its own load has sped up. More would slow the run while a piston
  // merely flies about, and would spring a pile apart when a ball is shot at it.
  const double forStopping =
      std::min(std::max(forPistons, stiffnessForHeaviest(sizes, activity)), 7 * forLoad);
  // Stiffer springs would only shake a crushed ball harder, and its speed would call for stiffer ones still.
  const double speed = std::max(activity.crushed ? 0 : activity.rmsSpeed, 0.4 * activity.apparatusSpeed);
  const double forSpeed = (pressure > 0 ? 1 : activity.firmness) * phasePerStep * speed /
                          (1.2 * shortPace.typicalTravel * sizes.meanRadius());
  double wanted = std::max({forLoad, forStopping, forSpeed, overMouseRate * activity.mouseRate});
  wanted = wanted > 0 ? std::max(wanted, phasePerStep / longestStep) : phasePerStep / idleStep;
  if (wanted > last) return last > 0 ? std::max(wanted, minRise * last) : wanted;
  return wanted < keptDownTo * last ? fall * last : last;
}

double StepPlan::rigidity(double step) const {
  const double a = stiffness * step * (2 * dampingRatio + stiffness * step);
  return a / (1 + a);
}

double StepPlan::pushRate(double step) const {
  return stiffness / (2 * dampingRatio + stiffness * step);
}

// The grains take up the ball's momentum in a number of steps that their masses set, so they give way in
// proportion to the step.
bool Firmness::meetPinch(double worst) {
  constexpr double pinched = 0.2;  // in diameters
  constexpr double fadePerEpoch = 0.9;
  if (worst < NOTED_OVERLAP) factor = std::max(1.0, fadePerEpoch * factor);
  if (worst < pinched || worst > crushingOverlap) return false;
  if (worst > raisedAt) factor = std::max(factor, std::min(maxForLoad, 2 * factor));
  raisedAt = worst;
  return true;
}

// A resting contact takes 2 * dampingRatio / phasePerStep steps to answer a change. While the balls flow
// under a load that is known, the overlaps are from their speeds, which the plan has allowed for. Any other
// load is met as the overlap grows.
void Firmness::adapt(double worst, std::uint32_t steps, double travel, bool isLoadKnown) {
  constexpr double tolerated = 0.045;   // in diameters: a little under the 5% that a pile is meant to keep to
  constexpr double stillTravel = 3e-4;  // a pile that moves less is at rest
  constexpr double raise = 1.25, fadePerEpoch = 0.98;
  constexpr double answerSteps = 2 * dampingRatio / phasePerStep;
  if (worst <= tolerated || worst > crushingOverlap || (isLoadKnown && travel > stillTravel)) {
    deepSteps = 0;
    raisedAt = 0;
    if (!isLoadKnown || travel > 30 * stillTravel)
      factor = std::max(1.0, factor * std::pow(fadePerEpoch, static_cast<double>(steps) / EPOCH_STEPS));
  } else if ((deepSteps += steps) > 2 * answerSteps || (!isLoadKnown && worst > 1.03 * raisedAt)) {
    deepSteps = 0;
    raisedAt = worst;
    factor = std::min(isLoadKnown ? maxForLoad : maximum, raise * factor);
  }
}

}  // namespace balls
