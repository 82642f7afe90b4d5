// Changes the number of balls in a running simulation.
#pragma once

#include "engine/simulation.hpp"

namespace balls {

/// Of the usual size and density, or a visible default in a world that has had no balls.
Ball usualBall(const Simulation& simulation);

/// Removes the newest balls, or adds some as addMore() does.
void setCount(Simulation& simulation, std::size_t count);

/// Adds a quarter as many again, like the present ones. If there is no room, all balls shrink to make some.
void addMore(Simulation& simulation);

/// Removes the newest fifth.
void removeSome(Simulation& simulation);

/// Gives new places to the balls that a moved component has enclosed, or shut out.
void freeTrappedBalls(Simulation& simulation);

/// Adds a ball of the usual size at rest, or a smaller one if less fits. False if there is no room at all.
bool addAt(Simulation& simulation, glm::dvec2 point);

}  // namespace balls
