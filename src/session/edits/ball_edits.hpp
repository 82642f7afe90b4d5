// The edits that a program makes to the balls as arrays.
#pragma once

#include "model/matter/group_list.hpp"
#include "session/edits/design.hpp"

namespace balls {

void editBalls(Design& design, Simulation& simulation, EditBalls edit);

GroupList groupsOf(const FrameState& frame, std::span<const Ball> balls);
std::size_t groupsNeeded(std::span<const Ball> balls);
/// Gives each group that has no name the one that GroupList has for it, so that reports list them.
void nameGroups(Scene& scene);

}  // namespace balls
