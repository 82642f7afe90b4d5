// What the kernels are told of a step.
#include "engine/system.hpp"

#include <algorithm>

namespace balls {
namespace {

layout::MouseJoint jointOf(const std::optional<MouseJoint>& mouse, const StepPlan& plan,
                           const BallStore& store) {
  if (!mouse) return {.id = NO_BALL};
  // A harder pull than this would crush the balls in its way.
  const double crushing = 0.05 * plan.stiffness * plan.stiffness * store.sizes().minRadius;
  return {store.ticks().fromMetres(mouse->target), mouse->point ? NO_BALL : mouse->id,
          static_cast<float>(mouse->rate), static_cast<float>(mouse->maxSpeed),
          static_cast<float>(crushing > 0 ? crushing : 4 * mouse->rate * mouse->maxSpeed)};
}

// In these units all the mass at the ordinary speed, times `length`, is 2^50. That leaves 64 bits ample room
// for an epoch, and one impact ample precision.
float wideScaleOf(const StepPlan& plan, double mass, double length) {
  return static_cast<float>(std::min(0x1p50 / (mass * plan.ordinarySpeed * length), 1e37));
}

// In s: of a spring whose stiffness the scene states. That is ten times critical damping for two balls of the
// mean mass, which keeps a deep pile from ringing.
double relaxationTime(double stiffness, const SizeStatistics& sizes) {
  return 15 * std::sqrt(sizes.massSum / static_cast<double>(sizes.count) / stiffness);
}

float fractionOf(std::uint32_t bits) {
  return static_cast<float>(bits >> 16) * 0x1p-16F + 0x1p-17F;
}

}  // namespace

layout::Step System::nextStep() const {
  const StepController& controller = state.controller;
  const Settings& settings = model.settings;
  const BallStore& store = state.balls;
  const StepPlan& plan = controller.plan();
  const Ticks& ticks = store.ticks();
  // The stamp counts the steps in 32 bits. Each time that it wraps the seed moves on, so no random number
  // recurs.
  const std::uint64_t stamp = controller.steps() + 2, seed = settings.seed + (stamp >> 32 << 32);
  const double mass = store.sizes().massSum + state.drive.freeMass;
  const double waking = store.features().sleeps ? wakingSpeed(*this) : 0;
  const double speedLimit = plan.stride > 1 ? waking : plan.speedLimit;
  const WallBelts belts = settings.belts();
  const layout::Step step{
      .metresPerTick = toFloat2(ticks.metresPerTick()),
      .ticksPerMetre = toFloat2(1.0 / ticks.metresPerTick()),
      .seed = {static_cast<std::uint32_t>(seed), static_cast<std::uint32_t>(seed >> 32)},
      .gravity = toFloat2(settings.gravityVector()),
      .wallSpeed = toFloat2(model.trend.wallSpeed),
      .beltsUp = toFloat2({belts.left, belts.right}),
      .beltsAcross = toFloat2({belts.floor, belts.ceiling}),
      .mouse = jointOf(model.mouse, plan, store),
      .count = store.count(),
      .propertyMask = store.features().mixed ? ~0U : 0U,
      .walls = ticks.walls(),
      .index = controller.epochSteps(),
      .stamp = static_cast<std::uint32_t>(stamp),
      .mayRemove = state.components.mayRemove() ? 1U : 0U,
      .plannedH = static_cast<float>(plan.h),
      .inversePlannedH = static_cast<float>(std::min(1 / plan.h, 1e38)),
      .lead = static_cast<float>(controller.lastStep() / 2),
      .material = {static_cast<float>(std::min(settings.restitution, plan.shedsEnergy ? 0.999 : 1)),
                   static_cast<float>(settings.friction), static_cast<float>(settings.rollingResistance),
                   static_cast<float>(settings.friction)},
      .maxRestitution = plan.shedsEnergy ? 0.999F : 1,
      .speedLimitSquared = static_cast<float>(std::min(speedLimit * speedLimit, 1e38)),
      .maxGap = static_cast<float>(plan.maxGap),
      .virialScale = ticks.walls() == 0 ? wideScaleOf(plan, mass, store.sizes().meanRadius()) : 0,
      .impulseScale = wideScaleOf(plan, mass, 1),
      .stillness = static_cast<float>(plan.stillness),
      .isPressed = state.components.moves() ? 1U : 0U,
      .loadScale = state.components.loadScale(),
      .wakingSpeed = static_cast<float>(waking),
      .hasLiquid = store.features().hasLiquid && store.features().hasMaterials ? 1U : 0U};
  return laterStep(step, 0, {plan.h, controller.time()});
}

layout::Step System::laterStep(layout::Step next, std::uint32_t stepsAhead, const Interval& interval) const {
  const StepPlan& plan = state.controller.plan();
  next.index += stepsAhead;
  next.stamp += stepsAhead;
  if (next.stamp < stepsAhead) next.seed.y++;
  // Only the last step of a batch can be a short one.
  if (stepsAhead > 0) next.lead = static_cast<float>(plan.h / 2);
  // Multiples of 1 / the golden ratio and of sqrt(2) - 1 fill the unit interval evenly, and independently.
  next.dither = {fractionOf(next.stamp * 0x9E3779B9U), fractionOf(next.stamp * 0x6A09E667U)};
  const double h = plan.solved(interval.h);
  // The forces of a new simulation are found before its first step has a length.
  const auto stride = static_cast<float>(h > 0 ? interval.h / h : 1);
  next.impulseScale *= stride;
  next.loadScale *= stride;
  next.share = static_cast<float>(h / plan.h);
  next.time = static_cast<float>(interval.end);
  next.trendTime = model.trend.empty() ? 0 : static_cast<float>(interval.end - model.trend.start);
  next.h = static_cast<float>(h);
  next.inverseH = static_cast<float>(std::min(1 / h, 1e38));
  next.rigidity = static_cast<float>(plan.rigidity(h));
  next.pushRate = static_cast<float>(plan.pushRate(h));
  if (const std::optional<double> stiffness = model.settings.stiffness;
      stiffness && state.balls.count() > 0) {
    // The force k (overlap + t closing), taken at the end of the coming drift.
    const double rate = 1 / (relaxationTime(*stiffness, state.balls.sizes()) + h);
    next.pushRate = static_cast<float>(rate);
    next.softness = static_cast<float>(rate / *stiffness);
  }
  return next;
}

}  // namespace balls
