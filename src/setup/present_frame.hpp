#pragma once

#include "engine/simulation.hpp"
#include "io/frames/frame.hpp"

namespace balls {

/// The balls as they are now, labelled with `time`.
BallFrame frameOf(const Simulation& simulation, double time);

}  // namespace balls
