#pragma once

#include "session/command.hpp"

namespace balls {

/// What a command is about to change.
struct Reach {
  bool run = true;
  bool scene = false;   ///< beyond its view
  bool builds = false;  ///< see Progress
};

Reach reachOf(const Command& command, const Scene& scene, const System& system);

}  // namespace balls
