#include "engine/stepping/step_plan.hpp"

#include <algorithm>
#include <cmath>

#include "engine/broadphase/neighbour_lists.hpp"
#include "engine/stepping/pull_plan.hpp"
#include "kernels/layout.h"

namespace balls {
namespace {

// The only times in the plan that do not come from the scene. The first is for when nothing in it gives a
// scale, and the second keeps the squares of steps within single precision.
constexpr double idleStep = 0.05;    // s
constexpr double longestStep = 1e9;  // s

constexpr double stepsPerCycle = 128;

// How far a ball may travel in one step, and how often it may collide.
struct Pace {
  double maxTravel;          // the fastest, in radii of the smallest
  double typicalTravel;      // at the rms speed, in mean radii
  double collisionsPerStep;  // for each ball; two in one step may be taken in the wrong order
  double headroom;           // of the speed limit over the fastest ball
};

// Walls and components take a ball's whole path before other balls do. With this pace that order seldom
// matters.
constexpr Pace shortPace{0.5, 0.08, 0.11, 1.15};
// For a gas, in which only averages can be told. The pressure and the collision rate hold (docs/physics.md).
constexpr Pace longPace{2.4, 0.35, 0.42, 1.25};

// Under the contact law a single work-group finishes the blows. While up to so many balls move, that is
// nearly every impact. Among more, the ball that is struck must be ever stiller, and in a flow of their
// square none is followed.
constexpr double followedBalls = 64;

constexpr double crowdedCollisions = 1.5;  // of a ball while it goes one radius: a packing of 0.4
constexpr double leastTravel = 0.008;  // in mean radii at the rms speed: however dense the gas, time goes on

constexpr std::uint64_t fewOutliers = 8;
constexpr double outlierTravel = 24;  // in mean radii

constexpr double dampingRatio = 100;
constexpr double phasePerStep = std::numbers::pi / 4;  // stiffness times h
constexpr double restingOverlap = 0.015;               // in diameters, at the bottom of a pile

// In N/m: what the lowest balls will bear once everything has settled.
double restingPressure(const Settings& settings, const SizeStatistics& sizes, const Activity& activity) {
  constexpr double pilePacking = 0.85;
  const double up = settings.gravity > 0 ? activity.meanHeight : settings.size.y - activity.meanHeight;
  const double across =
      settings.gravityAcross < 0 ? activity.meanAcross : settings.size.x - activity.meanAcross;
  const double tilt = std::atan2(std::abs(settings.gravityAcross), std::abs(settings.gravity));
  const double height = up * std::cos(tilt) + across * std::sin(tilt);
  const double column = 2 * height * pilePacking * sizes.massSum / sizes.areaSum + sizes.maxMassPerDiameter;
  return settings.weight() * std::min(column, sizes.massSum / (2 * sizes.minRadius));
}

// In m: a piston bears on no more than its own width, and seldom on more than a square of all the balls has.
double bearingWidth(const Drive::Press& piston, const SizeStatistics& sizes, const Activity& activity) {
  const double square = 2 * sizes.meanRadius() * std::sqrt(activity.count);
  return std::max(2.0 * sizes.minRadius, std::min(piston.width, square));
}

// The balls are a spring that must stop a heavy body: its M v^2 / 2 goes into count * m w^2 overlap^2 / 2.
double stiffnessToStop(double mass, double speed, const SizeStatistics& sizes, const Activity& activity) {
  return speed * std::sqrt(mass / (std::max(activity.count, 1U) * sizes.minMass)) /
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

// Any change makes a resting pile breathe, so the stiffness rises in jumps and falls only when far too high.
double planStiffness(const Settings& settings, const SizeStatistics& sizes, const Activity& activity,
                     double last) {
  double pressure = restingPressure(settings, sizes, activity);
  double forPistons = 0;
  double pistonPressure = 0;
  for (const Drive::Press& piston : activity.drive.pistons) {
    pistonPressure = std::max(pistonPressure, std::abs(piston.force) / bearingWidth(piston, sizes, activity));
    forPistons = std::max(forPistons, stiffnessToStop(piston.mass, piston.speed, sizes, activity));
  }
  pressure += pistonPressure + greatestPull(settings, sizes, activity) / (2 * sizes.minRadius);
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
  double wanted = std::max({forLoad, forStopping, forSpeed, 10 * activity.mouseRate});
  wanted = wanted > 0 ? std::max(wanted, phasePerStep / longestStep) : phasePerStep / idleStep;
  if (wanted > last) return last > 0 ? std::max(wanted, 1.1 * last) : wanted;
  return wanted < 0.7 * last ? 0.98 * last : last;
}

bool isGas(const Settings& settings, const Activity& activity) {
  return !activity.contacts && !activity.isPulled && settings.partition != Partition::pairs;
}

// From 0 for the short pace to 1 for the long one. A few balls that move can be watched one by one, and short
// steps cost them little. A gate would count a ball that another had turned away earlier in the step.
double shareOfLongPace(const Settings& settings, const Activity& activity) {
  constexpr double few = 16;
  constexpr double many = 256;
  if (!isGas(settings, activity) || activity.drive.hasGates) return 0;
  return std::clamp(std::log(activity.count * activity.movingShare / few) / std::log(many / few), 0.0, 1.0);
}

Pace blendedPace(double share) {
  const auto blend = [&](double Pace::*limit) { return std::lerp(shortPace.*limit, longPace.*limit, share); };
  return {blend(&Pace::maxTravel), blend(&Pace::typicalTravel), blend(&Pace::collisionsPerStep),
          blend(&Pace::headroom)};
}

// `radius` and `speed` are those of the smallest and the fastest ball that is no outlier.
double longestSafeStep(const Settings& settings, const SizeStatistics& sizes, const Activity& activity,
                       const Pace& pace, double radius, double speed) {
  double h = activity.drive.isUnknown ? idleStep : longestStep;
  if (speed > 0) h = std::min(h, pace.maxTravel * radius / (pace.headroom * speed));
  if (activity.rmsSpeed > 0) {
    // Idle balls must not lengthen a gas's step. In a pile the supports bound it.
    const double share = activity.contacts ? 1 : activity.movingShare;
    const double crossing = sizes.meanRadius() / activity.rmsSpeed * std::sqrt(share);
    // Until collisions have been counted, assume a dense gas. The mean rate hides a dense region, but the
    // chains of impacts there show it. In an even gas their rate is 0.9 of the mean.
    const double rate = std::max(
        activity.collisionRate.value_or(activity.attraction.hasHardPairs ? 8 * share / crossing : 0) / share,
        activity.contacts ? 0 : activity.chainRate);
    h = std::min(h, pace.typicalTravel * crossing);
    // In a denser gas, more of the collisions come in quick runs between the same few balls.
    const double crowding = std::pow(std::max(1.0, rate * crossing / crowdedCollisions), 0.25);
    // In a mixture the light balls collide far more often than the mean, and errors there would heat them.
    const double collisions =
        std::max(pace.collisionsPerStep / (crowding * std::max(1.0, activity.massSpread)),
                 shortPace.collisionsPerStep);
    if (rate > 0) h = std::min(h, std::max(collisions / rate, leastTravel * crossing));
  }
  const Drive& drive = activity.drive;
  const double kick = std::max(activity.apparatusSpeed, std::sqrt(drive.hottest / sizes.minMass));
  if (kick > 0) h = std::min(h, 0.4 * pace.maxTravel * radius / kick);
  if (drive.topFrequency > 0) h = std::min(h, 1 / (stepsPerCycle * drive.topFrequency));
  if (activity.mouseRate > 0) h = std::min(h, 0.2 / activity.mouseRate);
  // Over a whole epoch, gravity or a piston's force may add only a tenth of the greatest travel.
  double acceleration = settings.weight();
  for (const Drive::Press& piston : drive.pistons)
    acceleration = std::max(acceleration, std::abs(piston.force) / piston.mass);
  // A ball that nearly fills a bowl swings on a path that is tighter than itself.
  const double length = std::clamp((activity.tightestBowl - sizes.maxRadius) / 8, radius / 32, radius);
  if (acceleration > 0)
    h = std::min(h, std::sqrt(0.1 * pace.maxTravel * length / (EPOCH_STEPS * acceleration)));
  if (speed == 0 && kick == 0 && acceleration == 0) h = std::min(h, idleStep);
  // Emitters act between epochs, which have at least a quarter of their usual steps.
  return std::min(h, std::max(idleStep, activity.emitterInterval * 4 / EPOCH_STEPS));
}

// A thicker skin lists more pairs, and lasts longer. Beyond half a diameter it takes in second neighbours,
// which only a GPU with few balls has the time for.
double planSkin(const SizeStatistics& sizes, const Activity& activity, double travel,
                const DeviceTuning& tuning) {
  const double diameter = 2 * sizes.meanRadius();
  const double forContacts = activity.count < tuning.latencyBoundBalls ? 1 : 0.5;
  const double most = activity.attraction.reach > 0
                          ? std::min(NeighbourLists::thickestSkin,
                                     activity.contacts && activity.attraction.hasHardPairs ? forContacts : 1)
                          : forContacts;
  return std::clamp(2 * travel * tuning.listLife, 0.15 * diameter, most * diameter);
}

}  // namespace

double StepPlan::rigidity(double step) const {
  const double a = stiffness * step * (2 * dampingRatio + stiffness * step);
  return a / (1 + a);
}

double StepPlan::pushRate(double step) const {
  return stiffness / (2 * dampingRatio + stiffness * step);
}

// A support takes 2 * dampingRatio / phasePerStep steps to answer a change. While the balls flow under a load
// that is known, the overlaps are from their speeds, which the plan has allowed for. Any other load is met as
// the overlap grows.
void Firmness::adapt(double worst, std::uint32_t steps, double travel, bool isLoadKnown) {
  constexpr double tolerated = 0.045, stillTravel = 3e-4;
  constexpr double answerSteps = 2 * dampingRatio / phasePerStep;
  if (worst <= tolerated || worst > crushingOverlap || (isLoadKnown && travel > stillTravel)) {
    deepSteps = 0;
    raisedAt = 0;
    if (!isLoadKnown || travel > 30 * stillTravel)
      factor = std::max(1.0, factor * std::pow(0.98, static_cast<double>(steps) / EPOCH_STEPS));
  } else if ((deepSteps += steps) > 2 * answerSteps || (!isLoadKnown && worst > 1.03 * raisedAt)) {
    deepSteps = 0;
    raisedAt = worst;
    factor = std::min(isLoadKnown ? mostForLoad : most, 1.25 * factor);
  }
}

StepPlan planStep(const Settings& settings, const SizeStatistics& sizes, const Activity& activity,
                  const StepPlan& last, const DeviceTuning& tuning) {
  StepPlan plan{.h = settings.dt.value_or(idleStep)};
  if (sizes.count == 0) return plan;

  Pace pace = blendedPace(shareOfLongPace(settings, activity));
  // A blow shifts the balls that it passes through, and among crushed ones that would wind up their supports.
  if (activity.contacts && !activity.crushed)
    plan.stillness = std::max(
        0.0, followedBalls / std::max(1.0, activity.count * activity.movingShare) - 1 / followedBalls);
  const double ordinaryRadius = sizes.minRadiusBeyond(fewOutliers);
  // A fast ball among resting ones is no outlier: it would soon set them all flying.
  const bool someAreFast =
      activity.maxSpeed > 1.6 * activity.ordinaryMaxSpeed && activity.ordinaryMaxSpeed > activity.rmsSpeed;
  const bool hasOutliers = isGas(settings, activity) && !activity.hasApparatus &&
                           activity.count >= leastCountForOutliers &&
                           (someAreFast || ordinaryRadius > 1.4 * sizes.minRadius);
  // An outlier is followed before the others have bounced, and with a long step that heats a light one.
  if (hasOutliers && 16 * sizes.minMass * static_cast<double>(sizes.count) < sizes.massSum)
    pace.collisionsPerStep = shortPace.collisionsPerStep;
  const double radius = hasOutliers ? ordinaryRadius : sizes.minRadius;
  const double speed = hasOutliers ? activity.ordinaryMaxSpeed : activity.maxSpeed;
  const double furthest =
      std::min({outlierTravel * sizes.meanRadius(), settings.size.x / 8, settings.size.y / 8});

  if (activity.contacts) plan.stiffness = planStiffness(settings, sizes, activity, last.stiffness);
  if (settings.dt > 0) {
    plan.stiffness = std::min(plan.stiffness, phasePerStep / plan.h);
  } else {
    plan.h = longestSafeStep(settings, sizes, activity, pace, radius, speed);
    if (hasOutliers && activity.maxSpeed > 0)
      plan.h = std::min(plan.h, furthest / (pace.headroom * activity.maxSpeed));
    if (activity.contacts) plan.h = std::min(plan.h, phasePerStep / plan.stiffness);
    if (activity.isPulled) plan.h = stepWithPulls(settings, sizes, activity, plan.h, last.h);
    if (last.h > 0) plan.h = std::min(plan.h, 2 * last.h);
  }

  // A tight limit narrows the search; a loose one ends fewer epochs early.
  const double radiusPerStep = radius / plan.h;
  const double headroom = std::clamp(4 * activity.rmsSpeed,
                                     (activity.contacts || activity.isPulled ? 0.1 : 0.002) * radiusPerStep,
                                     pace.maxTravel * radiusPerStep);
  const double fall = settings.weight() * plan.h * EPOCH_STEPS;
  plan.ordinarySpeed = std::max(pace.headroom * std::max(speed, activity.apparatusSpeed), headroom) + fall;
  plan.speedLimit = plan.ordinarySpeed;
  if (hasOutliers)
    plan.speedLimit =
        std::max({plan.speedLimit, furthest / plan.h, pace.headroom * activity.maxSpeed + fall});

  if (activity.contacts || activity.attraction.reach > 0) {
    // Only relative motion uses up a skin. Where some balls fall and others rest, a frame that falls at half
    // the speed halves the greatest stray.
    const bool gains = activity.contacts && activity.maxSpeedInRise < 0.9 * speed;
    if (gains) plan.risingSpeed = activity.middleRisingSpeed;
    plan.likelySpeed =
        std::max({gains ? activity.maxSpeedInRise : speed, activity.apparatusSpeed, 1e-4 * radiusPerStep}) +
        fall / 2;
    plan.skin = planSkin(sizes, activity, plan.likelySpeed * plan.h, tuning);
    // A support that springs open must be seen once more, to take back its warm start.
    if (activity.contacts) plan.reach = 0.25 * sizes.minRadius;
  } else {
    // One ball in 8,000 is faster than three times the rms speed.
    plan.likelySpeed =
        plan.followsOutliers()
            ? plan.ordinarySpeed
            : std::min(plan.ordinarySpeed, 3 * activity.rmsSpeed + fall + 0.002 * radiusPerStep);
  }
  return plan;
}

}  // namespace balls
