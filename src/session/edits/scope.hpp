#pragma once

#include "session/command.hpp"

namespace balls {

/// What a command is about to change.
struct Scope {
  bool run = true;      ///< the balls' motion
  bool scene = false;   ///< beyond its view
  bool builds = false;  ///< see Document::isBuilt
  bool isPull = false;  ///< a hand is on a ball or a component
};

Scope scopeOf(const Command& command, const Scene& scene, const FrameState& frame);

/// The components that have shattered, and that these keys switch on. That mends them.
std::vector<std::size_t> mendedBy(const Assignments& values, const FrameState& frame);

}  // namespace balls
