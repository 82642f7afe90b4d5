#include "engine/stepping/step_parameters.hpp"

#include <algorithm>

namespace balls {
namespace {

layout::MouseJoint jointOf(const std::optional<MouseJoint>& mouse, const StepPlan& plan, const State& state) {
  if (!mouse) return {.id = NO_BALL};
  // A harder pull than this would crush the balls in its way.
  const double crushing = 0.05 * plan.stiffness * plan.stiffness * state.sizes().minRadius;
  return {state.ticks().fromMetres(mouse->target), mouse->id, static_cast<float>(mouse->rate),
          static_cast<float>(mouse->maxSpeed),
          static_cast<float>(crushing > 0 ? crushing : 4 * mouse->rate * mouse->maxSpeed)};
}

// In these units all the mass at the ordinary speed, times `length`, is 2^50. That leaves 64 bits ample room
// for an epoch, and one impact ample precision.
float wideScaleOf(const StepPlan& plan, const State& state, double length) {
  return static_cast<float>(std::min(0x1p50 / (state.sizes().massSum * plan.ordinarySpeed * length), 1e37));
}

float fractionOf(std::uint32_t bits) {
  return static_cast<float>(bits >> 16) * 0x1p-16F + 0x1p-17F;
}

}  // namespace

layout::Step nextStepOf(const StepController& controller, const Settings& settings, const State& state,
                        const std::optional<MouseJoint>& mouse, bool mayRemove, bool isPressed) {
  const StepPlan& plan = controller.plan();
  const Ticks& ticks = state.ticks();
  // The stamp counts the steps in 32 bits. Each time that it wraps the seed moves on, so no random number
  // recurs.
  const std::uint64_t stamp = controller.steps() + 2, seed = settings.seed + (stamp >> 32 << 32);
  const layout::Step step{
      .metresPerTick = toFloat2(ticks.metresPerTick()),
      .ticksPerMetre = toFloat2(1.0 / ticks.metresPerTick()),
      .seed = {static_cast<std::uint32_t>(seed), static_cast<std::uint32_t>(seed >> 32)},
      .gravity = toFloat2(settings.fall()),
      .mouse = jointOf(mouse, plan, state),
      .count = state.count(),
      .propertyMask = state.features().mixed ? ~0U : 0U,
      .walls = ticks.walls(),
      .index = controller.epochSteps(),
      .stamp = static_cast<std::uint32_t>(stamp),
      .mayRemove = mayRemove ? 1U : 0U,
      .plannedH = static_cast<float>(plan.h),
      .inversePlannedH = static_cast<float>(std::min(1 / plan.h, 1e38)),
      .lead = static_cast<float>(controller.lastStep() / 2),
      .restitution = static_cast<float>(std::min(settings.restitution, plan.shedsEnergy ? 0.999 : 1)),
      .friction = static_cast<float>(settings.friction),
      .rollingResistance = static_cast<float>(settings.rollingResistance),
      .mostRestitution = plan.shedsEnergy ? 0.999F : 1,
      .speedLimitSquared = static_cast<float>(std::min(plan.speedLimit * plan.speedLimit, 1e38)),
      .reach = static_cast<float>(plan.reach),
      .virialScale = ticks.walls() == 0 ? wideScaleOf(plan, state, state.sizes().meanRadius()) : 0,
      .impulseScale = wideScaleOf(plan, state, 1),
      .stillness = static_cast<float>(plan.stillness),
      .isPressed = isPressed ? 1U : 0U};
  return laterStep(step, 0, plan, {plan.h, controller.time()});
}

layout::Step laterStep(layout::Step next, std::uint32_t stepsAhead, const StepPlan& plan,
                       const StepController::Interval& interval) {
  next.index += stepsAhead;
  next.stamp += stepsAhead;
  if (next.stamp < stepsAhead) next.seed.y++;
  // Only the last step of a batch can be a short one.
  if (stepsAhead > 0) next.lead = static_cast<float>(plan.h / 2);
  // Multiples of 1 / the golden ratio and of sqrt(2) - 1 fill the unit interval evenly, and independently.
  next.dither = {fractionOf(next.stamp * 0x9E3779B9U), fractionOf(next.stamp * 0x6A09E667U)};
  next.share = static_cast<float>(interval.h / plan.h);
  next.time = static_cast<float>(interval.end);
  next.h = static_cast<float>(interval.h);
  next.inverseH = static_cast<float>(std::min(1 / interval.h, 1e38));
  next.rigidity = static_cast<float>(plan.rigidity(interval.h));
  next.pushRate = static_cast<float>(plan.pushRate(interval.h));
  return next;
}

}  // namespace balls
