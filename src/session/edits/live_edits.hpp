// The changes that leave a run going, whether a hand makes them or a timeline. One that is refused throws
// Error.
#pragma once

#include "session/history.hpp"

namespace balls {

void requireValid(const Settings& settings, const Revise& revision);

/// Any command that does not lead to another run or another moment.
void editRunning(Design& design, Simulation& simulation, const Command& command);

/// Makes the entries of the timeline that are due. Returns whether there were any.
bool playDue(Design& design, Simulation& simulation, double until);
/// Likewise for the `set` of each rule that has fired. playDue() does this too.
bool playRules(Design& design, Simulation& simulation);

}  // namespace balls
