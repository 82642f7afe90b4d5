#pragma once

#include "engine/state.hpp"
#include "engine/stepping/step_controller.hpp"
#include "model/film/gestures.hpp"

namespace balls {

/// What the kernels are told of the controller's next step.
layout::Step nextStepOf(const StepController& controller, const Settings& settings, const State& state,
                        const std::optional<MouseJoint>& mouse, bool mayRemove, bool isPressed);

/// The same for a later step of the epoch.
layout::Step laterStep(layout::Step next, std::uint32_t stepsAhead, const StepPlan& plan,
                       const StepController::Interval& interval);

}  // namespace balls
