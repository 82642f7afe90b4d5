#include "engine/stepping/step_plan.hpp"

#include <algorithm>
#include <cmath>

#include "engine/broadphase/neighbour_lists.hpp"
#include "engine/stepping/forces.hpp"
#include "engine/stepping/solver_tuning.hpp"

namespace balls {

namespace {

// A component moves evenly within a step, so its cycle is drawn as a polygon of so many sides.
constexpr double stepsPerCycle = 128;
// The mouse joint relaxes a velocity at 4 * rate, and saturates once 4 * rate * h reaches 1.
constexpr double maxMouseRatePerStep = 0.2;
// A gate counts a ball that another has turned away earlier in the step. That adds about half of a ball's
// collisions in a step to the count, so this keeps it within 1%.
constexpr double collisionsPerStepAtGates = 0.017;

// A few balls and bodies that pull each other keep the step of their closest approach.
void keepForOrbits(StepLimit& limit, const Activity& activity, StepPlan& plan, const StepPlan& last) {
  constexpr std::uint32_t few = 64;
  if (activity.farLoad.orbiting == 0 || activity.pulledCount > few) return;
  plan.orbit = last.orbit.after(limit.seconds, activity.time, activity.farLoad);
  limit.add(plan.orbit.seconds, Bound::orbit);
}

// The balls that the step is chosen for. A handful that are far faster or smaller than the rest are outliers,
// which a cell of their own follows through the step, so that they need not shorten it for all.
struct Ordinary {
  bool hasOutliers;
  double radius, speed;  // the least and the greatest
  double outlierTravel;  // m, in a step
};

// The stages of planStep(), with what they all read.
struct Planner {
  const Settings& settings;
  const SizeStatistics& sizes;
  const Activity& activity;
  const DeviceTuning& tuning;
  Ordinary ordinary = ordinaryBalls();
  Pace pace = choosePace();

  [[nodiscard]] bool isGas() const {
    return !activity.contacts && !activity.hasForces && activity.attraction.hasHardPairs &&
           settings.partition != Partition::pairs;
  }

  // Balls that can meet nothing but the walls, such as stars, need not keep to steps of their own size.
  [[nodiscard]] double leastRadius() const {
    constexpr double partsOfWorld = 24;
    const AttractionSummary& attraction = activity.attraction;
    const bool meets = attraction.hasHardPairs || attraction.needsNeighbours() ||
                       attraction.surfaceCutoff > 0 || activity.contacts || activity.hasComponents ||
                       activity.links.sums.whole > 0;
    return meets ? 0 : std::min(settings.size.x, settings.size.y) / partsOfWorld;
  }

  // From 0 for the short pace to 1 for the long one. A few balls that move can be watched one by one, and
  // short steps cost them little.
  [[nodiscard]] double shareOfLongPace() const {
    constexpr double few = 16;
    constexpr double many = 256;
    if (!isGas()) return 0;
    const double share = std::log(activity.count * activity.movingShare / few) / std::log(many / few);
    return std::clamp(activity.drive.hasGates ? std::min(share, shareAtGates()) : share, 0.0, 1.0);
  }

  // Only a thin gas may go faster.
  [[nodiscard]] double shareAtGates() const {
    if (!(activity.collisionRate > 0) || activity.rmsSpeed == 0) return 0;
    const double rate = std::max(*activity.collisionRate / activity.movingShare, activity.chainRate);
    const double travel = collisionsPerStepAtGates / rate * activity.rmsSpeed / sizes.meanRadius();
    return (travel - shortPace.typicalTravel) / (longPace.typicalTravel - shortPace.typicalTravel);
  }

  [[nodiscard]] Ordinary ordinaryBalls() const {
    constexpr std::uint64_t fewOutliers = 8;
    // With less of a difference, the cell would cost more than the longer step saves.
    constexpr double fasterBy = 1.6, smallerBy = 1.4;
    // In mean radii and in parts of the world: the search along an outlier's path must stay small.
    constexpr double outlierTravel = 24, partsOfWorld = 8;
    const double radius = sizes.minRadiusBeyond(fewOutliers);
    // A fast ball among resting ones is no outlier: it would soon set them all flying.
    const bool someAreFast = activity.maxSpeed > fasterBy * activity.ordinaryMaxSpeed &&
                             activity.ordinaryMaxSpeed > activity.rmsSpeed;
    if (!isGas() || activity.hasApparatus || activity.count < minCountForOutliers ||
        !(someAreFast || radius > smallerBy * sizes.minRadius))
      return {false, std::max<double>(sizes.minRadius, leastRadius()), activity.maxSpeed};
    return {true, radius, activity.ordinaryMaxSpeed,
            std::min({outlierTravel * sizes.meanRadius(), settings.size.x / partsOfWorld,
                      settings.size.y / partsOfWorld})};
  }

  [[nodiscard]] Pace choosePace() const {
    const double share = shareOfLongPace();
    const auto blend = [&](double Pace::*limit) {
      return std::lerp(shortPace.*limit, longPace.*limit, share);
    };
    Pace blended{blend(&Pace::maxTravel), blend(&Pace::typicalTravel), blend(&Pace::collisionsPerStep),
                 blend(&Pace::headroom)};
    // An outlier is followed before the others have bounced, and with a long step that heats a light one.
    constexpr double lighterBy = 16;
    if (ordinary.hasOutliers && lighterBy * sizes.minMass * static_cast<double>(sizes.count) < sizes.massSum)
      blended.collisionsPerStep = shortPace.collisionsPerStep;
    return blended;
  }

  // Of the balls. Idle ones must not lengthen a gas's step. In a pile the resting contacts bound it.
  [[nodiscard]] double countedShare() const { return activity.contacts ? 1 : activity.movingShare; }

  // In s: in which a typical ball goes a mean radius.
  [[nodiscard]] double crossingTime() const {
    return std::max(sizes.meanRadius(), leastRadius()) / activity.rmsSpeed * std::sqrt(countedShare());
  }

  void limitForCollisions(StepLimit& limit) const {
    // The collisions of a ball while it goes one radius: in a very dense gas, and at a packing of 0.4.
    constexpr double denseCollisions = 8, crowdedCollisions = 1.5;
    // In mean radii at the rms speed: however dense the gas, time goes on.
    constexpr double minTravel = 0.008;
    const double share = countedShare(), crossing = crossingTime();
    // Until collisions have been counted, assume a dense gas. The mean rate hides a dense region, but the
    // chains of impacts there show it. In an even gas their rate is 0.9 of the mean.
    const double rate =
        std::max(activity.collisionRate.value_or(
                     activity.attraction.hasHardPairs ? denseCollisions * share / crossing : 0) /
                     share,
                 activity.contacts ? 0 : activity.chainRate);
    // In a denser gas, more of the collisions come in quick runs between the same few balls.
    const double crowding = std::pow(std::max(1.0, rate * crossing / crowdedCollisions), 0.25);
    // In a mixture the light balls collide far more often than the mean, and errors there would heat them.
    const double collisions =
        isGas() && activity.drive.hasGates && activity.count > 2
            ? collisionsPerStepAtGates
            : std::max(pace.collisionsPerStep / (crowding * std::max(1.0, activity.massSpread)),
                       shortPace.collisionsPerStep);
    if (rate > 0) limit.add(std::max(collisions / rate, minTravel * crossing), Bound::collisions);
  }

  [[nodiscard]] double greatestAcceleration() const {
    return settings.gravityMagnitude() + accelerationOf(activity.farLoad);
  }

  // For all that can make a ball faster before the next plan.
  void limitForDrives(StepLimit& limit) const {
    const Drive& drive = activity.drive;
    // A ball that a component strikes leaves at twice its speed, and some more.
    constexpr double shareOfTravel = 0.4;
    const double kick = std::max(activity.apparatusSpeed, std::sqrt(drive.hottest / sizes.minMass));
    if (kick > 0) limit.add(shareOfTravel * pace.maxTravel * ordinary.radius / kick, Bound::apparatus);

    if (drive.topFrequency > 0) limit.add(1 / (stepsPerCycle * drive.topFrequency), Bound::cycle);

    if (activity.mouseRate > 0) limit.add(maxMouseRatePerStep / activity.mouseRate, Bound::mouse);

    // Over a whole epoch, gravity or a piston's force may add only this share of the greatest travel. The
    // orbits of balls that meet nothing have a bound of their own.
    constexpr double gainPerEpoch = 0.1;
    double acceleration = greatestAcceleration() - (leastRadius() > 0 ? activity.farLoad.pulled : 0);
    for (const Drive::Press& press : drive.presses)
      acceleration = std::max(acceleration, press.load(settings.gravityVector()) / press.mass);
    // A ball that nearly fills a bowl swings on a path that is tighter than itself.
    const double length =
        std::clamp((activity.tightestBowl - sizes.maxRadius) / 8, ordinary.radius / 32, ordinary.radius);
    if (acceleration > 0)
      limit.add(std::sqrt(gainPerEpoch * pace.maxTravel * length / (EPOCH_STEPS * acceleration)),
                Bound::acceleration);
    if (ordinary.speed == 0 && kick == 0 && acceleration == 0) limit.add(idleStep, Bound::idle);
    // Emitters act between epochs, which have at least a quarter of their usual steps.
    limit.add(std::max(idleStep, activity.emitterInterval * 4 / EPOCH_STEPS), Bound::emitters);
  }

  // Each feature gives its bound, and the least wins.
  [[nodiscard]] StepLimit chooseStep(StepPlan& plan, const StepPlan& before) const {
    const double last = before.h;
    StepLimit limit{longestStep, Bound::idle};
    if (activity.drive.isUnknown) limit.add(idleStep, Bound::apparatus);
    if (ordinary.speed > 0)
      limit.add(pace.maxTravel * ordinary.radius / (pace.headroom * ordinary.speed), Bound::fastestBall);
    if (ordinary.hasOutliers && activity.maxSpeed > 0)
      limit.add(ordinary.outlierTravel / (pace.headroom * activity.maxSpeed), Bound::fastestBall);
    if (activity.rmsSpeed > 0) limit.add(pace.typicalTravel * crossingTime(), Bound::typicalSpeed);
    limitForDrives(limit);
    limitForFarForces(limit, activity.farLoad, activity.pulledCount);
    // An impact takes the pull as it was at the start of its step. That costs a little energy, which only an
    // elastic gas shows, so that takes 0.7 of the step of a few balls.
    if (!activity.contacts && activity.attraction.hasHardPairs)
      limitForFarForces(limit, {.orbiting = 2 * activity.farLoad.orbiting}, 1);
    keepForOrbits(limit, activity, plan, before);
    if (activity.rmsSpeed > 0) limitForCollisions(limit);
    if (activity.contacts) limit.add(phasePerStep / plan.stiffness, Bound::stiffness);
    if (activity.hasForces) limitForForces(limit, settings, sizes, activity, last);
    limitForMechanism(limit, activity.mechanism, last);
    // One quiet epoch may be a pause between impacts, so the step at most doubles.
    if (last > 0) limit.add(2 * last, Bound::growth);
    return limit;
  }

  // A thicker skin lists more pairs, and lasts longer. Beyond half a diameter it takes in second neighbours,
  // which only a GPU with few balls has the time for.
  [[nodiscard]] double planSkin(double travel) const {
    // In diameters: with less, a few trembling balls would keep renewing the lists.
    constexpr double thinnestSkin = 0.15;
    // In diameters of a liquid's particles, which list only a part of it. See liquid/list_liquid.cl.
    constexpr double thickestInLiquid = 1.4;
    const double diameter = 2 * (activity.liquid ? activity.liquid->radius : sizes.meanRadius());
    const double forContacts = activity.count < tuning.latencyBoundBalls ? 1 : 0.5;
    const double maximum =
        activity.attraction.cutoff > 0
            ? std::min(NeighbourLists::thickestSkin,
                       activity.contacts && activity.attraction.hasHardPairs ? forContacts : 1)
        : activity.liquid ? thickestInLiquid
                          : forContacts;
    return std::clamp(2 * travel * tuning.listLife, thinnestSkin * diameter, maximum * diameter);
  }

  // The speeds that the kernels check and that the search allows for. A tight limit narrows the search, and a
  // loose one ends fewer epochs early.
  void planSpeeds(StepPlan& plan) const {
    // In rms speeds. In a gas one ball in 9 million is faster than the first, and one in 8,000 than the
    // second.
    constexpr double rareSpeed = 4, likelySpeed = 3;
    // In radii a step: the least limits, so that balls which start from rest do not halt every step.
    constexpr double minInGas = 0.002, minWithForces = 0.1, minInLiquid = 0.4, minDisplacement = 1e-4;
    const double radiusPerStep = ordinary.radius / plan.h;
    const double headroom = std::clamp(rareSpeed * activity.rmsSpeed,
                                       (activity.liquid                           ? minInLiquid
                                        : activity.contacts || activity.hasForces ? minWithForces
                                                                                  : minInGas) *
                                           radiusPerStep,
                                       pace.maxTravel * radiusPerStep);
    const double fall = greatestAcceleration() * plan.h * EPOCH_STEPS;
    plan.speedLimit = plan.ordinarySpeed =
        std::max(pace.headroom * std::max(ordinary.speed, activity.apparatusSpeed), headroom) + fall;
    if (ordinary.hasOutliers)
      plan.speedLimit = std::max(
          {plan.speedLimit, ordinary.outlierTravel / plan.h, pace.headroom * activity.maxSpeed + fall});

    if (!activity.contacts && !activity.attraction.needsNeighbours()) {
      plan.likelySpeed = plan.followsOutliers()
                             ? plan.ordinarySpeed
                             : std::min(plan.ordinarySpeed,
                                        likelySpeed * activity.rmsSpeed + fall + minInGas * radiusPerStep);
      return;
    }
    // Only relative motion uses up a skin. Where some balls fall and others rest, a frame that falls at half
    // the speed halves the greatest displacement. It is used if it gains a tenth.
    const bool gains = activity.contacts && activity.maxSpeedInRise < 0.9 * ordinary.speed;
    if (gains) plan.risingSpeed = activity.middleRisingSpeed;
    plan.likelySpeed = std::max({gains ? activity.maxSpeedInRise : ordinary.speed, activity.apparatusSpeed,
                                 minDisplacement * radiusPerStep}) +
                       fall / 2;
    plan.skin = planSkin(plan.likelySpeed * plan.h);
  }
};

// With no balls.
StepPlan planForBodies(const Settings& settings, const Activity& activity, StepPlan plan,
                       const StepPlan& before) {
  const double last = before.h;
  StepLimit limit{idleStep, Bound::idle};
  if (activity.drive.topFrequency > 0)
    limit.add(1 / (stepsPerCycle * activity.drive.topFrequency), Bound::cycle);
  if (activity.mouseRate > 0) limit.add(maxMouseRatePerStep / activity.mouseRate, Bound::mouse);
  limitForFarForces(limit, activity.farLoad, activity.pulledCount);
  keepForOrbits(limit, activity, plan, before);
  if (last > 0) limit.add(2 * last, Bound::growth);
  limitForMechanism(limit, activity.mechanism, last);
  if (!settings.dt) std::tie(plan.h, plan.bound) = std::tie(limit.seconds, limit.bound);
  // It only sets the units in which impulses are summed.
  plan.speedLimit = plan.ordinarySpeed =
      activity.apparatusSpeed +
      (settings.gravityMagnitude() + accelerationOf(activity.farLoad)) * plan.h * EPOCH_STEPS +
      1e-6 * settings.size.x / plan.h;
  return plan;
}

}  // namespace

StepPlan planStep(const Settings& settings, const SizeStatistics& sizes, const Activity& activity,
                  const StepPlan& last, const DeviceTuning& tuning) {
  StepPlan plan{.h = settings.dt.value_or(idleStep), .bound = settings.dt ? Bound::fixed : Bound::idle};
  if (sizes.count == 0)
    return activity.mechanism.movers > 0 ? planForBodies(settings, activity, plan, last) : plan;
  const SizeStatistics& solids = activity.liquid ? activity.liquid->solids : sizes;
  if (activity.contacts) {
    plan.stiffness = planStiffness(settings, solids, activity, last.stiffness);
    // A resting contact that springs open must be seen once more, to take back its warm start.
    plan.maxGap = 0.25 * sizes.minRadius;
    // A single work-group finishes the impacts on resting balls. While up to so many balls move, that is
    // nearly every impact. Among more, the ball that is struck must be ever stiller, and in a flow of their
    // square none is followed. Nor is any among crushed balls, where the shifts would wind up the resting
    // contacts.
    constexpr double followedBalls = 64;
    if (!activity.crushed)
      plan.stillness = std::max(
          0.0, followedBalls / std::max(1.0, activity.count * activity.movingShare) - 1 / followedBalls);
  }
  if (settings.dt > 0) {
    plan.stiffness = std::min(plan.stiffness, phasePerStep / plan.h);
  } else {
    const StepLimit limit = Planner{settings, solids, activity, tuning}.chooseStep(plan, last);
    std::tie(plan.h, plan.bound) = std::tie(limit.seconds, limit.bound);
  }
  // A liquid may press a light ball with many times its weight, and the step is short in any case.
  if (activity.liquid && activity.contacts && !settings.stiffness)
    plan.stiffness = std::max(plan.stiffness, 0.9 * phasePerStep / plan.h);
  Planner{settings, sizes, activity, tuning}.planSpeeds(plan);
  if (activity.isStill && !settings.dt && plan.stiffness == last.stiffness) {
    plan.stride = std::clamp(std::floor(idleStep / plan.h), 1.0, longestStride);
    if (plan.stride > 1) plan.bound = Bound::idle;
  }
  return plan;
}

}  // namespace balls
