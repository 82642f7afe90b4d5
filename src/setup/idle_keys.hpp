// Keys that can be read, but that the rest of the scene leaves without any effect.
#pragma once

#include "model/scene.hpp"

namespace balls {

/// Where each was given, if that is known, and why it does nothing.
using IdleKeys = std::vector<std::pair<Origin, std::string>>;

IdleKeys idleKeysOf(const Scene& scene);

/// Throws Error if the scene has more of them than it had `before`. A stored scene that has some must still
/// open, and be edited.
void requireNoNewIdleKeys(const IdleKeys& before, const Scene& scene);

}  // namespace balls
