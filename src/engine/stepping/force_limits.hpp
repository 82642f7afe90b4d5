// What attraction and links ask of the step. docs/physics.md gives the accuracy that comes of it.
#pragma once

#include "engine/stepping/step_plan.hpp"

namespace balls {

/// In N: how hard cohesion and links may press one ball on another.
double maxPressingForce(const Settings& settings, const SizeStatistics& sizes, const Activity& activity);

/// Adds their bounds. Verlet's method keeps the energy only while the step stays the same, so it is the
/// `last` one for as long as that will do.
void limitForForces(StepLimit& limit, const Settings& settings, const SizeStatistics& sizes,
                    const Activity& activity, double last);

}  // namespace balls
