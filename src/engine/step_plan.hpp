// The choice of the step. It depends on the simulation's state alone, so a run is the same at any frame rate.
#pragma once

#include <optional>

#include "core/settings.hpp"
#include "engine/size_statistics.hpp"

namespace balls {

/// The state, as far as the choice depends on it.
struct Activity {
  double rmsSpeed = 0;
  double maxSpeed = 0;
  double meanHeight = 0;
  std::optional<double> collisionRate;  ///< for each ball, per second
  bool contacts = false;
  bool crushed = false;       ///< some ball has no room
  double apparatusSpeed = 0;  ///< of the fastest component, or of the balls that an emitter makes
  double handRate = 0;        ///< 1/s, while a ball is held
};

/// Holds for one epoch: EPOCH_STEPS steps, or until a ball breaks the speed limit.
struct StepPlan {
  double h = 0;           ///< s
  double speedLimit = 0;  ///< m/s
  double reach = 0;       ///< m: the widest gap at which a pair may matter
  double stiffness = 0;   ///< rad/s: the natural frequency of a support

  /// See layout::Step. `step` may be shorter than h.
  [[nodiscard]] double rigidity(double step) const;
  [[nodiscard]] double pushRate(double step) const;
};

/// `last` is the plan of the epoch before, or a default one at the start.
StepPlan planStep(const Settings& settings, const SizeStatistics& sizes, const Activity& activity,
                  const StepPlan& last);

}  // namespace balls
