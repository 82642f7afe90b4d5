// What the mechanism asks of the step. docs/physics.md gives the accuracy that comes of it.
#pragma once

#include "engine/size_statistics.hpp"
#include "engine/stepping/step_limit.hpp"
#include "layouts/bodies.h"
#include "model/settings.hpp"

namespace balls {

/// The mechanism, as far as the choice of the step depends on it.
struct MechanismLoad {
  layout::Strain strain{};
  std::uint32_t movers = 0;       ///< that give way
  double pressingAtRest = never;  ///< see layout::Strain: the most that the bodies' own weights could give
  double mostPressing = never;    ///< likewise: far more than anything in the scene could give
};

/// RATTLE keeps the energy best while the step stays the same, so it is the `last` one for as long as that
/// will do.
void limitForMechanism(StepLimit& limit, const MechanismLoad& load, double last);

/// Sets the numbers of sweeps and rounds, by the `masses` of the bodies, and the strains at which the kernel
/// asks for another plan. `phase` is how far the fastest swing goes in the step that has been planned.
void chooseEffort(layout::Assembly& assembly, const Settings& settings, const SizeStatistics& balls,
                  Range masses, double phase);

}  // namespace balls
