// The changes that leave a run going, whether a hand makes them or a timeline. One that is refused throws
// Error.
#pragma once

#include "session/past.hpp"

namespace balls {

void requireValid(const Settings& settings, const Revise& revision);

/// The world's size and boundary must stay.
void reviseRunning(Design& design, Simulation& simulation, Duplicator& duplicator, const Revise& revision);

/// A Remove, or a command that acts on the balls.
void editRunning(Design& design, Simulation& simulation, Duplicator& duplicator, const Command& command);

/// Makes the entries of the timeline that are due. Returns whether there were any.
bool playDue(Design& design, Simulation& simulation, Duplicator& duplicator, double until);

}  // namespace balls
