#pragma once

#include "engine/system.hpp"

namespace balls {

/// One for each name that a group or an emitter has, or for the first few.
std::vector<GroupReading> readGroups(const System& system, std::size_t most = SIZE_MAX);

}  // namespace balls
