// Scenes that carry on from the present moment of a run.
#pragma once

#include "session/edits/design.hpp"

namespace balls {

/// For a file that carries on from here: with what is left of the timeline, whose times count from `origin`.
Scene resumable(const Design& design, const ViewScript& view, const Simulation& simulation, double origin);

/// A scene that starts where the simulation is now, and carries on as it would.
Scene presentScene(Scene scene, Simulation& simulation);

}  // namespace balls
