// Changes the number of balls in a running simulation.
#pragma once

#include "engine/edits.hpp"
#include "model/scene.hpp"

namespace balls {

/// Of the usual size and density or, in a world that has had no balls, as its first group describes them.
/// The particles of a liquid do not count.
Ball usualBall(const Scene& scene, const FrameState& frame);

/// See SetCount.
void setCount(const Scene& scene, Simulation& simulation, std::size_t count);

/// Adds a ball of the usual size at rest, or a smaller one if less fits. False if there is no room at all.
bool addAt(const Scene& scene, Simulation& simulation, glm::dvec2 point);

}  // namespace balls
