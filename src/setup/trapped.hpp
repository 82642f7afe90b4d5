#pragma once

#include "engine/edits.hpp"

namespace balls {

/// Gives new places to the balls that these components, by their indices, have enclosed, buried or shut out.
/// Those that they only touch are moved aside before the next step. Throws Error if there is no room.
void freeTrappedBalls(Simulation& simulation, std::span<const std::size_t> components);

}  // namespace balls
