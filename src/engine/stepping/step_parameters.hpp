#pragma once

#include "engine/state.hpp"
#include "engine/stepping/step_controller.hpp"

namespace balls {

/// A pull on one ball, as by the mouse.
struct MouseJoint {
  std::uint32_t id = 0;
  glm::dvec2 target{0};
  double rate = 20;     ///< 1/s: the fraction of the distance to close per second
  double maxSpeed = 1;  ///< m/s
};

/// What the kernels are told of the controller's next step.
layout::Step nextStepOf(const StepController& controller, const Settings& settings, const State& state,
                        const std::optional<MouseJoint>& mouse, bool mayRemove);

/// The same for a later step of the epoch.
layout::Step laterStep(layout::Step next, std::uint32_t stepsAhead, const StepPlan& plan,
                       const StepController::Interval& interval);

}  // namespace balls
